kernel void sample(global uchar *to, uint at, read_only image2d_t image, sampler_t sampler, uint x, uint y)
{
    int i = get_global_id(0), j = get_global_id(1);
    uint4 pixel = read_imageui(image, sampler, (int2)((int)x + i - 2, (int)y + j - 2));
    vstore4(convert_uchar4(pixel), j * get_global_size(0) + i, to + at);
}

kernel void paint(global const uchar *from, uint at, write_only image2d_t image, uint x, uint y)
{
    int i = get_global_id(0), j = get_global_id(1);
    uchar4 pixel = vload4(j * get_global_size(0) + i, from + at);
    write_imageui(image, (int2)((int)x + i, (int)y + j), convert_uint4(pixel));
}
