/* Reduce and scan for GPUs. A work-group moves its tile between global and local memory with neighbouring
 * work-items on neighbouring addresses, and each work-item then takes ITEMS consecutive elements.
 * Shape: unrolled loops, private arrays that live across barriers, a tree, and a double-buffered scan.
 * Options: those of element.cl, and -D ITEMS=n. An odd n spreads the work-items over all memory banks.
 * `scratch` holds ITEMS + 2 sums for each work-item. */

/* Work-item `id` gets the elements id, id + size, id + 2 * size, ... of the group's tile. */
void load_striped(global const T *in, global const uchar *heads, INDEX start, uint length, sum *mine)
{
    in += start;
#pragma unroll
    for (uint k = 0; k < ITEMS; k++) {
        uint at = k * (uint)get_local_size(0) + (uint)get_local_id(0);
        mine[k] = empty_sum();
        if (at < length)
            mine[k] = SUM_AT(in, heads + start, at);
    }
}

void striped_to_consecutive(sum *mine, local sum *tile)
{
    uint id = get_local_id(0);
#pragma unroll
    for (uint k = 0; k < ITEMS; k++)
        tile[k * (uint)get_local_size(0) + id] = mine[k];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < ITEMS; k++)
        mine[k] = tile[id * ITEMS + k];
}

sum join_all(const sum *mine)
{
    sum total = mine[0];
#pragma unroll
    for (uint k = 1; k < ITEMS; k++)
        total = join(total, mine[k]);
    return total;
}

/* The sum of `own` over all earlier work-items. */
sum sum_before(sum own, local sum *sums)
{
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    uint side = 0;
    sums[id] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint distance = 1; distance < size; distance *= 2) {
        if (id >= distance)
            own = join(sums[side + id - distance], own);
        side = size - side;
        sums[side + id] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0)
        return empty_sum();
    return sums[side + id - 1];
}

kernel void reduce(global const T *in, global const uchar *heads, INDEX count, global T *totals,
                   global uchar *total_heads, local sum *scratch)
{
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    INDEX start = (INDEX)get_group_id(0) * size * ITEMS;
    sum mine[ITEMS];
    load_striped(in, heads, start, min(count - start, (INDEX)size * ITEMS), mine);
#if defined AFFINE || defined SEGMENTED
    striped_to_consecutive(mine, scratch + size);
#endif

    scratch[id] = join_all(mine);
    for (uint width = 1; width < size; width *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if ((id & (2 * width - 1)) == 0 && id + width < size)
            scratch[id] = join(scratch[id], scratch[id + width]);
    }
    if (id == 0)
        put_total(totals, total_heads, get_group_id(0), scratch[0]);
}

kernel void scan(global const T *in, global const uchar *heads, INDEX count, global const T *carries,
                 global T *out, T initial, uint inclusive, local sum *scratch)
{
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    INDEX start = (INDEX)get_group_id(0) * size * ITEMS;
    uint length = min(count - start, (INDEX)size * ITEMS);
    local sum *tile = scratch + 2 * size;
    sum carry = carry_into(carries, get_group_id(0));
    sum mine[ITEMS];
    load_striped(in, heads, start, length, mine);
    striped_to_consecutive(mine, tile);

    sum before = join(carry, sum_before(join_all(mine), scratch));
#pragma unroll
    for (uint k = 0; k < ITEMS; k++) {
        sum through = join(before, mine[k]);
        VALUE_OF(tile[id * ITEMS + k]) = result(initial, inclusive, before, mine[k], through);
        before = through;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    out += start;
#pragma unroll
    for (uint k = 0; k < ITEMS; k++) {
        uint at = k * size + id;
        if (at < length)
            out[at] = VALUE_OF(tile[at]);
    }
}
