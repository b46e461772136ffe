/* The middle step of a radix pass. `table` has a row for each digit and a column for each span of the input:
 * this turns its counts into the position at which each span writes its first key of each digit.
 * Shape: one work-group; a serial walk on each side of a Hillis-Steele scan in local memory. */

/* Leaves in `sums`, for each work-item, the sum of `mine` over it and those before it. */
void group_scan(position mine, local position *sums)
{
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    sums[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint distance = 1; distance < size; distance *= 2) {
        position earlier = id >= distance ? sums[id - distance] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[id] += earlier;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

/* stride: the columns of the table. */
kernel void digit_offsets(SORT_PARAMETERS)
{
    count_launch(launches);
    position entries = (position)(mask + 1) * stride;
    position share = (entries + get_local_size(0) - 1) / get_local_size(0);
    position first = get_local_id(0) * share;
    position end = first + elements_from(first, share, entries);

    position mine = 0;
    for (position i = first; i < end; i++)
        mine += table[i];
    group_scan(mine, sums);
    position offset = sums[get_local_id(0)] - mine;
    for (position i = first; i < end; i++) {
        position keys = table[i];
        table[i] = offset;
        offset += keys;
    }
}
