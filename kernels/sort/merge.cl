/* Stable merge sort: each tile is sorted in local memory, and then pairs of runs are merged until one is
 * left. Shape: binary searches whose length differs between work-items, on either side of barriers, and two
 * halves of local memory that change roles. */

/* Each key finds its rank in the neighbouring run. span: the tile. */
kernel void merge_tiles(SORT_PARAMETERS)
{
    count_launch(launches);
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    position first = get_group_id(0) * span;
    uint present = (uint)elements_from(first, span, count);
    uint from = 0;

    for (uint at = id; at < present; at += size) {
        tile_keys[at] = keys_in[first + at];
        if (PAIRS)
            tile_values[at] = values_in[first + at];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint run = 1; run < present; run *= 2) {
        uint to = (uint)span - from;
        for (uint at = id; at < present; at += size) {
            sort_key key = tile_keys[from + at];
            bool right = (at & run) != 0;
            uint other = min((at ^ run) & ~(run - 1), present);
            uint low = other;
            uint high = min(other + run, present);
            while (low < high) {
                uint middle = (low + high) / 2;
                sort_key field = FIELD(tile_keys[from + middle]);
                if (field < FIELD(key) || (right && field == FIELD(key)))
                    low = middle + 1;
                else
                    high = middle;
            }
            uint rank = (at & ~run) + low - other;
            tile_keys[to + rank] = key;
            if (PAIRS)
                tile_values[to + rank] = tile_values[from + at];
        }
        from = to;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (uint at = id; at < present; at += size) {
        keys_out[first + at] = tile_keys[from + at];
        if (PAIRS)
            values_out[first + at] = tile_values[from + at];
    }
}

/* Each work-item finds where its outputs begin in the two runs, and merges from there.
 * span: the outputs of one work-item, which divides two runs. stride: the length of a run. */
kernel void merge_runs(SORT_PARAMETERS)
{
    count_launch(launches);
    position first = get_global_id(0) * span;
    if (first >= count)
        return;
    position left = first - first % (2 * stride);
    position left_end = min(left + stride, count);
    position right = left_end;
    position right_end = min(right + stride, count);

    position taken = first - left;
    position low = taken - min(taken, right_end - right);
    position high = min(taken, left_end - left);
    while (low < high) {
        position middle = low + (high - low) / 2;
        if (FIELD(keys_in[left + middle]) <= FIELD(keys_in[right + taken - 1 - middle]))
            low = middle + 1;
        else
            high = middle;
    }
    left += low;
    right += taken - low;

    for (position to = first; to < min(first + span, count); to++) {
        bool from_left =
            right >= right_end || (left < left_end && FIELD(keys_in[left]) <= FIELD(keys_in[right]));
        position from = from_left ? left++ : right++;
        keys_out[to] = keys_in[from];
        if (PAIRS)
            values_out[to] = values_in[from];
    }
}
