#include "testlib/sort/layout.h"

#include "testlib/stream.h"

#include <stdio.h>
#include <string.h>

enum {
    PREFERRED_GROUP = 256,
    SHORTEST_SPAN = 512,   /* twice the counters that a work-item must clear and store for it */
    SPANS_PER_UNIT = 4,    /* a few, so that a core that is held up does not hold up the rest */
    GROUPS_PER_UNIT = 12,  /* whole waves, whether 2, 3, 4 or 6 are resident at once */
    TILE_ITEM_BYTES = 64,  /* of keys and values, for each work-item: 256 of them then fit 32 KiB */
    CACHED_KEYS = 1 << 22, /* beyond these, most of a pass is spent waiting for memory */
    LARGEST_TILE = 0xFFFF, /* radix_gpu.cl counts in 16 bits */
};

static const struct {
    const char *const *files;
    const char *const *kernels;
    uint32_t digit_bits;
} methods[] = {
    [SORT_BY_SPANS] = {NAMES("sort/common.cl", "sort/offsets.cl", "sort/radix_cpu.cl"),
                       NAMES("count_spans", "digit_offsets", "scatter_spans", "sort_buckets"), 8},
    [SORT_BY_TILES] = {NAMES("sort/common.cl", "sort/histogram.cl", "sort/offsets.cl", "sort/radix_gpu.cl"),
                       NAMES("count_groups", "digit_offsets", "scatter_tiles"), 4},
    [SORT_BY_SPLITS] = {NAMES("sort/common.cl", "sort/histogram.cl", "sort/offsets.cl", "sort/split.cl"),
                        NAMES("count_groups", "digit_offsets", "split_tiles"), 1},
    [SORT_BY_NETWORK] = {NAMES("sort/common.cl", "sort/bitonic.cl"), NAMES("bitonic_tiles", "bitonic_step"),
                         0},
    [SORT_BY_MERGING] = {NAMES("sort/common.cl", "sort/merge.cl"), NAMES("merge_tiles", "merge_runs"), 0},
};

static enum sort_method method_of(const struct sort_params *params, const struct device_info *device,
                                  bool ungrouped)
{
    switch (params->algorithm) {
    case SORT_SPLIT:
        return SORT_BY_SPLITS;
    case SORT_BITONIC:
        return SORT_BY_NETWORK;
    case SORT_MERGE:
        return SORT_BY_MERGING;
    default:
        if (params->shape == SORT_SHAPE_AUTO)
            return ungrouped || strcmp(device->type, "cpu") == 0 ? SORT_BY_SPANS : SORT_BY_TILES;
        return params->shape == SORT_SHAPE_GPU ? SORT_BY_TILES : SORT_BY_SPANS;
    }
}

static uint32_t items_of(enum sort_method method, size_t element_bytes)
{
    switch (method) {
    case SORT_BY_SPANS:
        return SHORTEST_SPAN;
    case SORT_BY_TILES:
        return (uint32_t)(TILE_ITEM_BYTES / element_bytes - 1) | 1;
    case SORT_BY_SPLITS:
        return 1;
    default:
        return 4;
    }
}

static void choose_program(struct sort_layout *layout, const struct sort_params *params)
{
    /* Kernels double a position, and the splits' table can have two entries for each key. */
    uint64_t narrow_limit = UINT64_C(1) << 30;
    layout->position = element_named(params->wide || params->size > narrow_limit ? "ulong" : "uint");
    layout->files = methods[layout->method].files;
    layout->kernels = methods[layout->method].kernels;
    layout->digit_bits = methods[layout->method].digit_bits;
    layout->items =
        items_of(layout->method, params->key->size + (params->pairs ? layout->position->size : 0));
    snprintf(layout->options, sizeof layout->options,
             "-D KEY=%s -D POSITION=%s -D PAIRS=%d -D ITEMS=%u -D DIGIT_BITS=%u",
             params->key->size == 4 ? "uint" : "ulong", layout->position->name, params->pairs, layout->items,
             layout->digit_bits);
}

/* Sets what follows from the size of the work-group, and returns the local memory that it takes. */
static uint64_t set_group(struct sort_layout *layout, const struct sort_params *params, uint64_t group)
{
    uint64_t digits = UINT64_C(1) << layout->digit_bits;
    uint64_t tile = layout->items * group;
    if (layout->method == SORT_BY_NETWORK)
        tile = UINT64_C(1) << (63 - __builtin_clzll(tile));

    /* A local argument cannot be empty, so an unused one has one element. */
    uint64_t staged = layout->method == SORT_BY_MERGING ? 2 * tile : tile;
    uint64_t counters = layout->method == SORT_BY_SPLITS ? digits : 1;
    uint64_t declared = 0;
    if (layout->method == SORT_BY_SPANS || layout->method == SORT_BY_SPLITS)
        staged = 1;
    if (layout->method == SORT_BY_TILES) {
        counters = max_u64(digits, (digits / 2 + 1) * group);
        declared = 2 * digits * layout->position->size;
    }

    layout->group = group;
    layout->tile = tile;
    uint64_t *bytes = layout->local_bytes;
    bytes[SORT_TILE_KEYS] = staged * params->key->size;
    bytes[SORT_TILE_VALUES] = (params->pairs ? staged : 1) * layout->position->size;
    bytes[SORT_SUMS] = (layout->digit_bits > 0 ? group : 1) * layout->position->size;
    bytes[SORT_COUNTERS] = counters * sizeof(uint32_t);
    return declared + bytes[SORT_TILE_KEYS] + bytes[SORT_TILE_VALUES] + bytes[SORT_SUMS] +
           bytes[SORT_COUNTERS];
}

