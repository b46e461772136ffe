kernel void sort(global uint *from, global uint *to, uint mask, uint n)
{
    uint k = get_global_id(0), other = k ^ mask;
    to[k] = other >= n ? from[k] : other > k ? min(from[k], from[other]) : max(from[k], from[other]);
}
