/* Asking the test's device for a number that `struct device_info` may not hold. */
#pragma once

#include "device/test.h"

/* clGetDeviceInfo for an unsigned value of `size` bytes, 4 or 8. 0 where the call failed or was not made. */
uint64_t device_limit(struct test *test, cl_device_info name, size_t size);
