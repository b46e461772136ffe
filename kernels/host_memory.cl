/* Adds, so that a launch which runs twice shows as well as one that is lost. */
kernel void add(global uint *data, global const uint *terms, uint more, local uint *scratch)
{
    scratch[0] = terms[get_global_id(0)];
    data[get_global_id(0)] += scratch[0] + more;
}
