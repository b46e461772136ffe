/* Objects that are destroyed while another object still needs them. */
#include "faulty.h"

static struct faulty_family self;

static void reuse_storage(cl_mem buffer, size_t size)
{
    cl_context context = NULL;
    cl_device_id devices[16] = {0};

    faulty_driver.clGetMemObjectInfo(buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    faulty_driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    cl_command_queue queue = faulty_driver.clCreateCommandQueue(context, devices[0], 0, NULL);
    faulty_scribble(queue, buffer, 0, size);
    faulty_driver.clFinish(queue);
    faulty_driver.clReleaseCommandQueue(queue);
}

/* Each sub-buffer counts as a reference in its parent's record. */
static cl_int free_under_sub_buffers(cl_mem handle)
{
    const struct faulty_object *buffer = faulty_find(handle);

    if (buffer && buffer->kind == FAULTY_BUFFER && buffer->references > 1 && faulty_may_block())
        reuse_storage(handle, buffer->size);
    return self.next.clReleaseMemObject(handle);
}

static void free_at_last_release(struct faulty_object *object, bool created)
{
    if (!created && object->kind == FAULTY_BUFFER && !object->parent)
        reuse_storage(object->handle, object->size);
}

static cl_int need_program(struct faulty_command *command)
{
    cl_program program = NULL;

    if (faulty_is_launch(command))
        faulty_driver.clGetKernelInfo(command->kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    return program && !faulty_find(program) ? CL_INVALID_PROGRAM_EXECUTABLE : self.submit(command);
}

static cl_int need_context(struct faulty_command *command)
{
    cl_context context = NULL;

    faulty_driver.clGetCommandQueueInfo(command->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    return context && !faulty_find(context) ? CL_INVALID_CONTEXT : self.submit(command);
}

static cl_int ignore_retain(cl_kernel kernel)
{
    return kernel ? CL_SUCCESS : CL_INVALID_KERNEL;
}

static cl_int release_if_known(cl_kernel kernel)
{
    return faulty_find(kernel) ? self.next.clReleaseKernel(kernel) : CL_INVALID_KERNEL;
}

static const struct faulty_mode modes[] = {
    {"parent-freed-early", FAULTY_DEFECT,
     "A released buffer loses its data although it still has sub-buffers.",
     .hooks.clReleaseMemObject = free_under_sub_buffers},
    {"queued-buffer-freed", FAULTY_DEFECT,
     "A released buffer loses its data although commands still need it.", .includes = "idle-until-flush",
     .watch = free_at_last_release},
    {"kernel-dies-with-program", FAULTY_DEFECT, "A kernel cannot be launched once its program is released.",
     .command = need_program},
    {"queue-dies-with-context", FAULTY_DEFECT, "A queue takes no commands once its context is released.",
     .command = need_context},
    {"kernel-retain-ignored", FAULTY_DEFECT, "clRetainKernel adds no reference.",
     .hooks.clRetainKernel = ignore_retain, .hooks.clReleaseKernel = release_if_known},
};

FAULTY_FAMILY(self, modes)
