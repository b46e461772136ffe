/* Reduce and scan where each work-item takes two elements, so that even a group of one shortens the input.
 * The file before this one supplies the work-group's scan:
 *   uint place(void)    this work-item's position in the group's order
 *   sum group_scan(sum own, local sum *scratch, sum *before, sum *through)
 *                       returns the group's total, and gives the sums without and with `own`
 * Options: those of element.cl. */

INDEX first_of_pair(void)
{
    return 2 * ((INDEX)get_group_id(0) * (INDEX)get_local_size(0) + place());
}

sum sum_or_empty(global const T *in, global const uchar *heads, INDEX count, INDEX at)
{
    if (at >= count)
        return empty_sum();
    return SUM_AT(in, heads, at);
}

kernel void reduce(global const T *in, global const uchar *heads, INDEX count, global T *totals,
                   global uchar *total_heads, local sum *scratch)
{
    INDEX at = first_of_pair();
    sum pair = join(sum_or_empty(in, heads, count, at), sum_or_empty(in, heads, count, at + 1));
    sum before, through;
    sum total = group_scan(pair, scratch, &before, &through);
    if (get_local_id(0) == 0)
        put_total(totals, total_heads, get_group_id(0), total);
}

kernel void scan(global const T *in, global const uchar *heads, INDEX count, global const T *carries,
                 global T *out, T initial, uint inclusive, local sum *scratch)
{
    INDEX at = first_of_pair();
    sum first = sum_or_empty(in, heads, count, at);
    sum second = sum_or_empty(in, heads, count, at + 1);
    sum before, through;
    group_scan(join(first, second), scratch, &before, &through);

    sum carry = carry_into(carries, get_group_id(0));
    before = join(carry, before);
    sum between = join(before, first);
    if (at < count)
        out[at] = result(initial, inclusive, before, first, between);
    if (at + 1 < count)
        out[at + 1] = result(initial, inclusive, between, second, join(carry, through));
}
