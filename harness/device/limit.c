#include "device/limit.h"

#include "device/call.h"

uint64_t device_limit(struct test *test, cl_device_info name, size_t size)
{
    union {
        uint64_t wide;
        uint32_t narrow;
    } value = {0};
    struct call call = call_begin(test, "clGetDeviceInfo", "%#" PRIx32, name);

    while (call_attempt(&call))
        call.code = clGetDeviceInfo(test->session->device, name, size, &value, NULL);
    return size == sizeof value.narrow ? value.narrow : value.wide;
}
