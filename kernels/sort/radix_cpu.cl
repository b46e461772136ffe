/* The radix sort that is tuned for CPUs.
 * Shape: each work-item walks a long stretch alone, with its counters in a private array. No barrier. */

#define DIGITS (1 << DIGIT_BITS)
#define BATCH 8 /* keys whose digits are found in one vector */

void count_digits(global const sort_key *keys, position first, position end, position *seen, sort_key flip,
                  sort_key flip_negative, uint shift, sort_key mask)
{
    for (uint digit = 0; digit <= mask; digit++)
        seen[digit] = 0;
    position i = first;
    for (; i + BATCH <= end; i += BATCH) {
        global const sort_key *batch = keys + i;
        uint digits[BATCH];
        for (uint k = 0; k < BATCH; k++)
            digits[k] = (uint)FIELD(batch[k]);
        for (uint k = 0; k < BATCH; k++)
            seen[digits[k]]++;
    }
    for (; i < end; i++)
        seen[FIELD(keys[i])]++;
}

/* span: the elements of one work-item. stride: the number of spans. */
kernel void count_spans(SORT_PARAMETERS)
{
    count_launch(launches);
    position column = get_global_id(0);
    if (column >= stride)
        return;
    position first = column * span;
    position end = first + elements_from(first, span, count);

    position seen[DIGITS];
    count_digits(keys_in, first, end, seen, flip, flip_negative, shift, mask);
    for (uint digit = 0; digit <= mask; digit++)
        table[digit * stride + column] = seen[digit];
}

/* span: the elements of one work-item. stride: the number of spans. */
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

/* After a pass by the highest digit, each work-item sorts one digit's bucket by all the bits below, which
 * keeps those passes in its core's cache. They go back and forth, and an odd number of them ends in the
 * output. stride: the columns of that pass's table, which says where each of the DIGITS buckets begins. */
kernel void sort_buckets(SORT_PARAMETERS_WITH(/* a writable input */))
{
    count_launch(launches);
    position bucket = get_global_id(0);
    if (bucket >= DIGITS)
        return;
    position end = bucket + 1 < DIGITS ? min(table[(bucket + 1) * stride], count) : count;
    position first = min(table[bucket * stride], end);

    for (uint pass = 0; first < end && (mask != 0 || pass % 2 == 0); pass++) {
        global const sort_key *keys_from = pass % 2 == 0 ? keys_in : keys_out;
        global sort_key *keys_to = pass % 2 == 0 ? keys_out : keys_in;
        global const position *values_from = pass % 2 == 0 ? values_in : values_out;
        global position *values_to = pass % 2 == 0 ? values_out : values_in;
        sort_key digit_mask = mask % DIGITS;

        position next[DIGITS];
        count_digits(keys_from, first, end, next, flip, flip_negative, shift, digit_mask);
        position offset = first;
        for (uint digit = 0; digit <= digit_mask; digit++) {
            position keys = next[digit];
            next[digit] = offset;
            offset += keys;
        }
        for (position i = first; i < end; i++) {
            sort_key key = keys_from[i];
            position to = next[field_of(key, flip, flip_negative, shift, digit_mask)]++;
            if (to < end) {
                keys_to[to] = key;
                if (PAIRS)
                    values_to[to] = values_from[i];
            }
        }
        mask /= DIGITS;
        shift += DIGIT_BITS;
    }
}
