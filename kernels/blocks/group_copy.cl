/* Reverses each group and adds `term`, with the work-group's own copies to and from local memory. */

kernel void group_copy(global uint *data, local uint *tile, uint term)
{
    global uint *part = data + get_group_id(0) * get_local_size(0);
    event_t copied = async_work_group_copy(tile, part, get_local_size(0), 0);
    wait_group_events(1, &copied);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    uint kept = tile[get_local_size(0) - 1 - get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[get_local_id(0)] = kept + term;
    barrier(CLK_LOCAL_MEM_FENCE);
    copied = async_work_group_copy(part, tile, get_local_size(0), 0);
    wait_group_events(1, &copied);
}
