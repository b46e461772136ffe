#define GROUP_MAX ((size_t)-2)
#define GROUP_PAST_MAX ((size_t)-3)

static inline size_t items_of(const size_t local[3])
{
    return local[0] * local[1] * local[2];
}

/* Replaces GROUP_MAX by what the other dimensions leave of the kernel's maximum. */
static inline void fit_group(cl_kernel kernel, size_t local[3], int must_fit)
{
    size_t most = 1, limits[3] = {max_wg_x, max_wg_y, max_wg_z};
    TRY(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL));
    for (int k = 0; k < 3; k++)
        most /= local[k] && local[k] < GROUP_PAST_MAX ? local[k] : 1;
    if (most == 0 && must_fit && outcome == CL_SUCCESS)
        cannot_run("the kernel cannot have so large a work-group");
    for (int k = 0; k < 3; k++) {
        if (local[k] == GROUP_PAST_MAX)
            local[k] = most + 1;
        if (local[k] == GROUP_MAX)
            most /= local[k] = max_of(1, min_of(most, limits[k]));
    }
}
