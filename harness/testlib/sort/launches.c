#include "testlib/sort/launches.h"

/* Indices into a layout's kernels. */
enum {
    COUNT_KERNEL,
    OFFSETS_KERNEL,
    SCATTER_KERNEL,
    BUCKET_KERNEL
};

enum {
    TILE_KERNEL,
    GLOBAL_KERNEL
};

static uint64_t low_bits(uint32_t count)
{
    return UINT64_MAX >> (64 - count);
}

static void add(struct sort_launches *launches, struct sort_launch launch)
{
    launches->list = grow(launches->list, launches->count, &launches->capacity, sizeof launch);
    launches->list[launches->count++] = launch;
}

/* A range of at least `items`. With no local size it is odd, which no habitual group size divides. */
static uint64_t range_for(const struct sort_layout *layout, uint64_t items)
{
    return layout->ungrouped ? items | 1 : round_up(max_u64(items, 1), layout->group);
}

static uint64_t range_of_tiles(const struct sort_layout *layout, uint64_t size)
{
    return divide_up(max_u64(size, 1), layout->tile) * layout->group;
}

/* Passes alternate between output and scratch, so that the last one writes the output. */
static void turn(struct sort_launch *launch, uint64_t passes_after)
{
    launch->from = launch->to;
    launch->to = passes_after % 2 == 0 ? SORT_OUTPUT : SORT_SCRATCH;
}

static void add_radix_pass(struct sort_launches *launches, const struct sort_layout *layout,
                           struct sort_launch launch)
{
    uint64_t items = layout->method == SORT_BY_SPANS ? range_for(layout, layout->columns)
                                                     : layout->columns * layout->group;
    launch.span = layout->span;
    launch.stride = layout->columns;
    for (launch.kernel = COUNT_KERNEL; launch.kernel <= SCATTER_KERNEL; launch.kernel++) {
        launch.items = launch.kernel == OFFSETS_KERNEL ? layout->group : items;
        add(launches, launch);
    }
}

static void plan_radix(struct sort_launches *launches, const struct sort_params *params,
                       const struct sort_layout *layout)
{
    struct sort_launch launch = {.to = SORT_INPUT};
    for (launch.shift = params->begin_bit; launch.shift < params->end_bit;
         launch.shift += layout->digit_bits) {
        uint32_t bits_left = params->end_bit - launch.shift;
        launch.mask = low_bits((uint32_t)min_u64(bits_left, layout->digit_bits));
        turn(&launch, (bits_left - 1) / layout->digit_bits);
        add_radix_pass(launches, layout, launch);
    }
}

static void plan_buckets(struct sort_launches *launches, const struct sort_params *params,
                         const struct sort_layout *layout)
{
    uint32_t highest = params->end_bit - layout->digit_bits;
    struct sort_launch launch = {.to = SORT_INPUT, .shift = highest, .mask = low_bits(layout->digit_bits)};
    turn(&launch, 1);
    add_radix_pass(launches, layout, launch);

    launch.kernel = BUCKET_KERNEL;
    launch.items = range_for(layout, UINT64_C(1) << layout->digit_bits);
    launch.shift = params->begin_bit;
    launch.mask = low_bits(highest - params->begin_bit);
    launch.stride = layout->columns;
    turn(&launch, 0);
    add(launches, launch);
}

static struct sort_launch comparing_launch(const struct sort_params *params)
{
    return (struct sort_launch){
        .to = SORT_INPUT, .shift = params->begin_bit, .mask = low_bits(params->end_bit - params->begin_bit)};
}

static uint64_t doublings(uint64_t from, uint64_t to_reach)
{
    uint64_t count = 0;
    while (from << count < to_reach)
        count++;
    return count;
}

static void plan_network(struct sort_launches *launches, const struct sort_params *params,
                         const struct sort_layout *layout)
{
    uint64_t tile = layout->ungrouped ? 1 : layout->tile;
    uint64_t first_block = max_u64(tile, 2);
    uint64_t last_block = first_block << doublings(first_block, params->size);
    struct sort_launch launch = comparing_launch(params);
    for (launch.span = first_block; launch.span <= last_block; launch.span *= 2) {
        launch.kernel = GLOBAL_KERNEL;
        launch.items = range_for(layout, last_block / 2);
        for (launch.stride = launch.span / 2; launch.stride >= tile; launch.stride /= 2) {
            turn(&launch, 0);
            add(launches, launch);
        }
        if (layout->ungrouped)
            continue;
        launch.kernel = TILE_KERNEL;
        launch.items = range_of_tiles(layout, params->size);
        launch.stride = tile;
        turn(&launch, 0);
        add(launches, launch);
    }
}

static void plan_merging(struct sort_launches *launches, const struct sort_params *params,
                         const struct sort_layout *layout)
{
    uint64_t run = layout->ungrouped ? 1 : layout->tile;
    uint64_t merges = doublings(run, layout->ungrouped ? max_u64(params->size, 2) : params->size);
    struct sort_launch launch = comparing_launch(params);
    if (!layout->ungrouped) {
        launch.kernel = TILE_KERNEL;
        launch.items = range_of_tiles(layout, params->size);
        launch.span = layout->tile;
        turn(&launch, merges);
        add(launches, launch);
    }
    launch.kernel = GLOBAL_KERNEL;
    launch.span = layout->ungrouped ? 2 : 2 * (uint64_t)layout->items;
    launch.items = range_for(layout, divide_up(params->size, launch.span));
    for (launch.stride = run; merges > 0; launch.stride *= 2) {
        turn(&launch, --merges);
        add(launches, launch);
    }
}

struct sort_launches sort_launches_of(const struct sort_params *params, const struct sort_layout *layout)
{
    uint64_t all = low_bits(sort_key_bits(params));
    uint64_t sign = all ^ all >> 1;
    struct sort_launches launches = {
        .flip = (params->key->class == ELEMENT_UNSIGNED ? 0 : sign) ^ (params->descending ? all : 0),
        .flip_negative = params->key->class == ELEMENT_FLOAT ? all ^ sign : 0,
    };
    if (layout->method == SORT_BY_NETWORK)
        plan_network(&launches, params, layout);
    else if (layout->method == SORT_BY_MERGING)
        plan_merging(&launches, params, layout);
    else if (layout->buckets)
        plan_buckets(&launches, params, layout);
    else
        plan_radix(&launches, params, layout);
    return launches;
}
