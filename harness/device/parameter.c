#include "device/parameter.h"

#include "device/state.h"

#include <string.h>

static bool any_error(cl_int code)
{
    return code != CL_SUCCESS;
}

static bool ask(struct test *test, const struct kernel *kernel, uint32_t index, cl_kernel_arg_info name,
                void *value, size_t size)
{
    return call_make(test, &(struct call){CALL_clGetKernelArgInfo,
                                          .arguments = {OBJECT(kernel), NUMBER(index), NUMBER(name),
                                                        NUMBER(size), BYTES(value, size)},
                                          .is_handled = any_error});
}

struct parameter kernel_parameter(struct test *test, const struct kernel *kernel, uint32_t index)
{
    struct parameter parameter = {0};
    cl_kernel_arg_address_qualifier space = 0;
    if (!ask(test, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, &space, sizeof space) ||
        !ask(test, kernel, index, CL_KERNEL_ARG_TYPE_NAME, parameter.type, sizeof parameter.type - 1))
        return (struct parameter){0};
    bool is_pointer = strchr(parameter.type, '*') != NULL;
    parameter.type[strcspn(parameter.type, "*")] = '\0';
    if (is_pointer && (space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT))
        parameter.space = SPACE_GLOBAL;
    else if (is_pointer && space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        parameter.space = SPACE_LOCAL;
    else if (!is_pointer && space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        parameter.space = SPACE_PRIVATE;
    return parameter;
}
