/* Work-items that exchange data across barriers, in the shapes of code that scans and sorts are made of.
 * A compiler for CPUs cuts a kernel at its barriers and loops over the work-items between them, and each
 * shape tries that differently. All kernels work in place, for any group size, with one word of `tile` a
 * work-item. */

#define LAST (get_local_size(0) - 1)

/* Reverses each group. A value read from local memory must not see the later write to the same word. */
kernel void kept_across_barrier(global uint *data, local uint *tile, uint junk)
{
    uint id = get_local_id(0);
    tile[id] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint kept = tile[LAST - id];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] = junk;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = kept;
}

/* Adds the group's last value to each. All work-items keep the same value. */
kernel void kept_uniform(global uint *data, local uint *tile, uint junk)
{
    uint id = get_local_id(0);
    tile[id] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint kept = tile[LAST];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] = junk;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] += kept;
}

/* Adds the next four values of the group to each, from a private array that a loop with barriers fills. */
kernel void kept_in_array(global uint *data, local uint *tile, uint count)
{
    uint id = get_local_id(0);
    uint kept[4];
    uint value = data[get_global_id(0)];
    for (uint k = 0; k < count; k++) {
        tile[id] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = kept[k % 4] = tile[id == LAST ? 0 : id + 1];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] += kept[0] + kept[1] + kept[2] + kept[3];
}

/* Gives each work-item its mirror's value, times the sum of a vector's lanes. */
kernel void kept_vector(global uint *data, local uint *tile, uint junk)
{
    uint id = get_local_id(0);
    tile[id] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint4 kept = tile[LAST - id] * (uint4)(1, 10, 100, 1000);
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] = junk;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = kept.x + kept.y + kept.z + kept.w + tile[LAST - id] - junk;
}

uint from_next(uint value, local uint *tile)
{
    uint id = get_local_id(0);
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = tile[id == LAST ? 0 : id + 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

uint from_mirror(uint value, local uint *tile)
{
    tile[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = tile[LAST - get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

/* Rotates each group by `turns`. */
kernel void in_loop(global uint *data, local uint *tile, uint turns)
{
    uint value = data[get_global_id(0)];
    for (uint k = 0; k < turns; k++)
        value = from_next(value, tile);
    data[get_global_id(0)] = value;
}

/* Rotates by 0 + 1 + ... + (turns-1). The inner loop's first run is empty. */
kernel void in_nested_loops(global uint *data, local uint *tile, uint turns)
{
    uint value = data[get_global_id(0)];
    for (uint outer = 0; outer < turns; outer++)
        for (uint inner = 0; inner < outer; inner++)
            value = from_next(value, tile);
    data[get_global_id(0)] = value;
}

/* Rotates group g by g % period, leaving the loop between its two barriers. */
kernel void in_loop_with_break(global uint *data, local uint *tile, uint period)
{
    uint id = get_local_id(0);
    uint value = data[get_global_id(0)];
    uint turn = 0;
    while (true) {
        tile[id] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (turn++ == get_group_id(0) % period)
            break;
        value = tile[id == LAST ? 0 : id + 1];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = value;
}

/* Reverses the odd groups, and rotates the even ones by one. */
kernel void in_branches(global uint *data, local uint *tile, uint period)
{
    uint value = data[get_global_id(0)];
    if (get_group_id(0) % period)
        value = from_mirror(value, tile);
    else
        value = from_next(value, tile);
    data[get_global_id(0)] = value;
}

/* Reverses the odd groups. The even ones return before any barrier. */
kernel void after_return(global uint *data, local uint *tile, uint period)
{
    if (get_group_id(0) % period == 0)
        return;
    data[get_global_id(0)] = from_mirror(data[get_global_id(0)], tile);
}

/* Gives each work-item its group's sum. Fewer of them are active in each turn. */
kernel void tree_sum(global uint *data, local uint *tile, uint first_stride)
{
    uint id = get_local_id(0);
    uint items = get_local_size(0);
    tile[id] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint stride = first_stride; stride < items; stride *= 2) {
        if (id % (2 * stride) == 0 && id + stride < items)
            tile[id] += tile[id + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = tile[0];
}

/* Gives each work-item its group's sum, by a tree that asks for the group's size in each turn, as a size_t.
 */
kernel void tree_sum_asking(global uint *data, local uint *tile, uint first_stride)
{
    uint id = get_local_id(0);
    tile[id] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint stride = first_stride; stride <= LAST; stride *= 2) {
        if (id % (2 * stride) == 0 && id + stride <= LAST)
            tile[id] += tile[id + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = tile[0];
}

/* Gives each work-item its group's sum, by a tree with the barrier first, so that each turn ends in a branch
 * that only some work-items take. */
kernel void tree_sum_barrier_first(global uint *data, local uint *tile, uint first_stride)
{
    uint id = get_local_id(0);
    uint items = get_local_size(0);
    tile[id] = data[get_global_id(0)];
    for (uint stride = first_stride; stride < items; stride *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id % (2 * stride) == 0 && id + stride < items)
            tile[id] += tile[id + stride];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[0];
}

/* An inclusive scan of each group, in which a value read under a condition is kept across a barrier. */
kernel void doubling_scan(global uint *data, local uint *tile, uint first_stride)
{
    uint id = get_local_id(0);
    tile[id] = data[get_global_id(0)];
    for (uint stride = first_stride; stride <= LAST; stride *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint earlier = id >= stride ? tile[id - stride] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[id] += earlier;
    }
    data[get_global_id(0)] = tile[id];
}

/* Reverses each group and adds `term`, through global memory alone. */
kernel void global_fence(global uint *data, local uint *tile, uint term)
{
    size_t id = get_global_id(0);
    data[id] += term;
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint kept = data[id - get_local_id(0) + LAST - get_local_id(0)];
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[id] = kept;
}

/* Reverses each group of a launch in up to three dimensions, by its work-items' linear order. */
kernel void in_three_dimensions(global uint *data, local uint *tile)
{
    uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);
    uint id = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    uint group =
        (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
    tile[id] = data[group * items + id];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[group * items + id] = tile[items - 1 - id];
}

/* For a group of any size: element k becomes k + 1 once every work-item has had its mirror's id. */
kernel void any_group(global uint *data, local uint *tile, uint count)
{
    uint sum = from_mirror(get_local_id(0), tile) + get_local_id(0);
    for (uint k = get_global_id(0); k < count; k += get_global_size(0))
        data[k] += 1 + sum - LAST;
}
