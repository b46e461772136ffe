kernel void scan(global uint *from, global uint *to, uint step, uint unused)
{
    uint k = get_global_id(0);
    to[k] = from[k] + (k >= step ? from[k - step] : 0);
}
