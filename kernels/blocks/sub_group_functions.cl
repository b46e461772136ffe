/* The sub-group functions, in one work-group of up to 256. The driver chooses the sub-groups, so each kernel
 * works out what it should get, and gives each work-item a word with a bit for each thing that was wrong. */
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define ID ((uint)get_local_linear_id())
#define ITEMS ((uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)))
#define LANE get_sub_group_local_id()
#define LANES get_sub_group_size()

kernel void queries(global uint *wrong)
{
    local uint sub_group_of[256];
    local uint lane_of[256];
    sub_group_of[ID] = get_sub_group_id();
    lane_of[ID] = LANE;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint members = 0, with_my_lane = 0, last_sub_group = 0;
    for (uint k = 0; k < ITEMS; k++) {
        members += sub_group_of[k] == get_sub_group_id();
        with_my_lane += sub_group_of[k] == get_sub_group_id() && lane_of[k] == LANE;
        last_sub_group = max(last_sub_group, sub_group_of[k]);
    }
    wrong[ID] = (LANES != members) | (with_my_lane != 1) << 1 | (LANE >= members) << 2 |
                (get_num_sub_groups() != last_sub_group + 1) << 3 |
                (members > get_max_sub_group_size()) << 4 |
                (get_enqueued_num_sub_groups() != get_num_sub_groups()) << 5;
}

/* Values differ between sub-groups, so that one which leaks into another shows. */
uint try_collectives(void)
{
    uint base = 1000 * (get_sub_group_id() + 1);
    uint value = base + LANE;
    return (sub_group_reduce_add(value) != base * LANES + LANES * (LANES - 1) / 2) |
           (sub_group_reduce_min(value) != base) << 1 |
           (sub_group_scan_exclusive_add(value) != base * LANE + LANE * (LANE - 1) / 2) << 2 |
           (sub_group_scan_inclusive_max(value) != value) << 3 |
           (sub_group_broadcast(value, LANES - 1) != base + LANES - 1) << 4;
}

kernel void collectives(global uint *wrong)
{
    wrong[ID] = try_collectives();
}

/* Any predicate but 0 is true, whatever its bits. */
kernel void votes(global uint *wrong)
{
    wrong[ID] = (sub_group_all(1 << LANE % 8) == 0) | (sub_group_all(LANE != LANES - 1) != 0) << 1 |
                (sub_group_any(LANE == LANES - 1 ? -256 : 0) == 0) << 2 |
                (sub_group_any(LANE >= LANES) != 0) << 3;
}

/* Only the work-items of one sub-group need agree on a branch. */
kernel void in_some_sub_groups(global uint *wrong)
{
    uint bits = 0;
    if (get_sub_group_id() % 2 == 0)
        bits = try_collectives();
    wrong[ID] = bits;
}

/* Rotates each sub-group through local memory, by one more than its id % 3. */
kernel void exchange(global uint *wrong)
{
    local uint tile[512];
    local uint *mine = tile + get_sub_group_id() * get_max_sub_group_size();
    uint turns = 1 + get_sub_group_id() % 3;
    uint value = LANE;
    for (uint k = 0; k < turns; k++) {
        mine[LANE] = value;
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        value = mine[(LANE + 1) % LANES];
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    }
    wrong[ID] = value != (LANE + turns) % LANES;
}
