/* A sort for other kinds to run. */
#pragma once

#include "device/test.h"

/* Sorts `size` random uint keys with the tuned radix sort, and checks them. It creates three buffers of
 * 4 * size bytes and two small ones, and releases them and its kernels before it returns. */
void sort_workload(struct test *test, uint64_t size);
