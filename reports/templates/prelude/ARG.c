#define ARG(kernel, index, value)                                                                            \
    CHECK(clSetKernelArg(kernel, index, sizeof(value), &(__typeof__(value)){value}))
