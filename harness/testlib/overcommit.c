#include "testlib/overcommit.h"

#include <string.h>

uint64_t buffers_past_global_memory(const struct device_info *device, uint64_t size)
{
    const uint64_t one_past = device->global_mem / size + 1;
    if (strcmp(device->type, "cpu") != 0)
        return one_past;
    return max_u64(one_past, capped_sum(device->global_mem, device->global_mem / 4) / size);
}
