/* Fills local memory with words that depend on their place and their group, and copies them out in reverse.
 * Memory that wraps onto itself, or that two arrays or two groups share, gives wrong words.
 *
 * -DSTATIC_BYTES=N adds the kernels that declare an array of N bytes. */

void fill(local uint *part, uint first, uint words)
{
    for (uint k = get_local_id(0); k < words; k += get_local_size(0))
        part[k] = (first + k) * 2654435761u + (uint)get_group_id(0);
}

void copy_out(global uint *out, uint total, const local uint *part, uint first, uint words)
{
    for (uint k = get_local_size(0) - 1 - get_local_id(0); k < words; k += get_local_size(0))
        out[get_group_id(0) * total + total - 1 - (first + k)] = part[k];
}

void use_one(global uint *out, local uint *tile, uint words)
{
    fill(tile, 0, words);
    barrier(CLK_LOCAL_MEM_FENCE);
    copy_out(out, words, tile, 0, words);
}

void use_two(global uint *out, local uint *low, uint low_words, local uint *high, uint words)
{
    fill(low, 0, low_words);
    fill(high, low_words, words - low_words);
    barrier(CLK_LOCAL_MEM_FENCE);
    copy_out(out, words, low, 0, low_words);
    copy_out(out, words, high, low_words, words - low_words);
}

kernel void one_argument(global uint *out, local uint *tile, uint words)
{
    use_one(out, tile, words);
}

kernel void two_arguments(global uint *out, local uint *low, local uint *high, uint words)
{
    use_two(out, low, words / 2, high, words);
}

#ifdef STATIC_BYTES
kernel void static_array(global uint *out, uint words)
{
    local uint tile[STATIC_BYTES / 4];
    use_one(out, tile, words);
}

kernel void static_and_argument(global uint *out, local uint *high, uint words)
{
    local uint low[STATIC_BYTES / 4];
    use_two(out, low, STATIC_BYTES / 4, high, words);
}
#endif
