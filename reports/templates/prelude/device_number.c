static uint64_t device_number(cl_device_info name)
{
    cl_ulong value = 0;
    OK(clGetDeviceInfo(device, name, sizeof value, &value, NULL));
    return value;
}
