/* A kernel with next to no needs, to ask the driver about. It is never launched, and takes no -D options. */

kernel void least(global uint *out)
{
    out[get_global_id(0)] = 0;
}
