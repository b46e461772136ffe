/* The work-item functions, for a dimension that no range has. CONSTANT makes it known to the compiler. */
kernel void ask(global uint *told, uint variable)
{
#ifdef CONSTANT
    const uint dimension = CONSTANT;
#else
    const uint dimension = variable;
#endif
    told[0] = get_global_size(dimension);
    told[1] = get_local_size(dimension);
    told[2] = get_num_groups(dimension);
    told[3] = get_global_id(dimension);
    told[4] = get_local_id(dimension);
    told[5] = get_group_id(dimension);
    told[6] = get_global_offset(dimension);
}
