/* Loops whose length differs between work-items, with a barrier or a way out that none of them reaches. Each
 * word of `data` gains its work-item's turns, id % 4. `never` is 0. */

kernel void with_barrier(global uint *data, uint never)
{
    uint id = get_local_id(0);
    uint turn = 0;
    do {
        if (id % 4 == 0) {
            if (never)
                barrier(CLK_LOCAL_MEM_FENCE);
        } else {
            data[id] += 1;
        }
    } while (++turn < id % 4);
}

kernel void with_return(global uint *data, uint never)
{
    uint id = get_local_id(0);
    for (uint turn = 0; turn < id % 4; turn++) {
        if (id < never)
            return;
        data[id] += 1;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
