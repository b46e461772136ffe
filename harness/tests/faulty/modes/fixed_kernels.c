/* Defects in kernel arguments and kernel queries that real drivers have had and fixed. */
#include "fixed_notes.h"

static struct faulty_family self;

static bool is_buffer(cl_mem handle)
{
    return faulty_size_of(handle) != 0;
}

static cl_int note_variable(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = self.next.clSetKernelArg(kernel, index, size, value);

    if (status == CL_SUCCESS && faulty_find(kernel)) {
        bool holds_buffer = value && size == sizeof(cl_mem) && is_buffer(*(const cl_mem *)value);
        note_set(kernel, index, holds_buffer ? value : NULL);
    }
    return status;
}

/* After Intel's compute-runtime, which cloned a buffer argument from the pointer that it was set through. */
static cl_kernel reread_variables(cl_kernel source, cl_int *error)
{
    cl_kernel clone = self.next.clCloneKernel(source, error);
    const struct faulty_object *kernel = faulty_find(source);

    for (cl_uint i = 0; clone && kernel && i < kernel->argument_count; i++) {
        const cl_mem *variable = note_get(source, i);
        if (variable)
            faulty_driver.clSetKernelArg(clone, i, sizeof(cl_mem), is_buffer(*variable) ? variable : NULL);
    }
    return clone;
}

/* After PoCL, which took any size that three divides for that of a three-element vector. */
static cl_int refuse_thirds(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = self.next.clSetKernelArg(kernel, index, size, value);

    return status == CL_SUCCESS && value && size % 3 == 0 ? CL_INVALID_ARG_SIZE : status;
}

/* After Intel's compute-runtime, whose cache of SVM arguments kept its entry when NULL was set. */
static cl_int skip_cached_pointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    size_t cached = 2 * (size_t)index;
    size_t nulled = cached + 1;

    if (pointer && note_get(kernel, nulled) && pointer == note_get(kernel, cached))
        return CL_SUCCESS;

    cl_int status = self.next.clSetKernelArgSVMPointer(kernel, index, pointer);
    if (status != CL_SUCCESS || !faulty_find(kernel))
        return status;
    if (pointer)
        note_set(kernel, cached, pointer);
    note_set(kernel, nulled, pointer ? NULL : kernel);
    return status;
}

/* After Rusticl, which counted only the local variables that a kernel declares. */
static cl_int omit_local_arguments(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name,
                                   size_t size, void *value, size_t *size_ret)
{
    cl_int status = self.next.clGetKernelWorkGroupInfo(handle, device, name, size, value, size_ret);
    const struct faulty_object *kernel = faulty_find(handle);
    cl_ulong bytes = 0;

    if (status != CL_SUCCESS || name != CL_KERNEL_LOCAL_MEM_SIZE || !value || !kernel)
        return status;
    memcpy(&bytes, value, sizeof bytes);
    for (cl_uint i = 0; i < kernel->argument_count; i++)
        if (kernel->arguments[i].local && kernel->arguments[i].size <= bytes)
            bytes -= kernel->arguments[i].size;
    return faulty_answer(&bytes, sizeof bytes, size, value, size_ret);
}

static const struct faulty_mode modes[] = {
    {"clone-rereads-buffer-argument", FAULTY_DEFECT,
     "A cloned kernel gets whatever buffer the variable given to clSetKernelArg holds by then, or NULL.",
     .hooks.clSetKernelArg = note_variable, .hooks.clCloneKernel = reread_variables, .watch = notes_watch},
    {"thirds-sized-argument-refused", FAULTY_DEFECT,
     "An argument passed by value gives CL_INVALID_ARG_SIZE if its size is a multiple of three.",
     .hooks.clSetKernelArg = refuse_thirds},
    {"svm-argument-stays-null", FAULTY_DEFECT,
     "An SVM argument that is set to a pointer, to NULL and to the same pointer again stays NULL.",
     .hooks.clSetKernelArgSVMPointer = skip_cached_pointer, .watch = notes_watch},
    {"kernel-local-size-omits-arguments", FAULTY_DEFECT,
     "CL_KERNEL_LOCAL_MEM_SIZE leaves out the local arguments that have been set.",
     .hooks.clGetKernelWorkGroupInfo = omit_local_arguments},
};

FAULTY_FAMILY(self, modes)
