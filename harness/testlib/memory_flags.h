/* The flags of clCreateBuffer, for the kinds that let a case choose them. */
#pragma once

#include "device/test.h"

/* Both are in the same order, so that a choice among the names is an index into the bits. */
#define MEMORY_FLAG_NAMES                                                                                    \
    "CL_MEM_READ_WRITE", "CL_MEM_WRITE_ONLY", "CL_MEM_READ_ONLY", "CL_MEM_USE_HOST_PTR",                     \
        "CL_MEM_ALLOC_HOST_PTR", "CL_MEM_COPY_HOST_PTR", "CL_MEM_HOST_WRITE_ONLY", "CL_MEM_HOST_READ_ONLY",  \
        "CL_MEM_HOST_NO_ACCESS"
#define MEMORY_FLAG_BITS                                                                                     \
    CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR,      \
        CL_MEM_COPY_HOST_PTR, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_NO_ACCESS

enum {
    KERNEL_ACCESS_FLAGS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
    HOST_ACCESS_FLAGS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
    HOST_POINTER_FLAGS = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR,
    HOST_MEMORY_FLAGS = HOST_POINTER_FLAGS | CL_MEM_ALLOC_HOST_PTR
};

/* Whether two of the flags exclude each other. */
bool memory_flags_conflict(cl_mem_flags flags);
/* Skips the test where the device is too old for the flags. */
void memory_flags_require(struct test *test, cl_mem_flags flags);
