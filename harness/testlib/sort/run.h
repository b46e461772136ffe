/* One sort on the device, from building its program to releasing its buffers. */
#pragma once

#include "device/test.h"
#include "testlib/sort/params.h"

/* The measurement that is recorded where the built kernels allow a smaller group than the device does. */
#define SORT_KERNEL_LIMIT "kernel_work_group_size"

void sort_run(struct test *test, const struct sort_params *params);
