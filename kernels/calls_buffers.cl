#ifndef BIAS
#define BIAS 0
#endif

kernel void combine(global uchar *to, uint to_at, global const uchar *from, uint from_at, uint add)
{
    size_t i = get_global_id(0);
    to[to_at + i] = (to[to_at + i] + 2 * from[from_at + i] + add + BIAS) % 251;
}
