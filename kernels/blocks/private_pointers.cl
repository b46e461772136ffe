/* Pointers that choose between private variables at run time, so that those stay in memory. A compiler that
 * gives one stack slot to two variables which are both alive mixes them up. */

static uint pass_through(uint value, uint which)
{
    uint left = get_local_id(0);
    uint right = 7;
    *(which ? &left : &right) += 1;
    return value;
}

/* With `three` = 3, `one` = 1 and buffers of zeros, work-item 0 gives 41, and work-item n gives 40 + 31n. */
kernel void beside_helper(global uint *data, global const uint *zeros, uint three, uint one)
{
    uint id = get_local_id(0);
    uint group = get_group_id(0);
    uint item = group * (uint)get_local_size(0) + id;
    uint total = zeros[item];
    uint left = id;
    uint right = 7;
    uint choices[4] = {1, id, 3, 4};
    *(id ? &left : &right) += 1;
    right += pass_through(1, three);
    if (group)
        data[item] = data[item] * 31 + 1;
    total += pass_through(max(one, left), three);
    *(choices[three & 3] & 3 ? &left : &right) += 1;
    data[item] = data[item] * 31 + total;
    data[item] = data[item] * 31 + right;
}

/* The variables of an inner block die while those of the outer one live. Gives 1000 * id + 8 + id % 2. */
kernel void in_blocks(global uint *data, uint three)
{
    uint id = get_local_id(0);
    uint left = id;
    uint right = 2;
    for (uint k = 0; k < three; k++) {
        uint odd = 1;
        uint even = 1;
        *(k & 1 ? &odd : &even) = 2;
        *(k < three ? &right : &left) += odd * even;
    }
    {
        uint pair[2] = {0, 1};
        *(three ? &right : &left) += pair[id & 1];
    }
    data[id] = 1000 * left + right;
}

/* The pointer itself is kept across a barrier. Gives the same. */
kernel void across_barrier(global uint *data, uint three)
{
    uint id = get_local_id(0);
    uint odd = 0;
    uint even = 0;
    uint *chosen = id & 1 ? &odd : &even;
    barrier(CLK_LOCAL_MEM_FENCE);
    *chosen += three;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[id] = 1000 * id + 3 * odd + (even ? 8 : 0);
}
