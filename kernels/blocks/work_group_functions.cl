/* The work-group functions, in groups of any shape. Each work-item writes the words of `data` at its linear
 * id. */

#define ID ((uint)get_local_linear_id())

/* Gives ID * (ID + 1) / 2 + 1000 * (the group's size - 1). */
kernel void scan_and_reduce(global uint *data)
{
    data[ID] = work_group_scan_inclusive_add(ID) + 1000 * work_group_reduce_max(ID);
}

/* Gives the last ID + 1000 * (the first of the last row), for a group of up to three dimensions. */
kernel void broadcast(global uint *data)
{
    size_t x = get_local_size(0) - 1, y = get_local_size(1) - 1, z = get_local_size(2) - 1;
    uint last, first;
    if (get_work_dim() == 1) {
        last = work_group_broadcast(ID, x);
        first = work_group_broadcast(ID, 0);
    } else if (get_work_dim() == 2) {
        last = work_group_broadcast(ID, x, y);
        first = work_group_broadcast(ID, 0, y);
    } else {
        last = work_group_broadcast(ID, x, y, z);
        first = work_group_broadcast(ID, 0, y, z);
    }
    data[ID] = last + 1000 * first;
}

/* Any predicate but 0 is true, whatever its bits. Gives 0x15. */
kernel void votes(global uint *data)
{
    data[ID] = (work_group_all(1 << ID % 8) != 0) | (work_group_all(ID != 1) != 0) << 1 |
               (work_group_any(ID == 1 ? -256 : 0) != 0) << 2 | (work_group_any(ID > 9999) != 0) << 3 |
               (work_group_all(-1) != 0) << 4;
}

/* Each work-item counts down from its ID, and the loop runs until the last is done. Gives the group's size
 * - 1. */
kernel void as_loop_condition(global uint *data)
{
    uint left = ID;
    uint turns = 0;
    while (turns < 100 && work_group_any(left > 0)) {
        left -= left > 0;
        turns++;
    }
    data[ID] = turns;
}

/* An exclusive scan gives its first work-item the identity. */
kernel void identities(global int *data)
{
    int least = work_group_scan_exclusive_min((int)ID);
    int most = work_group_scan_exclusive_max((int)ID);
    uint unsigned_least = work_group_scan_exclusive_min(ID);
    float real_least = work_group_scan_exclusive_min((float)ID);
    float real_most = work_group_scan_exclusive_max((float)ID);
    if (ID == 0) {
        data[0] = least;
        data[1] = most;
        data[2] = unsigned_least;
        data[3] = as_int(real_least);
        data[4] = as_int(real_most);
    }
}
