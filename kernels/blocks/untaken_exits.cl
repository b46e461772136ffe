/* A guard that only the first `active` work-items enter, between two barriers. Inside it is a way out that no
 * work-item takes, because `bound` is never below `active`. The first `active` words of `data` get 3, and
 * then all get 10. */

#define SHARE_THREE()                                                                                        \
    local uint shared;                                                                                       \
    uint id = get_local_id(0);                                                                               \
    if (id == 0)                                                                                             \
        shared = 3;                                                                                          \
    barrier(CLK_LOCAL_MEM_FENCE)

kernel void by_return(global uint *data, uint active, uint bound)
{
    SHARE_THREE();
    if (id < active) {
        if (id >= bound)
            return;
        data[id] += shared;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[id] += 10;
}

kernel void by_goto(global uint *data, uint active, uint bound)
{
    SHARE_THREE();
    if (id < active) {
        if (id >= bound)
            goto end;
        data[id] += shared;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
end:
    data[id] += 10;
}

/* The loops have `bound - active + 1` turns: one. */
kernel void by_break(global uint *data, uint active, uint bound)
{
    SHARE_THREE();
    for (uint k = active; k <= bound; k++) {
        if (id < active) {
            if (id >= bound)
                break;
            data[id] += shared;
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    data[id] += 10;
}

kernel void by_continue(global uint *data, uint active, uint bound)
{
    SHARE_THREE();
    for (uint k = active; k <= bound; k++) {
        if (id < active) {
            if (id >= bound)
                continue;
            data[id] += shared;
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    data[id] += 10;
}

kernel void by_endless_loop(global uint *data, uint active, uint bound)
{
    SHARE_THREE();
    if (id < active) {
        if (id >= bound)
            for (;;)
                ((volatile global uint *)data)[id] = 0;
        data[id] += shared;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[id] += 10;
}

/* An optimiser marks this store as unreachable, which gives the kernel a second end. */
kernel void by_null_store(global uint *data, uint active, uint bound)
{
    SHARE_THREE();
    if (id < active) {
        if (id >= bound)
            *(global uint *)0 = 1;
        data[id] += shared;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[id] += 10;
}
