/* The last step of a pass of the textbook radix sort, which takes one bit a pass. A work-group scans its
 * keys' bits, splits its tile into zeros and ones, and writes each part to its place. Shape: ranks that are
 * read from local memory, and kept across barriers while that memory is used again. span: the size of the
 * work-group. stride: the number of work-groups. */

kernel void split_tiles(SORT_PARAMETERS)
{
    count_launch(launches);
    uint id = get_local_id(0);
    position first = get_group_id(0) * span;
    bool present = id < elements_from(first, span, count);

    /* Padding counts as a one, and so stays at the end of the tile. */
    position zero = present && FIELD(keys_in[first + id]) == 0;
    group_scan(zero, sums);
    position zeros_so_far = sums[id];
    position zeros = sums[get_local_size(0) - 1];
    barrier(CLK_LOCAL_MEM_FENCE);

    position rank = zero ? zeros_so_far - 1 : zeros + id - zeros_so_far;
    /* This check, and those against `count` below, hold on any sound driver. */
    if (rank < span)
        sums[rank] = id;
    barrier(CLK_LOCAL_MEM_FENCE);

    position from = first + sums[id];
    position to = id < zeros ? table[get_group_id(0)] + id : table[stride + get_group_id(0)] + id - zeros;
    if (present && from < count && to < count) {
        keys_out[to] = keys_in[from];
        if (PAIRS)
            values_out[to] = values_in[from];
    }
}
