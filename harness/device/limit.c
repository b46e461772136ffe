#include "device/limit.h"

#include "device/state.h"

uint64_t device_limit(struct test *test, cl_device_info name, size_t size)
{
    union {
        uint64_t wide;
        uint32_t narrow;
    } value = {0};
    object_query(test, CALL_clGetDeviceInfo, &test->session->device, name, &value, size);
    return size == sizeof value.narrow ? value.narrow : value.wide;
}
