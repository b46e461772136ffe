/* How a sort maps onto a device: its program, work-group and memory. Plain data, which needs no driver. */
#pragma once

#include "testlib/sort/params.h"

enum {
    SORT_MOST_KERNELS = 4
};

/* An algorithm, with the shape of `radix` decided. */
enum sort_method {
    SORT_BY_SPANS,
    SORT_BY_TILES,
    SORT_BY_SPLITS,
    SORT_BY_NETWORK,
    SORT_BY_MERGING
};

/* The local parameters of kernels/sort/common.cl, in their order. */
enum sort_local {
    SORT_TILE_KEYS,
    SORT_TILE_VALUES,
    SORT_SUMS,
    SORT_COUNTERS,
    SORT_LOCAL_COUNT
};

struct sort_layout {
    enum sort_method method;
    const char *const *files;   /* ends in NULL */
    const char *const *kernels; /* ends in NULL */
    char options[96];
    const struct element *position;
    uint32_t items;
    uint32_t digit_bits; /* 0 for a sort by comparison */
    bool buckets; /* spans: the highest digit goes first, and then each of its buckets is sorted alone */

    bool ungrouped; /* launches give no local size, and `group` is 1 */
    uint64_t group;
    uint64_t largest_group; /* that the kernels and local memory allow; may be 0 */
    uint64_t tile;
    uint64_t local_bytes[SORT_LOCAL_COUNT];

    uint64_t span;    /* radix passes: the elements behind one column of the table */
    uint64_t columns; /* of the table */
    uint64_t key_bytes;
    uint64_t value_bytes;
    uint64_t table_bytes;
};

/* `kernel_limit` is the least CL_KERNEL_WORK_GROUP_SIZE of the kernels, or UINT64_MAX before they are built.
 * The program does not depend on it. */
struct sort_layout sort_layout_of(const struct sort_params *params, const struct device_info *device,
                                  uint64_t kernel_limit);
/* Whether it needs a third set of buffers beside input and output. */
bool sort_needs_scratch(const struct sort_layout *layout);
uint64_t sort_device_bytes(const struct sort_layout *layout);
/* Whether the device can run it. Appends the reason where it cannot. */
bool sort_fits(const struct sort_params *params, const struct sort_layout *layout,
               const struct device_info *device, struct strbuf *reason);
