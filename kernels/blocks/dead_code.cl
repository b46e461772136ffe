/* Barriers and loops in code that is never reached. Each kernel rotates its group by one. `never` is 0. */

uint from_next(uint value, local uint *tile)
{
    uint id = get_local_id(0);
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return tile[(id + 1) % get_local_size(0)];
}

kernel void after_jumps(global uint *data, local uint *tile, uint never)
{
    uint value = data[get_global_id(0)];
    goto start;
dead:
    barrier(CLK_LOCAL_MEM_FENCE);
    if (value++ < never)
        goto dead;
start:
    switch (never) {
        barrier(CLK_LOCAL_MEM_FENCE);
    case 0:
        value = from_next(value, tile);
        break;
        value = from_next(value, tile);
    }
    data[get_global_id(0)] = value;
    return;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = 0;
}

kernel void endless_loop(global uint *data, local uint *tile, uint never)
{
    if (never)
        for (;;) {
        }
    data[get_global_id(0)] = from_next(data[get_global_id(0)], tile);
}

kernel void endless_barriers(global uint *data, local uint *tile, uint never)
{
    if (never)
        for (;;)
            barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = from_next(data[get_global_id(0)], tile);
}

/* No work-item enters the branch, so all reach the same barriers. */
kernel void divergent_barrier(global uint *data, local uint *tile, uint never)
{
    uint value = data[get_global_id(0)];
    if (get_local_id(0) < never) {
        barrier(CLK_LOCAL_MEM_FENCE);
        value /= never;
    }
    data[get_global_id(0)] = from_next(value, tile);
}
