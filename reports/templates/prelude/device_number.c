static uint64_t device_number(cl_device_info name)
{
    union {
        cl_uint narrow;
        cl_ulong wide;
    } value = {.wide = 0};
    size_t size = 0;
    CHECK(clGetDeviceInfo(device, name, 0, NULL, &size));
    CHECK(clGetDeviceInfo(device, name, size, &value, NULL));
    return size == sizeof value.narrow ? value.narrow : value.wide;
}
