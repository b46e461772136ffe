/* Reduce and scan where each work-item walks a run of consecutive elements by itself.
 * Shape: plain loops, long or short, with no barrier and no local memory, so any work-group size will do.
 * Options: those of element.cl. */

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
    for (size_t i = 0; i < length; i++) {
        sum element = SUM_AT(in, heads + start, i);
        sum through = join(before, element);
        out[i] = result(initial, inclusive, before, element, through);
        before = through;
    }
}
