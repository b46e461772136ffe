/* The last step of a pass of the radix sort that is tuned for GPUs. A work-group walks its span a tile at a
 * time, orders each tile by digit in local memory, and writes it out in runs that coalesce.
 * Shape: barriers in a loop, private arrays that live across them, and packed counters in local memory.
 * span: the elements of one work-group, in whole tiles. stride: the number of work-groups.
 *
 * Each work-item counts its ITEMS consecutive keys in a column of `counters`. A word holds two 16-bit counts:
 * digit d in its low half and d + ROWS in its high half. A spare row makes the work-items' shares of the scan
 * odd in length, as ITEMS is, which keeps them in different banks. A tile is below 2^16 elements. */

#define DIGITS (1 << DIGIT_BITS)
#define ROWS (DIGITS / 2)

uint half_for(uint word, uint digit)
{
    return (word >> (digit / ROWS * 16)) & 0xFFFF;
}

/* Replaces each count by the number of keys of the tile that come before those it counted. */
void scan_counters(local uint *counters, local position *sums)
{
    local uint *share = counters + get_local_id(0) * (ROWS + 1);
    uint words[ROWS + 1];
    uint mine = 0;
    for (uint k = 0; k <= ROWS; k++) {
        words[k] = share[k];
        mine += words[k];
    }
    group_scan(mine, sums);
    uint low_total = (uint)sums[get_local_size(0) - 1] & 0xFFFF;
    uint before = (uint)sums[get_local_id(0)] - mine + (low_total << 16);
    for (uint k = 0; k <= ROWS; k++) {
        share[k] = before;
        before += words[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void scatter_tiles(SORT_PARAMETERS)
{
    local position next[DIGITS];  /* where the next key of each digit goes */
    local position moved[DIGITS]; /* from a place in the ordered tile to one in the output */

    count_launch(launches);
    uint id = get_local_id(0);
    uint size = get_local_size(0);
    position first = get_group_id(0) * span;
    position end = first + elements_from(first, span, count);
    for (uint digit = id; digit <= mask; digit += size)
        next[digit] = table[digit * stride + get_group_id(0)];

    for (; first < end; first += ITEMS * size) {
        uint present = (uint)elements_from(first, ITEMS * size, end);
        sort_key keys[ITEMS];
        position values[ITEMS];
        uint ranks[ITEMS];

        for (uint k = 0; k < ITEMS; k++) {
            uint at = k * size + id;
            keys[k] = at < present ? keys_in[first + at] : 0;
            if (PAIRS)
                values[k] = at < present ? values_in[first + at] : 0;
        }
        for (uint k = 0; k < ITEMS; k++) {
            tile_keys[k * size + id] = keys[k];
            if (PAIRS)
                tile_values[k * size + id] = values[k];
        }
        for (uint row = 0; row <= ROWS; row++)
            counters[row * size + id] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);

        /* Padding takes the highest digit, and so stays at the end of the tile. */
        for (uint k = 0; k < ITEMS; k++) {
            uint at = id * ITEMS + k;
            keys[k] = tile_keys[at];
            if (PAIRS)
                values[k] = tile_values[at];
            uint digit = (uint)(at < present ? FIELD(keys[k]) : mask);
            local uint *counter = &counters[digit % ROWS * size + id];
            uint word = *counter;
            *counter = word + (1U << (digit / ROWS * 16));
            ranks[k] = half_for(word, digit) * DIGITS + digit;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        scan_counters(counters, sums);

        for (uint k = 0; k < ITEMS; k++) {
            uint digit = ranks[k] % DIGITS;
            uint to = ranks[k] / DIGITS + half_for(counters[digit % ROWS * size + id], digit);
            tile_keys[to] = keys[k];
            if (PAIRS)
                tile_values[to] = values[k];
        }
        for (uint digit = id; digit <= mask; digit += size) {
            uint start = half_for(counters[digit % ROWS * size], digit);
            uint stop = half_for(counters[(digit % ROWS + 1) * size], digit);
            moved[digit] = next[digit] - start;
            next[digit] += stop - start;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint k = 0; k < ITEMS; k++) {
            uint at = k * size + id;
            sort_key key = tile_keys[at];
            position to = moved[FIELD(key)] + at;
            /* On a sound driver the first condition implies the second. */
            if (at < present && to < count) {
                keys_out[to] = key;
                if (PAIRS)
                    values_out[to] = tile_values[at];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
