/* Ids, sizes and long loops: what a kernel is told, and that all of it runs, once. */

/* Adds each element's index to it, wrapping, so that a work-item that is lost or runs twice shows. */
kernel void visit(global uchar *data)
{
    size_t id = get_global_id(0);
    data[id] += id % 251 + 1;
}

/* Adds each element's index to it, wrapping. The index comes from the group and local id, in up to three
 * dimensions. */
kernel void visit_by_group(global uchar *data)
{
    size_t group =
        (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
    size_t id = group * get_local_size(0) + get_local_id(0);
    data[id] += id % 251 + 1;
}

/* For a range too large to have an element each: the last work-item of every 2^20 counts in its own element.
 */
kernel void visit_sparsely(global uchar *data)
{
    size_t id = get_global_id(0);
    if (id % 0x100000 == 0xFFFFF)
        data[id / 0x100000] += id / 0x100000 % 251 + 1;
}

/* Macros, so that each query has a constant dimension: ids_by_variable tries the other way. */
#define PLACE(k) (get_group_id(k) * get_local_size(k) + get_local_id(k))
#define TELL(told, k)                                                                                        \
    ((told)[1 + (k)] = get_global_size(k), (told)[4 + (k)] = get_global_offset(k),                           \
     (told)[7 + (k)] = get_num_groups(k) * get_local_size(k))

size_t linear(size_t x, size_t y, size_t z)
{
    return (z * get_global_size(1) + y) * get_global_size(0) + x;
}

/* A work-item finds its element by its group and local ids, and stores the index that its global id gives,
 * less the offset that the host says it passed. The first one also stores what it is told of the range. */
kernel void ids(global uint *indices, global uint *told, uint4 offset)
{
    size_t index = linear(PLACE(0), PLACE(1), PLACE(2));
    indices[index] =
        linear(get_global_id(0) - offset.x, get_global_id(1) - offset.y, get_global_id(2) - offset.z);
    if (index != 0)
        return;
    told[0] = get_work_dim();
    TELL(told, 0);
    TELL(told, 1);
    TELL(told, 2);
}

/* The last work-item stores all that it is told of one dimension, which the compiler cannot know. */
kernel void ids_by_variable(global uint *told, uint k)
{
    if (linear(PLACE(0), PLACE(1), PLACE(2)) + 1 != linear(0, 0, get_global_size(2)))
        return;
    told[0] = get_global_id(k);
    told[1] = get_local_id(k);
    told[2] = get_group_id(k);
    told[3] = get_global_size(k);
    told[4] = get_local_size(k);
    told[5] = get_num_groups(k);
    told[6] = get_global_offset(k);
}

/* The three loops sum `turns` entries of a table of 256, which no compiler can do in closed form. */
kernel void flat_loop(global uint *sums, const global uint *table, uint turns)
{
    uint sum = 0;
    for (uint k = 0; k < turns; k++)
        sum += table[k % 256];
    sums[get_global_id(0)] = sum;
}

kernel void nested_loops(global uint *sums, const global uint *table, uint turns)
{
    uint sum = 0;
    for (uint start = 0; start < turns; start += 256)
        for (uint k = 0; k < min(256u, turns - start); k++)
            sum += table[k];
    sums[get_global_id(0)] = sum;
}

/* Neighbouring work-items leave this one at different times: each has as many turns more as its id. */
kernel void uneven_loop(global uint *sums, const global uint *table, uint turns)
{
    uint sum = 0;
    uint left = turns + get_global_id(0);
    while (left > 0)
        sum += table[--left % 256];
    sums[get_global_id(0)] = sum;
}
