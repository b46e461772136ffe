static int version(void)
{
    char text[1024];
    OK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof text, text, NULL));
    return (text[7] - '0') * 100 + (text[9] - '0') * 10;
}
