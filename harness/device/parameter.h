/* What a driver says of a kernel's parameters. */
#pragma once

#include "device/kernel.h"

enum address_space {
    SPACE_UNKNOWN,
    SPACE_GLOBAL, /* or constant */
    SPACE_LOCAL,
    SPACE_PRIVATE,
    SPACE_OPAQUE /* an image or a sampler */
};

struct parameter {
    enum address_space space;
    bool read_only; /* a pointer to const, or into constant memory */
    char type[64];  /* "uint", "float4", or any other name, without `*`; "" where unknown */
};

/* clGetKernelArgInfo, for a kernel built with -cl-kernel-arg-info on OpenCL 1.2 or later. No driver has to
 * answer, so a failure is not observed: what it does not tell stays unknown. */
struct parameter kernel_parameter(struct test *test, const struct kernel *kernel, uint32_t index);