static void choose_group(struct sort_layout *layout, const struct sort_params *params,
                         const struct device_info *device, uint64_t kernel_limit)
{
    uint64_t fits = 0;
    uint64_t most = min_u64(min_u64(device_max_group(device), kernel_limit), UINT32_MAX);
    if (layout->method == SORT_BY_TILES)
        most = min_u64(most, LARGEST_TILE / layout->items);
    while (fits < most) {
        uint64_t middle = most - (most - fits) / 2;
        if (set_group(layout, params, middle) <= usable_local_mem(device))
            fits = middle;
        else
            most = middle - 1;
    }
    layout->largest_group = fits;

    uint64_t preferred = layout->method == SORT_BY_SPANS ? 1 : PREFERRED_GROUP;
    uint64_t group =
        param_present(params->group) ? group_size(params->group, preferred, fits) : min_u64(preferred, fits);
    set_group(layout, params, max_u64(group, 1));
}

static uint64_t span_of(const struct sort_layout *layout, uint64_t size, const struct device_info *device)
{
    uint64_t units = max_u64(device->compute_units, 1);
    if (layout->method == SORT_BY_SPANS) {
        uint64_t items = layout->ungrouped ? PREFERRED_GROUP : layout->group;
        return round_up(divide_up(size, capped_product(units, SPANS_PER_UNIT * items)), SHORTEST_SPAN);
    }
    if (layout->method == SORT_BY_TILES)
        return round_up(divide_up(size, capped_product(units, GROUPS_PER_UNIT)), layout->tile);
    return layout->tile;
}

static void size_buffers(struct sort_layout *layout, const struct sort_params *params,
                         const struct device_info *device)
{
    layout->key_bytes = params->size * params->key->size;
    layout->value_bytes = params->pairs ? params->size * layout->position->size : 0;
    if (layout->digit_bits == 0)
        return;
    uint64_t size = max_u64(params->size, 1);
    uint64_t row_bits = min_u64(layout->digit_bits, params->end_bit - params->begin_bit);
    layout->span = span_of(layout, size, device);
    layout->columns = divide_up(size, layout->span);
    layout->table_bytes = (layout->columns << row_bits) * layout->position->size;
}

struct sort_layout sort_layout_of(const struct sort_params *params, const struct device_info *device,
                                  uint64_t kernel_limit)
{
    struct sort_layout layout = {0};
    layout.ungrouped = param_present(params->group) && as_choice(params->group) == GROUP_NONE;
    layout.method = method_of(params, device, layout.ungrouped);
    choose_program(&layout, params);
    layout.buckets = layout.method == SORT_BY_SPANS &&
                     params->end_bit > params->begin_bit + layout.digit_bits &&
                     (params->shape == SORT_SHAPE_BUCKETS ||
                      (params->shape == SORT_SHAPE_AUTO && params->size > CACHED_KEYS));
    choose_group(&layout, params, device, kernel_limit);
    size_buffers(&layout, params, device);
    return layout;
}

bool sort_needs_scratch(const struct sort_layout *layout)
{
    return layout->method != SORT_BY_NETWORK;
}

uint64_t sort_device_bytes(const struct sort_layout *layout)
{
    return (sort_needs_scratch(layout) ? 3 : 2) * (layout->key_bytes + layout->value_bytes) +
           layout->table_bytes;
}

bool sort_fits(const struct sort_params *params, const struct sort_layout *layout,
               const struct device_info *device, struct strbuf *reason)
{
    uint64_t largest = max_u64(max_u64(layout->key_bytes, layout->value_bytes), layout->table_bytes);
    size_t length = reason->length;
    if (!device->int64 && (params->key->size == 8 || layout->position->size == 8))
        strbuf_add(reason, "the device has no 64-bit integers");
    else if (device->version < 110 && (layout->method == SORT_BY_TILES || layout->method == SORT_BY_SPLITS))
        strbuf_add(reason, "local atomics need OpenCL 1.1");
    else if (layout->ungrouped && (layout->method == SORT_BY_TILES || layout->method == SORT_BY_SPLITS))
        strbuf_add(reason, "these kernels size their local memory by the work-group, so they need one given");
    else if (layout->group > layout->largest_group)
        strbuf_printf(reason, "the kernels cannot have a work-group of %" PRIu64 " (at most %" PRIu64 ")",
                      layout->group, layout->largest_group);
    else if (largest + GUARD_BYTES > device->max_alloc)
        strbuf_printf(reason, "needs a buffer of %s and its guard zone, and the device's largest is %s",
                      show_bytes(largest).text, show_bytes(device->max_alloc).text);
    else if (sort_device_bytes(layout) > device->global_mem)
        strbuf_printf(reason, "needs %s of global memory, and the device has %s",
                      show_bytes(sort_device_bytes(layout)).text, show_bytes(device->global_mem).text);
    return reason->length == length;
}
