/* A scan as a piece of ordinary work, for kinds that put a device under pressure. */
#pragma once

#include "device/test.h"

/* An exclusive sum of `size` uints by the tuned scan. It allocates, runs, checks and releases its own
 * buffers, which take a little over 8 * size bytes. */
void scan_workload(struct test *test, uint64_t size);
