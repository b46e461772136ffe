/* What needs 64-bit types: arguments, ids past 2^32, and atomics.
 *
 * -DDOUBLES and -DATOMICS each add the kernel that needs that feature too. */

kernel void longs(global long *out, char before, ulong a, int between, long b, long2 c, ulong3 d)
{
    out[0] = before;
    out[1] = a;
    out[2] = between;
    out[3] = b;
    out[4] = c.x;
    out[5] = c.y;
    out[6] = d.x;
    out[7] = d.y;
    out[8] = d.z;
}

kernel void far_ids(global ulong *ids)
{
    ids[get_group_id(0) * get_local_size(0) + get_local_id(0)] = get_global_id(0);
}

#ifdef DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void doubles(global double *out, float before, double a, double2 b)
{
    out[0] = before;
    out[1] = a;
    out[2] = b.x;
    out[3] = b.y;
}
#endif

#ifdef ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
/* Most additions carry from the low half into the high one. */
kernel void add_longs(volatile global ulong *sum)
{
    atom_add(sum, 0xF0000000ul + get_global_id(0));
}
#endif
