#include "testlib/group.h"

#include <string.h>

const char *const group_names[] = {"auto", "max", "none", NULL};

uint64_t group_size(struct param group, uint64_t preferred, uint64_t most)
{
    switch (as_choice(group)) {
    case GROUP_AUTO:
        return min_u64(preferred, most);
    case GROUP_MAX:
        return most;
    case GROUP_NONE:
        return 1;
    default:
        return as_u64(group);
    }
}

bool size_or_group_scales(struct param keys, const char *key)
{
    return strcmp(key, "size") == 0 || as_choice(param_at(keys, "group")) != GROUP_NONE;
}

uint64_t device_max_group(const struct device_info *device)
{
    return max_u64(1, min_u64(device->max_wg, device->max_wg_x));
}

uint64_t usable_local_mem(const struct device_info *device)
{
    uint64_t reserve = max_u64(device->local_mem / 32, 256);
    return device->local_mem > reserve ? device->local_mem - reserve : 0;
}
