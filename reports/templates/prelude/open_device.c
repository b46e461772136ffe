/* Opens the device whose name holds `part`. With none: the one that failed, or else the first. */
static void open_device(const char *part)
{
    cl_platform_id platforms[16] = {0};
    cl_device_id devices[64];
    char name[1024];
    cl_uint count;
    clGetPlatformIDs(15, platforms, NULL);
    for (cl_platform_id *p = platforms, *chosen = NULL; *p; p++)
        for (cl_uint d = 0;
             !chosen && !clGetDeviceIDs(*p, CL_DEVICE_TYPE_ALL, 64, devices, &count) && d < count; d++) {
            OK(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL));
            chosen = strstr(name, part ? part : faulty_device) ? p : NULL;
            device = chosen || (!part && !device) ? devices[d] : device;
        }
    NEED(device);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    OK(err);
    queue = clCreateCommandQueue(context, device, 0, &err);
    OK(err);
}
