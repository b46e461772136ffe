static char *device_text(cl_device_info name)
{
    static char text[65536];
    OK(clGetDeviceInfo(device, name, sizeof text - 1, text, NULL));
    return text;
}
