static uint64_t max_work_items(int dimension)
{
    size_t items[16] = {0};
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof items, items, NULL));
    return items[dimension];
}
