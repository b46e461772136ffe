/* Hillis and Steele's scan of a work-group, in place, for pairs.cl.
 * Shape: two barriers in a loop, and a value from local memory that is kept across one of them.
 * Options: those of element.cl. `scratch` holds one sum for each work-item. */

uint place(void)
{
    return get_local_id(0);
}

sum group_scan(sum own, local sum *scratch, sum *before, sum *through)
{
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    scratch[id] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint distance = 1; distance < size; distance *= 2) {
        sum earlier = empty_sum();
        if (id >= distance)
            earlier = scratch[id - distance];
        barrier(CLK_LOCAL_MEM_FENCE);
        scratch[id] = join(earlier, scratch[id]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *before = empty_sum();
    if (id > 0)
        *before = scratch[id - 1];
    *through = scratch[id];
    return scratch[size - 1];
}
