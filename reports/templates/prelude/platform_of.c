static cl_platform_id platform_of(cl_device_id one)
{
    cl_platform_id platform;
    OK(clGetDeviceInfo(one, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL));
    return platform;
}
