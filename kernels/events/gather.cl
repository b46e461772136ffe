/* Looks each element up in two small tables: one through an array of indices, and one by its own place.
 *
 * -DDOUBLES makes the elements double, in place of float. */

#ifdef DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif

kernel void gather(global real *out, const global ushort *indices, const global real *coarse,
                   const global real *fine)
{
    size_t id = get_global_id(0);
    out[id] = coarse[indices[id]] + fine[id % 2048];
}
