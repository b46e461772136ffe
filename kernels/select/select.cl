/* Stream compaction around a scan: `mark` writes 1 for each element to keep, an exclusive scan turns the
 * marks into ranks, and `scatter` moves the elements there. Shape: a work-item for each element, with stores
 * at addresses that depend on the data. Options: -D T=name, and -D DOUBLE where that is double. */

#ifdef DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

bool is_kept(global const T *in, uint i, T limit, uint unique)
{
    if (unique)
        return i == 0 || in[i] != in[i - 1];
    return in[i] < limit;
}

kernel void mark(global const T *in, uint count, T limit, uint unique, global uint *marks)
{
    size_t i = get_global_id(0);
    if (i < count)
        marks[i] = is_kept(in, i, limit, unique);
}

/* With `partition` the other elements follow the kept ones. With `indexed` each one's position goes along. */
kernel void scatter(global const T *in, uint count, T limit, uint unique, global const uint *ranks,
                    global const uint *kept_count, uint partition, uint indexed, global T *out,
                    global uint *positions)
{
    size_t i = get_global_id(0);
    if (i >= count)
        return;
    bool kept = is_kept(in, i, limit, unique);
    if (!kept && !partition)
        return;
    uint to = kept ? ranks[i] : *kept_count + ((uint)i - ranks[i]);
    /* A wrong scan is to show as wrong data, and not as a stray write. */
    if (to >= count)
        return;
    out[to] = in[i];
    if (indexed)
        positions[to] = i;
}
