/* Counts the samples by their low four bits, with one global atomic for each. Takes no -D options. */
kernel void histogram(global const uint *samples, global uint *bins)
{
    atomic_inc(&bins[samples[get_global_id(0)] % 16]);
}
