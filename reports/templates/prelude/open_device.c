/* Opens the device whose name holds `part`. With none: the one that failed, or else the first. */
static void open_device(const char *part)
{
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    char name[1024] = "";
    bool found = false;
    clGetPlatformIDs(16, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        cl_device_id devices[64];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &count);
        for (cl_uint d = 0; d < count && d < 64 && !found; d++) {
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
            found = strstr(name, part ? part : faulty_device) != NULL;
            if (found || (!part && !device))
                device = devices[d];
        }
    }
    if (!device)
        cannot_run("no such OpenCL device");
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    printf("device: %s\n", name);
    fflush(stdout);

    cl_int code;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    CHECK(code);
    queue = clCreateCommandQueue(context, device, 0, &code);
    CHECK(code);
}
