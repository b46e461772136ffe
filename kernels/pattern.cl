/* Writes or checks the pattern of harness/kinds/pattern_data.h, in blocks of four 64-bit cells.
 *
 * Shape: no barriers and no local memory. A work-group takes `run` rows of one block per work-item, so a
 * group of one walks consecutive memory, as a CPU likes, and a wide group coalesces, as a GPU does.
 * A launch covers the blocks from `first` to before `end`. The buffer's last block may be a partial one.
 * It takes no -D options. */

#define STEP 0x9E3779B97F4A7C15UL

typedef union {
    ulong4 cells;
    uchar bytes[32];
} block_t;

/* The host sets the counters. Block numbers count from the launch's `first`. */
typedef struct {
    uint visited;
    uint wrong;
    uint first_wrong;
    uint last_wrong;
    uchar sample[32]; /* the launch's first block, as the kernel saw it */
} report_t;

ulong4 block_at(ulong origin, ulong block)
{
    ulong4 state = origin + block * (4 * STEP) + (ulong4)(0, STEP, 2 * STEP, 3 * STEP);
    return state ^ state >> 32;
}

ulong first_block(ulong first, uint run)
{
    return first + (ulong)get_group_id(0) * get_local_size(0) * run + get_local_id(0);
}

kernel void pattern_write(global ulong4 *data, ulong size, ulong origin, ulong first, ulong end, uint run)
{
    ulong block = first_block(first, run);
    ulong stop = min(end, block + (ulong)run * get_local_size(0));

    for (; block < min(stop, size / 32); block += get_local_size(0))
        data[block] = block_at(origin, block);
    if (block < stop) {
        block_t wanted = {block_at(origin, block)};
        for (uint k = 0; k < size % 32; k++)
            ((global uchar *)(data + block))[k] = wanted.bytes[k];
    }
}

void report_wrong(global report_t *report, uint block)
{
    atomic_inc(&report->wrong);
    atomic_min(&report->first_wrong, block);
    atomic_max(&report->last_wrong, block);
}

kernel void pattern_check(global const ulong4 *data, ulong size, ulong origin, ulong first, ulong end, uint run,
                          global report_t *report)
{
    ulong block = first_block(first, run);
    ulong stop = min(end, block + (ulong)run * get_local_size(0));
    uint visited = 0;

    for (; block < min(stop, size / 32); block += get_local_size(0), visited++) {
        ulong4 difference = data[block] ^ block_at(origin, block);
        if (difference.x | difference.y | difference.z | difference.w)
            report_wrong(report, block - first);
    }
    if (block < stop) {
        block_t wanted = {block_at(origin, block)};
        uchar difference = 0;
        for (uint k = 0; k < size % 32; k++)
            difference |= ((global const uchar *)(data + block))[k] ^ wanted.bytes[k];
        if (difference)
            report_wrong(report, block - first);
        visited++;
    }
    atomic_add(&report->visited, visited);

    if (get_global_id(0) == 0)
        for (uint k = 0; k < min(32UL, size - first * 32); k++)
            report->sample[k] = ((global const uchar *)(data + first))[k];
}
