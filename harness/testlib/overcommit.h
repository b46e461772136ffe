/* How far a test may go past a device's memory. */
#pragma once

#include "model/info.h"

/* The most memory that a test may ask of a device, in buffers of `size` bytes: 125% of its global memory, and
 * on anything but a CPU no more than one buffer past it, since the rest could be paged to the host. */
uint64_t buffers_past_global_memory(const struct device_info *device, uint64_t size);
