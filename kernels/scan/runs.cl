/* Reduce and scan where each work-item walks a run of consecutive elements by itself.
 * Shape: plain loops, long or short, with no barrier and no local memory, so any work-group size will do.
 * Options: those of element.cl, and -D VECTORS to scan a plain sum of uints eight at a time. */

/* No elements at all make one empty span. */
INDEX last_span(INDEX count, uint run)
{
    return count == 0 ? 0 : (count - 1) / run;
}

kernel void reduce(global const T *in, global const uchar *heads, INDEX count, global T *totals,
                   global uchar *total_heads, uint run)
{
    size_t span = get_global_id(0);
    if (span > last_span(count, run))
        return;
    INDEX start = (INDEX)span * run;
    size_t length = min(count - start, (INDEX)run);
    in += start;

    sum total = empty_sum();
    for (size_t i = 0; i < length; i++)
        total = join(total, SUM_AT(in, heads + start, i));
    put_total(totals, total_heads, span, total);
}

#ifdef VECTORS
#define ALL UINT_MAX

/* Scans as many whole vectors as there are, and returns how many elements they hold. */
size_t scan_vectors(global const uint8 *in, global uint8 *out, size_t length, uint initial, uint inclusive,
                    uint *before)
{
    uint8 carry = (uint8)(initial + *before);
    for (size_t i = 0; i < length / 8; i++) {
        uint8 elements = in[i];
        uint8 through = elements + (elements.s00224466 & (uint8)(0, ALL, 0, ALL, 0, ALL, 0, ALL));
        through += through.s11115555 & (uint8)(0, 0, ALL, ALL, 0, 0, ALL, ALL);
        through += through.s33333333 & (uint8)(0, 0, 0, 0, ALL, ALL, ALL, ALL);
        out[i] = carry + (inclusive ? through : through - elements);
        carry += through.s7;
    }
    *before = carry.s0 - initial;
    return length / 8 * 8;
}
#endif

kernel void scan(global const T *in, global const uchar *heads, INDEX count, global const T *carries,
                 global T *out, T initial, uint inclusive, uint run)
{
    size_t span = get_global_id(0);
    if (span > last_span(count, run))
        return;
    INDEX start = (INDEX)span * run;
    size_t length = min(count - start, (INDEX)run);
    in += start;
    out += start;

    sum before = carry_into(carries, span);
    size_t done = 0;
#ifdef VECTORS
    if (start % 8 == 0)
        done =
            scan_vectors((global const uint8 *)in, (global uint8 *)out, length, initial, inclusive, &before);
#endif
    for (size_t i = done; i < length; i++) {
        sum element = SUM_AT(in, heads + start, i);
        sum through = join(before, element);
        out[i] = result(initial, inclusive, before, element, through);
        before = through;
    }
}
