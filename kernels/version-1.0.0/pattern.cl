/* Writes or checks the pattern of harness/kinds/pattern_data.h, in blocks of four 64-bit cells.
 *
 * Shape: no barriers, local memory or atomics, so that nothing but memory is on trial. Each work-item takes
 * `run` blocks that are `stride` apart: 1, as a CPU likes, or the work-group size, which coalesces on a GPU.
 * A launch covers the blocks from `first` to before `end`. The buffer's last block may be a partial one.
 * It takes no -D options. */

#define STEP 0x9E3779B97F4A7C15UL

typedef union {
    ulong4 cells;
    uchar bytes[32];
} block_t;

ulong4 block_at(ulong origin, ulong block)
{
    ulong4 state = origin + block * (4 * STEP) + (ulong4)(0, STEP, 2 * STEP, 3 * STEP);
    return state ^ state >> 32;
}

ulong first_block(ulong first, uint run, uint stride)
{
    uint item = get_global_id(0);
    return first + (ulong)(item - item % stride) * run + item % stride;
}

kernel void pattern_write(global ulong4 *data, ulong size, ulong origin, ulong first, ulong end, uint run,
                          uint stride)
{
    ulong block = first_block(first, run, stride);
    ulong stop = min(end, block + (ulong)run * stride);

    for (; block < min(stop, size / 32); block += stride)
        data[block] = block_at(origin, block);
    if (block < stop) {
        block_t wanted = {block_at(origin, block)};
        for (uint k = 0; k < size % 32; k++)
            ((global uchar *)(data + block))[k] = wanted.bytes[k];
    }
}

/* A tally holds the blocks visited, the wrong ones among them, and the first and last of those. Its block
 * numbers count from the launch's `first`. */
uint4 count_block(uint4 tally, uint block, ulong difference)
{
    if (difference)
        tally = (uint4)(tally.x, tally.y + 1, tally.y ? tally.z : block, block);
    tally.x++;
    return tally;
}

/* `report` receives the launch's first block as the kernel sees it, and then a tally for each work-item. */
kernel void pattern_check(global const ulong4 *data, ulong size, ulong origin, ulong first, ulong end,
                          uint run, uint stride, global uint4 *report)
{
    ulong block = first_block(first, run, stride);
    ulong stop = min(end, block + (ulong)run * stride);
    uint4 tally = 0;

    for (; block < min(stop, size / 32); block += stride) {
        ulong4 difference = data[block] ^ block_at(origin, block);
        tally = count_block(tally, block - first, difference.x | difference.y | difference.z | difference.w);
    }
    if (block < stop) {
        block_t wanted = {block_at(origin, block)};
        uchar difference = 0;
        for (uint k = 0; k < size % 32; k++)
            difference |= ((global const uchar *)(data + block))[k] ^ wanted.bytes[k];
        tally = count_block(tally, block - first, difference);
    }
    report[2 + get_global_id(0)] = tally;

    if (get_global_id(0) == 0)
        for (uint k = 0; k < min(32UL, size - first * 32); k++)
            ((global uchar *)report)[k] = ((global const uchar *)(data + first))[k];
}
