/* Adds its local id % 4 to each, by a case that differs between work-items, and then rotates by one. */
kernel void divergent(global uint *data, local uint *tile)
{
    uint id = get_local_id(0);
    uint value = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    switch (id & 3) {
    case 0:
        tile[id] = value;
        break;
    case 1:
        tile[id] = 1;
        atomic_add(&tile[id], value);
        break;
    case 2:
        tile[id] = value + 1;
        atomic_inc(&tile[id]);
        break;
    case 3:
        tile[id] = value + 4;
        atomic_dec(&tile[id]);
        break;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[(id + 1) % get_local_size(0)];
}
