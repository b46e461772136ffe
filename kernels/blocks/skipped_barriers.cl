/* Barriers that a whole group may pass by. Each work-item then adds to its own word of `data`, so one that
 * runs twice, or not at all, shows. */

#define ITEM                                                                                                 \
    ((get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0))

kernel void in_branch(global uint *data, uint meet)
{
    if (meet)
        barrier(CLK_LOCAL_MEM_FENCE);
    data[ITEM] += 1;
}

kernel void in_loop(global uint *data, uint turns)
{
    for (uint k = 0; k < turns; k++)
        barrier(CLK_LOCAL_MEM_FENCE);
    data[ITEM] += 1;
}

/* Each group reads the length of its outer loop from memory. */
kernel void in_nested_loops(global uint *data, global const uint *table, uint inner_turns, uint bias)
{
    uint group = get_group_id(0);
    uint item = group * (uint)get_local_size(0) + (uint)get_local_id(0);
    uint kept = table[item];
    for (uint outer = 0; outer < ((table[group & 255] + bias) & 3); outer++)
        for (uint inner = 0; inner < inner_turns; inner++)
            barrier(CLK_LOCAL_MEM_FENCE);
    data[item] = data[item] * 31 + kept;
}
