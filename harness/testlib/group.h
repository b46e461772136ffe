/* The key `group` of kinds that launch their own kernels: a work-group size, or auto, max or none. */
#pragma once

#include "model/info.h"
#include "model/key.h"
#include "model/param.h"

/* What as_choice() gives for the key. */
enum group_choice {
    GROUP_NUMBER = -1,
    GROUP_AUTO,
    GROUP_MAX,
    GROUP_NONE
};

extern const char *const group_names[];

/* The row for a kind's table of keys. */
#define GROUP_KEY                                                                                            \
    {                                                                                                        \
        .name = "group", .type = KEY_INTEGER, .axis = true, .names = group_names, .min = 1,                  \
        .max = UINT32_MAX, .fallback = "auto",                                                               \
        .help = "The work-group size: a number, `auto` for one that suits the device, `max` for the "        \
                "largest that the kernels can have, or `none` to leave it to the driver. A size that the "   \
                "kernels cannot have skips the test."                                                        \
    }

/* The size that the key asks for, where the kernels can have at most `most`: 1 for `none`. Only a number from
 * the case can be above `most`. */
uint64_t group_size(struct param group, uint64_t preferred, uint64_t most);
/* The `scales` of a kind that has this key and a `size`. */
bool size_or_group_scales(struct param keys, const char *key);

/* The largest one-dimensional work-group of the device. At least 1. */
uint64_t device_max_group(const struct device_info *device);
/* The local memory that a kernel may count on: a driver can need some for itself and for alignment. */
uint64_t usable_local_mem(const struct device_info *device);
