/* The small kernels of the stress tests: `multiply` is one step of array arithmetic, and `note` leaves the
 * trace of one launch.
 *
 * Shape: one element for each work-item, no barriers and no local memory. It takes no -D options. */

kernel void multiply(global float *to, global const float *from, float factor, float term)
{
    size_t i = get_global_id(0);
    to[i] = from[i] * factor + term;
}

kernel void note(global uint *results, uint slot, uint value)
{
    results[slot] += value;
}
