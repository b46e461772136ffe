kernel void number(global uint *to, global uint *unused, uint first, uint step)
{
    to[get_global_id(0)] = first + step * get_global_id(0);
}
