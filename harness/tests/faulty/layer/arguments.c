/* Remembers each kernel's arguments, so that a mode can tell what a launch touches. */
#include "layer.h"

static cl_int set_argument(cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    cl_int status = faulty_driver.clSetKernelArg(handle, index, size, value);
    struct faulty_object *kernel = faulty_find(handle);

    if (status != CL_SUCCESS || !kernel)
        return status;
    if (index >= kernel->argument_count) {
        kernel->arguments = faulty_resize(kernel->arguments, (index + 1) * sizeof *kernel->arguments);
        while (kernel->argument_count <= index)
            kernel->arguments[kernel->argument_count++] = (struct faulty_argument){0};
    }

    struct faulty_argument *argument = &kernel->arguments[index];
    *argument = (struct faulty_argument){.size = size, .local = !value};
    if (value)
        memcpy(&argument->value, value, size < sizeof argument->value ? size : sizeof argument->value);
    return status;
}

static struct faulty_object *find_buffer(cl_mem handle)
{
    struct faulty_object *object = faulty_find(handle);

    return object && object->kind == FAULTY_BUFFER ? object : NULL;
}

struct faulty_object *faulty_buffer_in(const struct faulty_argument *argument)
{
    return argument->size == sizeof(cl_mem) ? find_buffer(argument->handle) : NULL;
}

size_t faulty_buffers_of(const struct faulty_command *command,
                         struct faulty_object *found[FAULTY_MAX_BUFFERS])
{
    const struct faulty_object *kernel = faulty_find(command->kernel);
    size_t count = 0;

    found[count] = find_buffer(command->source.buffer);
    count += found[count] != NULL;
    found[count] = find_buffer(command->target.buffer);
    count += found[count] != NULL;
    for (cl_uint i = 0; kernel && i < kernel->argument_count && count < FAULTY_MAX_BUFFERS; i++) {
        found[count] = faulty_buffer_in(&kernel->arguments[i]);
        count += found[count] != NULL;
    }
    return count;
}

uint64_t faulty_local_memory_of(const struct faulty_command *launch)
{
    cl_device_id device = NULL;
    cl_ulong bytes = 0;

    faulty_driver.clGetCommandQueueInfo(launch->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    faulty_driver.clGetKernelWorkGroupInfo(launch->kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                                           &bytes, NULL);

    /* The driver below may answer too little: PoCL 6 always answers 0. */
    const struct faulty_object *kernel = faulty_find(launch->kernel);
    uint64_t in_arguments = 0;
    for (cl_uint i = 0; kernel && i < kernel->argument_count; i++)
        if (kernel->arguments[i].local &&
            __builtin_add_overflow(in_arguments, kernel->arguments[i].size, &in_arguments))
            return UINT64_MAX;
    return bytes > in_arguments ? bytes : in_arguments;
}

size_t faulty_group_size_of(const struct faulty_command *launch)
{
    size_t items = 1;

    if (!launch->local || launch->dimensions > 3)
        return 0;
    for (cl_uint i = 0; i < launch->dimensions; i++)
        if (__builtin_mul_overflow(items, launch->local[i], &items))
            return SIZE_MAX;
    return items;
}

void faulty_install_arguments(cl_icd_dispatch *table)
{
    table->clSetKernelArg = set_argument;
}
