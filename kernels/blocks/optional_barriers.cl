/* Private values that live across a barrier which only one path has. `choice[0]` picks the path for the whole
 * group, and each work-item writes its id + 7. */

kernel void array_in_branch(global uint *data, global const uint *choice, uint four)
{
    union words {
        uint as_unsigned[4];
        int as_signed[4];
    };
    uint id = get_local_id(0);
    union words first = {{9, 5, 256, 1000}};
    union words second = first;
    if (choice[0] & 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id > 2 && (int)first.as_unsigned[four & 3] > 0)
            second.as_unsigned[get_num_groups(0) & 3] -= 4 - four;
    }
    data[id] = data[id] * 31 + id + 2 + second.as_unsigned[first.as_unsigned[1] & 3];
}

kernel void array_in_case(global uint *data, global const uint *choice, uint four)
{
    uint id = get_local_id(0);
    uint values[4] = {3, 1000, 2000, 0};
    switch ((ulong)(choice[0] & 3)) {
    case 2:
        barrier(CLK_LOCAL_MEM_FENCE);
        values[id & 3] += 4 - four;
    case 1:
        data[id] = values[0] + id + values[four & 3] + 1;
    }
}

kernel void value_in_case(global uint *data, global const uint *choice, uint four)
{
    local uint tile[64];
    uint id = get_local_id(0);
    float value = (int)id;
    tile[id] = choice[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    switch ((ulong)(tile[four % get_local_size(0)] & 3)) {
    case 1:
        break;
    case 2:
        barrier(CLK_LOCAL_MEM_FENCE);
        break;
    case 3:
        value = (uint)get_group_id(1) * 127.5f;
    }
    data[id] = (uint)value + 7;
}
