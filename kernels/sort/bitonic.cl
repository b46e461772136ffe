/* Bitonic sort of any length. Every comparison puts the lesser element first: a block's first step pairs its
 * elements as in a mirror, so the elements past the end, which would be the greatest, never have to move.
 * A network is not stable, so ties are broken by the value.
 * Shape: nested loops around a barrier, with conditional swaps in local memory; then many short launches. */

bool must_swap(sort_key low_field, position low_value, sort_key high_field, position high_value)
{
    return high_field < low_field || (high_field == low_field && high_value < low_value);
}

position low_of_pair(position pair, position distance)
{
    return 2 * pair - (pair & (distance - 1));
}

position high_of_pair(position low, position block, position distance)
{
    return 2 * distance == block ? low ^ (block - 1) : low + distance;
}

/* The steps that stay within a tile: all of them where the block is the tile, and else a block's last ones.
 * span: the block. stride: the tile, a power of two. */
kernel void bitonic_tiles(SORT_PARAMETERS)
{
    count_launch(launches);
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    position first = get_group_id(0) * stride;
    uint present = (uint)elements_from(first, stride, count);

    for (uint at = id; at < present; at += size) {
        tile_keys[at] = keys_in[first + at];
        if (PAIRS)
            tile_values[at] = values_in[first + at];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (position block = span == stride ? 2 : span; block <= span; block *= 2) {
        for (position distance = min(block, stride) / 2; distance > 0; distance /= 2) {
            for (uint pair = id; pair < stride / 2; pair += size) {
                position low = low_of_pair(pair, distance);
                position high = high_of_pair(low, block, distance);
                if (high >= present)
                    continue;
                sort_key low_key = tile_keys[low];
                sort_key high_key = tile_keys[high];
                position low_value = PAIRS ? tile_values[low] : 0;
                position high_value = PAIRS ? tile_values[high] : 0;
                if (must_swap(FIELD(low_key), low_value, FIELD(high_key), high_value)) {
                    tile_keys[low] = high_key;
                    tile_keys[high] = low_key;
                    if (PAIRS) {
                        tile_values[low] = high_value;
                        tile_values[high] = low_value;
                    }
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }

    for (uint at = id; at < present; at += size) {
        keys_out[first + at] = tile_keys[at];
        if (PAIRS)
            values_out[first + at] = tile_values[at];
    }
}

/* One step, a pair a work-item, in place or not. span: the block. stride: the distance within a pair. */
kernel void bitonic_step(SORT_PARAMETERS)
{
    count_launch(launches);
    position low = low_of_pair(get_global_id(0), stride);
    position high = high_of_pair(low, span, stride);
    if (low >= count)
        return;
    if (high >= count)
        high = low;

    sort_key low_key = keys_in[low];
    sort_key high_key = keys_in[high];
    position low_value = PAIRS ? values_in[low] : 0;
    position high_value = PAIRS ? values_in[high] : 0;
    bool swap = must_swap(FIELD(low_key), low_value, FIELD(high_key), high_value);
    keys_out[low] = swap ? high_key : low_key;
    keys_out[high] = swap ? low_key : high_key;
    if (PAIRS) {
        values_out[low] = swap ? high_value : low_value;
        values_out[high] = swap ? low_value : high_value;
    }
}
