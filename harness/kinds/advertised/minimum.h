/* The least that the specification lets a device advertise, by version and profile. */
#pragma once

#include "model/kind.h"

/* Ends in NULL. The functions take an index into it. */
extern const char *const minimum_names[];

/* 0 where nothing is required of this device. */
uint64_t minimum_for(size_t index, const struct device_info *device);
void check_minimum(struct test *test, size_t index);
