/* The scan of a work-group by the built-in functions of OpenCL C 2.0, for pairs.cl.
 * Shape: the exclusive scan, the inclusive scan and the reduction, one after the other.
 * Options: those of element.cl, for add, min or max of a 32- or 64-bit scalar, without segments. */

#if defined ADD
#define WORK_GROUP(function) work_group_##function##_add
#elif defined MIN
#define WORK_GROUP(function) work_group_##function##_min
#elif defined MAX
#define WORK_GROUP(function) work_group_##function##_max
#endif

uint place(void)
{
    return get_local_id(0);
}

sum group_scan(sum own, local sum *scratch, sum *before, sum *through)
{
    *before = WORK_GROUP(scan_exclusive)(own);
    *through = WORK_GROUP(scan_inclusive)(own);
    return WORK_GROUP(reduce)(own);
}
