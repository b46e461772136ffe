/* Kernels that need next to nothing of their own, so that a launch is limited only by what it is given. */

/* Adds k + 1 to element k, whatever the shape of the launch. Every work-item has a share where there are at
 * least as many elements as work-items. */
kernel void share_out(global uint *data, uint count)
{
    size_t items = get_global_size(0) * get_global_size(1) * get_global_size(2);
    size_t id =
        (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
    for (size_t k = id; k < count; k += items)
        data[k] += k + 1;
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void groups_of_one(global uint *data)
{
    data[get_global_id(0)] = 1;
}

kernel void is_null(global uint *data, global uint *maybe)
{
    data[0] = maybe == 0;
}

kernel void ignores_local(global uint *data, local uint *unused)
{
    data[0] = 1;
}

/* The count comes in halves, low one first, since a device need not have 64-bit integers. */
kernel void reverse_table(global uint *out, constant uint *table, uint2 count)
{
    size_t words = (size_t)count.y << 16 << 16 | count.x;
    for (size_t k = get_global_id(0); k < words; k += get_global_size(0))
        out[k] = table[words - 1 - k];
}

/* Four is the least number of constant arguments that any profile allows. */
kernel void sum_tables(global uint *out, constant uint *a, constant uint *b, constant uint *c,
                       constant uint *d, uint words)
{
    for (uint k = get_global_id(0); k < words; k += get_global_size(0))
        out[k] = a[k] + 3 * b[k] + 5 * c[k] + 7 * d[k];
}
