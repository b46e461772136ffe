static size_t kernel_limit(cl_kernel kernel)
{
    size_t most;
    OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL));
    return most;
}
