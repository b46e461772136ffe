/* Each work-item moves one vector, or one element, so the last one ends where the buffers do. */
#define MOVE(type, width)                                                                                    \
    kernel void move_##type##width(global const type *from, global type *to)                                 \
    {                                                                                                        \
        vstore##width(vload##width(get_global_id(0), from), get_global_id(0), to);                           \
    }

MOVE(uchar, 3)
MOVE(ushort, 3)
MOVE(uint, 3)
MOVE(float, 3)

kernel void move_constant3(constant uint *from, global uint *to)
{
    vstore3(vload3(get_global_id(0), from), get_global_id(0), to);
}

kernel void move_half3(global const half *from, global half *to)
{
    vstore_half3(vload_half3(get_global_id(0), from), get_global_id(0), to);
}

/* A compiler that runs work-items in vector lanes must mask those past `count`. */
kernel void move_below(global const uint *from, global uint *to, uint count)
{
    if (get_global_id(0) < count)
        to[get_global_id(0)] = from[get_global_id(0)];
}

kernel void move_in_loop(global const uchar *from, global uchar *to, uint count)
{
    for (uint i = 0; i < count; i++)
        to[i] = from[i];
}
