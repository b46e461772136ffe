/* One pass of the radix sort that is tuned for CPUs.
 * Shape: each work-item walks a long span alone, with its counters in a private array. No barrier.
 * span: the elements of one work-item. stride: the number of spans. */

#define DIGITS (1 << DIGIT_BITS)
#define BATCH 8 /* keys whose digits are found in one vector */

kernel void count_spans(SORT_PARAMETERS)
{
    count_launch(launches);
    position column = get_global_id(0);
    if (column >= stride)
        return;
    position first = column * span;
    position end = first + elements_from(first, span, count);

    position seen[DIGITS];
    for (uint digit = 0; digit <= mask; digit++)
        seen[digit] = 0;
    position i = first;
    for (; i + BATCH <= end; i += BATCH) {
        global const sort_key *keys = keys_in + i;
        uint digits[BATCH];
        for (uint k = 0; k < BATCH; k++)
            digits[k] = (uint)FIELD(keys[k]);
        for (uint k = 0; k < BATCH; k++)
            seen[digits[k]]++;
    }
    for (; i < end; i++)
        seen[FIELD(keys_in[i])]++;
    for (uint digit = 0; digit <= mask; digit++)
        table[digit * stride + column] = seen[digit];
}

kernel void scatter_spans(SORT_PARAMETERS)
{
    count_launch(launches);
    position column = get_global_id(0);
    if (column >= stride)
        return;
    position first = column * span;
    position end = first + elements_from(first, span, count);

    position next[DIGITS];
    for (uint digit = 0; digit <= mask; digit++)
        next[digit] = table[digit * stride + column];
    for (position i = first; i < end; i++) {
        sort_key key = keys_in[i];
        position to = next[FIELD(key)]++;
        /* Always true on a sound driver. On a faulty one, wrong data tells more than a crash. */
        if (to < count) {
            keys_out[to] = key;
            if (PAIRS)
                values_out[to] = values_in[i];
        }
    }
}
