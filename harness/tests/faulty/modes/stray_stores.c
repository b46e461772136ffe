/* Kernels that store where they were never told to. */
#include "faulty.h"

static struct faulty_family self;

static cl_int clear_last_bytes(struct faulty_command *command)
{
    struct faulty_object *buffers[FAULTY_MAX_BUFFERS];
    const cl_uchar zero = 0;
    cl_int status = self.submit(command);

    if (status != CL_SUCCESS || !faulty_find(command->kernel))
        return status;
    for (size_t i = faulty_buffers_of(command, buffers); i-- > 0;)
        if (buffers[i]->size >= self.number)
            faulty_driver.clEnqueueFillBuffer(command->queue, buffers[i]->handle, &zero, sizeof zero,
                                              buffers[i]->size - 1, 1, 0, NULL, NULL);
    return status;
}

static const struct faulty_mode modes[] = {
    {"stray-store", FAULTY_DEFECT, "A launch clears the last byte of each of its buffers of N bytes or more.",
     .number = 64, .command = clear_last_bytes},
};

FAULTY_FAMILY(self, modes)
