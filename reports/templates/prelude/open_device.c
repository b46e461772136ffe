/* With no `part` of a name, it takes the device that failed, or else the first. */
static void open_device(const char *part)
{
    cl_platform_id platforms[16] = {0};
    cl_device_id all[1024] = {0};
    cl_uint count = 0, more = 0;
    clGetPlatformIDs(15, platforms, NULL);
    for (cl_platform_id *platform = platforms; *platform; platform++)
        count += clGetDeviceIDs(*platform, CL_DEVICE_TYPE_ALL, 64, all + count, &more) ? 0 : more;
    for (char name[1024]; count-- && !clGetDeviceInfo(all[count], CL_DEVICE_NAME, sizeof name, name, NULL);)
        device = strstr(name, part ? part : faulty_device) ? all[count] : device;
    device = device || part ? device : all[0];
    NEED(device);
    OK((context = clCreateContext(NULL, 1, &device, NULL, NULL, &err), err));
    OK((queue = clCreateCommandQueue(context, device, 0, &err), err));
}
