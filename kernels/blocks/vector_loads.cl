/* Copies elements 1 to 33 as one vector of each width, none of them at a multiple of its own size. */

kernel void move_vectors(global uint *to, const global uint *from)
{
    vstore2(vload2(0, from + 1), 0, to + 1);
    vstore4(vload4(0, from + 3), 0, to + 3);
    vstore8(vload8(0, from + 7), 0, to + 7);
    vstore16(vload16(0, from + 15), 0, to + 15);
    vstore3(vload3(10, from + 1), 10, to + 1);
}
