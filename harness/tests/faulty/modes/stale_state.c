/* Shortcuts that remember something from an earlier call, and miss one of the ways in which it can change. */
#include "faulty.h"

static struct faulty_family self;

/* Each thread remembers for itself, which keeps these modes free of locks and of races of their own. */
static _Thread_local struct {
    cl_kernel kernel;
    size_t offset[3];
} last_launch;

static _Thread_local struct {
    cl_mem buffer;
    size_t offset;
    size_t size;
    uint8_t bytes[64 * FAULTY_KIB];
} last_read;

static _Thread_local struct {
    cl_mem buffer;
    cl_mem copy;
} constant_bank;

static void forget(struct faulty_object *object, bool created)
{
    if (created)
        return;
    if (object->handle == last_launch.kernel)
        last_launch.kernel = NULL;
    if (object->handle == last_read.buffer)
        last_read.buffer = NULL;
    if (object->handle == constant_bank.buffer)
        constant_bank.buffer = NULL;
}

static cl_int keep_last_offset(struct faulty_command *command)
{
    if (!faulty_is_launch(command) || command->dimensions > 3)
        return self.submit(command);
    if (command->offset) {
        memset(last_launch.offset, 0, sizeof last_launch.offset);
        memcpy(last_launch.offset, command->offset, command->dimensions * sizeof(size_t));
        last_launch.kernel = command->kernel;
    } else if (command->kernel == last_launch.kernel) {
        command->offset = last_launch.offset;
    }
    return self.submit(command);
}

static cl_int skip_unchanged_argument(cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    const struct faulty_object *kernel = faulty_find(handle);
    const struct faulty_argument *old =
        kernel && index < kernel->argument_count ? &kernel->arguments[index] : NULL;

    if (old && value && old->size == size && size > sizeof old->value &&
        memcmp(&old->value, value, sizeof old->value) == 0)
        return CL_SUCCESS;
    return self.next.clSetKernelArg(handle, index, size, value);
}

static bool touches(const struct faulty_command *command, cl_mem buffer)
{
    struct faulty_object *buffers[FAULTY_MAX_BUFFERS];

    for (size_t i = faulty_buffers_of(command, buffers); i > 0; i--)
        if (buffers[i - 1]->handle == buffer)
            return true;
    return false;
}

static cl_int read_from_host_copy(struct faulty_command *command)
{
    size_t size = command->region[0];

    if (command->type != CL_COMMAND_READ_BUFFER || size > sizeof last_read.bytes || !faulty_may_block()) {
        if (touches(command, last_read.buffer))
            last_read.buffer = NULL;
        return self.submit(command);
    }

    command->blocking = true;
    cl_int status = self.submit(command);
    if (status != CL_SUCCESS)
        return status;
    if (last_read.buffer == command->source.buffer && last_read.offset == command->source.origin[0] &&
        last_read.size == size)
        memcpy(command->host, last_read.bytes, size);
    last_read.buffer = command->source.buffer;
    last_read.offset = command->source.origin[0];
    last_read.size = size;
    memcpy(last_read.bytes, command->host, size);
    return status;
}

static bool is_constant(cl_kernel kernel, cl_uint index)
{
    cl_kernel_arg_address_qualifier space = 0;

    faulty_driver.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                                     NULL);
    return space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
}

static void load_constant_bank(cl_command_queue queue, const struct faulty_object *buffer)
{
    cl_context context = NULL;

    faulty_driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    if (constant_bank.copy)
        faulty_driver.clReleaseMemObject(constant_bank.copy);
    constant_bank.buffer = buffer->handle;
    constant_bank.copy = faulty_driver.clCreateBuffer(context, CL_MEM_READ_WRITE, buffer->size, NULL, NULL);
    faulty_driver.clEnqueueCopyBuffer(queue, buffer->handle, constant_bank.copy, 0, 0, buffer->size, 0, NULL,
                                      NULL);
}

/* The bank holds a launch's first constant argument, and is loaded again only for another buffer. */
static cl_int launch_from_constant_bank(struct faulty_command *command)
{
    const struct faulty_object *kernel = faulty_find(command->kernel);

    for (cl_uint i = 0; kernel && command->wait_count == 0 && i < kernel->argument_count; i++) {
        const struct faulty_object *buffer = faulty_buffer_in(&kernel->arguments[i]);
        if (!buffer || !is_constant(command->kernel, i))
            continue;
        if (constant_bank.buffer != buffer->handle)
            load_constant_bank(command->queue, buffer);
        faulty_driver.clSetKernelArg(command->kernel, i, sizeof(cl_mem), &constant_bank.copy);
        cl_int status = self.submit(command);
        faulty_driver.clSetKernelArg(command->kernel, i, sizeof(cl_mem), &buffer->handle);
        return status;
    }
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"global-offset-sticks", FAULTY_DEFECT, "A launch with no offset keeps that of the kernel's last launch.",
     .command = keep_last_offset, .watch = forget},
    {"argument-change-missed", FAULTY_DEFECT,
     "A wide argument is taken to be unchanged when its first eight bytes are.",
     .hooks.clSetKernelArg = skip_unchanged_argument},
    {"read-misses-alias", FAULTY_DEFECT,
     "A repeated read misses what was written in between through a parent or a sub-buffer.",
     .command = read_from_host_copy, .watch = forget},
    {"constant-buffer-stale", FAULTY_DEFECT, "Kernels go on seeing what a constant buffer held at first use.",
     .command = launch_from_constant_bank, .watch = forget, .needs_argument_info = true},
};

FAULTY_FAMILY(self, modes)
