/* Barriers in and around a `switch`. All kernels work in place, with one word of `tile` a work-item. */

uint from_next(uint value, local uint *tile)
{
    uint id = get_local_id(0);
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = tile[(id + 1) % get_local_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

/* Rotates group g by g % 4. */
kernel void falls_through(global uint *data, local uint *tile)
{
    uint value = data[get_global_id(0)];
    switch (get_group_id(0) % 4) {
    case 3:
        value = from_next(value, tile);
    case 2:
        value = from_next(value, tile);
    case 1:
        value = from_next(value, tile);
    }
    data[get_global_id(0)] = value;
}

/* The same. The cases cover every value, so the optimiser makes the default unreachable. */
kernel void covers_all(global uint *data, local uint *tile)
{
    uint value = data[get_global_id(0)];
    switch ((uchar)get_group_id(0) & 3) {
    case 0:
        barrier(CLK_LOCAL_MEM_FENCE);
        break;
    case 1:
        value = from_next(value, tile);
        break;
    case 2:
        value = from_next(from_next(value, tile), tile);
        break;
    case 3:
        value = from_next(from_next(from_next(value, tile), tile), tile);
        break;
    }
    data[get_global_id(0)] = value;
}

/* The same, by a state machine. */
kernel void in_loop(global uint *data, local uint *tile)
{
    uint value = data[get_global_id(0)];
    for (char state = 2 * (get_group_id(0) % 4); state >= 0; state--) {
        switch (state) {
        case 0:
            continue;
        case 2:
        case 4:
        case 6:
            tile[get_local_id(0)] = value;
            break;
        default:
            value = tile[(get_local_id(0) + 1) % get_local_size(0)];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = value;
}
