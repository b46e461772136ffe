#include "testlib/memory_flags.h"

static bool has_several(cl_mem_flags flags)
{
    return (flags & (flags - 1)) != 0;
}

bool memory_flags_conflict(cl_mem_flags flags)
{
    return has_several(flags & KERNEL_ACCESS_FLAGS) || has_several(flags & HOST_ACCESS_FLAGS) ||
           ((flags & CL_MEM_USE_HOST_PTR) && has_several(flags & HOST_MEMORY_FLAGS));
}

void memory_flags_require(struct test *test, cl_mem_flags flags)
{
    if ((flags & HOST_ACCESS_FLAGS) && test_device(test)->version < 120)
        test_skip(test, "the host-access flags need OpenCL 1.2");
}
