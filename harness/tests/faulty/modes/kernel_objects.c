/* Faults in creating, cloning and describing kernel objects. */
#include "faulty.h"

static struct faulty_family self;

static cl_int repeat_first_kernel(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count)
{
    cl_uint made = 0;
    const cl_int code = self.next.clCreateKernelsInProgram(program, room, kernels, &made);

    if (code != CL_SUCCESS)
        return code;
    if (kernels && made > 2) {
        faulty_driver.clReleaseKernel(kernels[made - 1]);
        kernels[made - 1] = faulty_driver.clCloneKernel(kernels[0], NULL);
    }
    if (count)
        *count = made;
    return code;
}

static cl_kernel alias_kernel(cl_kernel kernel, cl_int *error)
{
    const cl_int code = self.next.clRetainKernel(kernel);

    if (error)
        *error = code;
    return code == CL_SUCCESS ? kernel : NULL;
}

static cl_int forget_restrict(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size,
                              void *value, size_t *size_ret)
{
    const cl_int code = self.next.clGetKernelArgInfo(kernel, index, name, size, value, size_ret);

    if (code == CL_SUCCESS && value && name == CL_KERNEL_ARG_TYPE_QUALIFIER)
        *(cl_kernel_arg_type_qualifier *)value &= ~(cl_kernel_arg_type_qualifier)CL_KERNEL_ARG_TYPE_RESTRICT;
    return code;
}

static const struct faulty_mode modes[] = {
    {"last-kernel-is-first", FAULTY_DEFECT,
     "Of three kernels or more, clCreateKernelsInProgram gives the first in place of the last.",
     .hooks.clCreateKernelsInProgram = repeat_first_kernel},
    {"clone-is-alias", FAULTY_DEFECT, "A kernel's clone is the kernel itself.",
     .hooks.clCloneKernel = alias_kernel},
    {"restrict-not-reported", FAULTY_DEFECT, "No parameter is said to be restrict.",
     .hooks.clGetKernelArgInfo = forget_restrict},
};

FAULTY_FAMILY(self, modes)
