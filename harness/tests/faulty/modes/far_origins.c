/* Sub-buffers that start far into their parent. */
#include "faulty.h"

static struct faulty_family self;

static cl_mem cut_origin(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *info,
                         cl_int *error)
{
    cl_buffer_region region = info ? *(const cl_buffer_region *)info : (cl_buffer_region){0};

    if (region.origin < faulty_size_of(parent) && self.number < 64)
        region.origin &= ((uint64_t)1 << self.number) - 1;
    return self.next.clCreateSubBuffer(parent, flags, type, info ? &region : NULL, error);
}

static const struct faulty_mode modes[] = {
    {"sub-buffer-origin-cut", FAULTY_DEFECT, "Only the low N bits of a sub-buffer's origin count.",
     .number = 20, .hooks.clCreateSubBuffer = cut_origin},
};

FAULTY_FAMILY(self, modes)
