/* The first step of a radix pass by work-groups: each counts the digits of its span into its column of
 * `table`. Shape: local atomics under contention. span: the elements of one work-group. stride: the number of
 * work-groups. */

kernel void count_groups(SORT_PARAMETERS)
{
    count_launch(launches);
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    position first = get_group_id(0) * span;
    position end = first + elements_from(first, span, count);

    for (uint digit = id; digit <= mask; digit += size)
        counters[digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    position i = first + id;
    for (; i + (ITEMS - 1) * size < end; i += ITEMS * size) {
        /* All loads come first, so that they are in flight together. */
        sort_key keys[ITEMS];
        for (uint k = 0; k < ITEMS; k++)
            keys[k] = keys_in[i + k * size];
        for (uint k = 0; k < ITEMS; k++)
            atomic_inc(&counters[FIELD(keys[k])]);
    }
    for (; i < end; i += size)
        atomic_inc(&counters[FIELD(keys_in[i])]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = id; digit <= mask; digit += size)
        table[digit * stride + get_group_id(0)] = counters[digit];
}
