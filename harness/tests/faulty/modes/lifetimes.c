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

static const struct faulty_mode modes[] = {
    {"parent-freed-early", FAULTY_DEFECT,
     "A released buffer loses its data although it still has sub-buffers.",
     .hooks.clReleaseMemObject = free_under_sub_buffers},
};

FAULTY_FAMILY(self, modes)
