/* OpenCL's flags and enumerations by name. Calls no driver. Error codes are in model/codes.h. */
#pragma once

#include "base/base.h"

/* SET_MEM_FLAGS, SET_DEVICE_INFO and so on. */
enum constant_set {
    SET_NONE,
#define SET(name, ...) SET_##name,
#include "model/constants.def"
#undef SET
    SET_COUNT
};

struct constant {
    const char *name;
    int64_t value;
};

/* By `enum constant_set`. Each ends in a NULL name. */
extern const struct constant *const constant_sets[SET_COUNT];

/* NULL where the set has no such value. */
const char *constant_name(enum constant_set set, int64_t value);
/* Looks in every set. NULL where there is no such name. */
const struct constant *constant_named(const char *name);
