static size_t kernel_group_limit(void)
{
    size_t limit;
    cl_kernel kernel = kernel_of(build(source, ""), "least");
    CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL));
    return limit;
}
