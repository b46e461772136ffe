#define ARG(kernel, i, value) OK(clSetKernelArg(kernel, i, sizeof(value), &(__typeof__(value)){value}))
