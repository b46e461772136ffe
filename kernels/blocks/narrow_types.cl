/* Values of less than 32 bits that are kept across barriers, or exchanged through neighbouring bytes. */

/* Gives -(id % 100) - 300 * (id % 100) + id % 2 + 200. */
kernel void kept_scalars(global int *data, uint turns)
{
    int id = data[get_global_id(0)];
    char small = -(id % 100);
    short medium = -300 * (id % 100);
    bool odd = id & 1;
    uchar wraps = 200 - 100 * turns;
    for (uint k = 0; k < turns; k++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        wraps += 100;
        odd = !odd;
    }
    data[get_global_id(0)] = small + medium + (odd != (turns & 1)) + wraps;
}

/* The same, from a struct with padding and a vector of three bytes. */
kernel void kept_struct(global int *data, uint turns)
{
    int id = data[get_global_id(0)];
    struct {
        char small;
        short medium[2];
        uchar3 bytes;
    } kept = {-(id % 100), {0, 0}, (uchar3)(id & 1, 0, 200 - 100 * turns)};
    kept.medium[id & 1] = -300 * (id % 100);
    for (uint k = 0; k < turns; k++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        kept.bytes += (uchar3)(0, 0, 100);
    }
    data[get_global_id(0)] = kept.small + kept.medium[0] + kept.medium[1] + kept.bytes.x + kept.bytes.z;
}

/* Rotates each group's values by `turns`, as a byte and a short, with a loop counter that wraps. */
kernel void exchanged(global int *data, uint turns)
{
    local char bytes[64];
    local short shorts[64];
    uchar id = get_local_id(0);
    uchar next = (id + 1) % get_local_size(0);
    char small = -data[get_global_id(0)];
    short medium = 300 * small;
    for (uchar k = 254; k != (uchar)(254 + turns); k++) {
        bytes[id] = small;
        shorts[id] = medium;
        barrier(CLK_LOCAL_MEM_FENCE);
        small = bytes[next];
        medium = shorts[next];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = small + medium;
}
