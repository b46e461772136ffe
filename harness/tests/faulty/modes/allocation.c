/* clCreateBuffer with the wrong idea of its size or its flags. */
#include "faulty.h"

static struct faulty_family self;

static const cl_mem_flags host_pointer_flags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;

static size_t max_alloc(cl_context context)
{
    return faulty_context_limit(context, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
}

static cl_mem serve_a_fraction(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    if (size > max_alloc(context) / self.number && size <= max_alloc(context))
        return faulty_refuse(error, self.variant);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem serve_up_to_a_size(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                 cl_int *error)
{
    if (size > self.number * FAULTY_MIB && size <= max_alloc(context))
        return faulty_refuse(error, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem accept_any_size(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    if (size > max_alloc(context))
        return self.next.clCreateBuffer(context, flags & ~host_pointer_flags, max_alloc(context), NULL,
                                        error);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem accept_size_zero(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    if (size == 0)
        return self.next.clCreateBuffer(context, flags & ~host_pointer_flags, 1, NULL, error);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem cut_size(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    return self.next.clCreateBuffer(context, flags, size & (((size_t)1 << self.variant) - 1), host, error);
}

static cl_mem skip_the_copy(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    if (host && (flags & host_pointer_flags) == CL_MEM_COPY_HOST_PTR)
        return self.next.clCreateBuffer(context, flags & ~host_pointer_flags, size, NULL, error);
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem copy_in_place_of_use(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                   cl_int *error)
{
    if ((flags & (host_pointer_flags | CL_MEM_ALLOC_HOST_PTR)) == CL_MEM_USE_HOST_PTR)
        flags ^= host_pointer_flags;
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem forget_host_access(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                 cl_int *error)
{
    cl_mem_flags access = flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS);

    if (__builtin_popcountll(access) == 1)
        flags &= ~access;
    return self.next.clCreateBuffer(context, flags, size, host, error);
}

static cl_mem overlook_error(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    cl_int status = CL_SUCCESS;
    cl_mem buffer = self.next.clCreateBuffer(context, flags, size, host, &status);

    if (status == self.variant)
        buffer = self.next.clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &status);
    if (error)
        *error = status;
    return buffer;
}

static const struct faulty_mode modes[] = {
    {"max-alloc-overstated", FAULTY_DEFECT,
     "Only one Nth of the largest allocation is served; more gives a size error.", .number = 8,
     .variant = CL_INVALID_BUFFER_SIZE, .hooks.clCreateBuffer = serve_a_fraction},
    {"max-alloc-unavailable", FAULTY_LAWFUL,
     "Only one Nth of the largest allocation is served; more gives a resource error.", .number = 8,
     .variant = CL_MEM_OBJECT_ALLOCATION_FAILURE, .hooks.clCreateBuffer = serve_a_fraction},
    {"refuse-large-buffers", FAULTY_LAWFUL, "A buffer above N MiB gives a resource error.", .number = 256,
     .hooks.clCreateBuffer = serve_up_to_a_size},
    {"max-alloc-not-enforced", FAULTY_DEFECT, "A buffer of any size above the limit is created.",
     .hooks.clCreateBuffer = accept_any_size},
    {"size-zero-accepted", FAULTY_DEFECT, "A buffer of size 0 is created.",
     .hooks.clCreateBuffer = accept_size_zero},
    {"size-cut-to-31-bits", FAULTY_DEFECT, "Only the low 31 bits of a buffer's size count.", .variant = 31,
     .hooks.clCreateBuffer = cut_size},
    {"size-cut-to-32-bits", FAULTY_DEFECT, "Only the low 32 bits of a buffer's size count.", .variant = 32,
     .hooks.clCreateBuffer = cut_size},
    {"copy-host-ptr-ignored", FAULTY_DEFECT, "CL_MEM_COPY_HOST_PTR copies nothing.",
     .hooks.clCreateBuffer = skip_the_copy},
    {"use-host-ptr-maps-elsewhere", FAULTY_DEFECT, "CL_MEM_USE_HOST_PTR takes a copy, and maps that.",
     .hooks.clCreateBuffer = copy_in_place_of_use},
    {"host-access-not-enforced", FAULTY_DEFECT, "The CL_MEM_HOST_ flags forbid nothing.",
     .hooks.clCreateBuffer = forget_host_access},
    {"bad-flags-accepted", FAULTY_DEFECT, "A buffer is created from unknown or conflicting flags.",
     .variant = CL_INVALID_VALUE, .hooks.clCreateBuffer = overlook_error},
    {"bad-host-ptr-accepted", FAULTY_DEFECT, "A buffer is created although pointer and flags disagree.",
     .variant = CL_INVALID_HOST_PTR, .hooks.clCreateBuffer = overlook_error},
};

FAULTY_FAMILY(self, modes)
