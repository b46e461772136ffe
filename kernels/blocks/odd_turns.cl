/* Loops with barriers in which one turn takes another path than the rest, as in a filter that loads its
 * window once and then shifts it. For one group of 8, each work-item ends with the id of the next, and the
 * last with its own. */

kernel void first_turn(global float *data, int turns, int width)
{
    local float border[8];
    union {
        float cell[4];
        float4 whole;
    } window;
    int id = get_local_id(0);
    window.whole = 0;
    for (int k = 0; k < turns; k++) {
        if (k == 0) {
            for (int c = 0; c < clamp(width + id, 0, 4); c++)
                if (id < 8 * width)
                    window.cell[c] = id;
        } else {
            border[id] = window.whole.x;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (id < 7)
                window.whole.y = border[id + 1];
            else if (id < 8 * width)
                window.cell[width] = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[id] = window.whole.y;
}

kernel void first_turn_in_array(global float *data, int turns, int width)
{
    local float border[8];
    float window[4] = {0, 0, 0, 0};
    int id = get_local_id(0);
    for (int k = 0; k < turns; k++) {
        if (k == 0) {
            if (id < 8 * width)
                window[0] = window[1] = window[id & 3] = id;
        } else {
            border[id] = window[0];
            barrier(CLK_LOCAL_MEM_FENCE);
            if (id < 7)
                window[1] = border[id + 1];
            else if (id < 8 * width)
                window[width] = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[id] = window[1];
}

kernel void last_turn(global float *data, int turns, int width)
{
    local float border[8];
    float window[4] = {0, 0, 0, 0};
    int id = get_local_id(0);
    for (int k = 0; k < turns; k++) {
        if (k < turns - 1) {
            for (int c = 0; c < clamp(width + id, 0, 4); c++)
                window[c] = id;
        } else {
            border[id] = window[0];
            barrier(CLK_LOCAL_MEM_FENCE);
            if (id < 7)
                window[1] = border[id + 1];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[id] = window[1];
}
