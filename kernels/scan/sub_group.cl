/* The scan of a work-group by the sub-group built-ins, for pairs.cl.
 * Shape: both scans and the reduction of each sub-group, whose totals then meet in local memory.
 * Options: those of element.cl, for add, min or max of a 32- or 64-bit scalar, without segments.
 * `scratch` holds one sum for each work-item. */

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#if defined ADD
#define SUB_GROUP(function) sub_group_##function##_add
#elif defined MIN
#define SUB_GROUP(function) sub_group_##function##_min
#elif defined MAX
#define SUB_GROUP(function) sub_group_##function##_max
#endif

/* Which work-items make up a sub-group is the driver's choice, but all except the last are of one size. */
uint place(void)
{
    return get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id();
}

sum group_scan(sum own, local sum *scratch, sum *before, sum *through)
{
    *before = SUB_GROUP(scan_exclusive)(own);
    *through = SUB_GROUP(scan_inclusive)(own);
    sum part = SUB_GROUP(reduce)(own);
    if (get_sub_group_local_id() == 0)
        scratch[get_sub_group_id()] = part;
    barrier(CLK_LOCAL_MEM_FENCE);

    sum total = empty_sum();
    for (uint other = 0; other < get_num_sub_groups(); other++) {
        if (other == get_sub_group_id()) {
            *before = join(total, *before);
            *through = join(total, *through);
        }
        total = join(total, scratch[other]);
    }
    return total;
}
