/* A loop whose only barrier comes just before a jump, which the whole group makes in the first turn. The read
 * of `tile` after it is never reached, so each word of `data` becomes 5. */

kernel void then_break(global uint *data, uint leave, uint turns)
{
    local uint tile[64];
    uint id = get_local_id(0);
    uint value = 5;
    tile[id] = 9;
    for (uint k = 0; k < turns; k++) {
        if (leave) {
            barrier(CLK_LOCAL_MEM_FENCE);
            break;
        }
        value = tile[0];
    }
    data[id] = value;
}

kernel void then_continue(global uint *data, uint leave, uint turns)
{
    local uint tile[64];
    uint id = get_local_id(0);
    uint value = 5;
    tile[id] = 9;
    for (uint k = 0; k < turns; k++) {
        if (leave > k) {
            barrier(CLK_LOCAL_MEM_FENCE);
            continue;
        }
        value = tile[0];
    }
    data[id] = value;
}

kernel void then_return(global uint *data, uint leave, uint turns)
{
    local uint tile[64];
    uint id = get_local_id(0);
    data[id] = 5;
    tile[id] = 9;
    for (uint k = 0; k < turns; k++) {
        if (leave) {
            barrier(CLK_LOCAL_MEM_FENCE);
            return;
        }
        data[id] += tile[0];
    }
}

kernel void then_goto(global uint *data, uint leave, uint turns)
{
    local uint tile[64];
    uint id = get_local_id(0);
    uint value = 5;
    tile[id] = 9;
    for (uint outer = 0; outer < turns; outer++)
        for (uint inner = 0; inner < turns; inner++) {
            if (leave > inner) {
                barrier(CLK_LOCAL_MEM_FENCE);
                goto end;
            }
            value += tile[0];
        }
end:
    data[id] = value;
}

/* Here the even turns end before the barriers, and each odd turn k adds k and the id of the next work-item.
 */
kernel void skips_turns(global uint *data, uint turns)
{
    local uint tile[64];
    uint id = get_local_id(0);
    uint value = 0;
    for (uint k = 0; k < turns; k++) {
        if (k % 2 == 0)
            continue;
        tile[id] = id + k;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += tile[(id + 1) % get_local_size(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[id] = value;
}
