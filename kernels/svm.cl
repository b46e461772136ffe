/* Kernels for the cases in cases/svm/. OpenCL C 1.2 is enough for them, so pointers in memory are integers.
 *
 * Shape: one work-item for each element. */

kernel void add(global uint *to, global const uint *from)
{
    to[get_global_id(0)] += from[get_global_id(0)];
}

kernel void add_constant(global uint *to, constant uint *from)
{
    to[get_global_id(0)] += from[get_global_id(0)];
}

kernel void address_of(global ulong *out, global const uchar *pointer)
{
    out[get_global_id(0)] = (uintptr_t)(pointer + get_global_id(0));
}

/* `table` holds two addresses: where to add to, and what to add. */
kernel void add_indirect(global const ulong *table)
{
    global uint *to = (global uint *)(uintptr_t)table[0];
    global const uint *from = (global const uint *)(uintptr_t)table[1];
    to[get_global_id(0)] += from[get_global_id(0)];
}
