/* Kernels whose results show in which order they ran. */

kernel void set(global uint *data, uint value)
{
    data[get_global_id(0)] = value;
}

/* No two of these commute. */
kernel void triple_and_add(global uint *data, uint term)
{
    data[get_global_id(0)] = 3 * data[get_global_id(0)] + term;
}
