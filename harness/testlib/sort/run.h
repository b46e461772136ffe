/* One sort on the device, from building its program to releasing its buffers. */
#pragma once

#include "device/test.h"
#include "testlib/sort/params.h"

void sort_run(struct test *test, const struct sort_params *params);
