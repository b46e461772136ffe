/* A local size of 0 leaves the choice to the driver. */
static void launch(cl_kernel kernel, size_t global, size_t local)
{
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local ? &local : NULL, 0, NULL, NULL));
}
