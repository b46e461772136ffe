/* Blelloch's scan of a work-group, for pairs.cl: up a binary tree and down again.
 * Shape: barriers in two loops, between which fewer and fewer work-items have anything to do.
 * Options: those of element.cl. `scratch` holds two sums for each work-item, which is room for the group's
 * size rounded up to a power of two. */

uint place(void)
{
    return get_local_id(0);
}

sum group_scan(sum own, local sum *scratch, sum *before, sum *through)
{
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    uint leaves = 1;
    while (leaves < size)
        leaves *= 2;
    scratch[id] = own;
    scratch[size + id] = empty_sum();

    for (uint stride = 1; stride < leaves; stride *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint right = 2 * stride * (id + 1) - 1;
        if (right < leaves)
            scratch[right] = join(scratch[right - stride], scratch[right]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    sum total = scratch[leaves - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0)
        scratch[leaves - 1] = empty_sum();

    for (uint stride = leaves / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint right = 2 * stride * (id + 1) - 1;
        if (right < leaves) {
            sum left = scratch[right - stride];
            scratch[right - stride] = scratch[right];
            scratch[right] = join(scratch[right], left);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    *before = scratch[id];
    *through = join(*before, own);
    return total;
}
