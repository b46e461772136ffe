/* Wrong answers about objects, and answers that are handed over wrongly. */
#include "faulty.h"

static struct faulty_family self;

static cl_int fill_short_buffer(cl_mem memory, cl_mem_info name, size_t size, void *value, size_t *size_ret)
{
    const cl_int status = self.next.clGetMemObjectInfo(memory, name, size, value, size_ret);

    return status == CL_INVALID_VALUE && name == CL_MEM_FLAGS ? CL_SUCCESS : status;
}

static cl_int overrun_name(cl_kernel kernel, cl_kernel_info name, size_t size, void *value, size_t *size_ret)
{
    const cl_int status = self.next.clGetKernelInfo(kernel, name, size, value, size_ret);

    if (status == CL_SUCCESS && value && name == CL_KERNEL_FUNCTION_NAME)
        ((char *)value)[strlen(value) + 1] = 0;
    return status;
}

static cl_int leave_nul_uncounted(cl_kernel kernel, cl_kernel_info name, size_t size, void *value,
                                  size_t *size_ret)
{
    const cl_int status = self.next.clGetKernelInfo(kernel, name, size, value, size_ret);

    if (status == CL_SUCCESS && size_ret && name == CL_KERNEL_FUNCTION_NAME)
        --*size_ret;
    return status;
}

static cl_int narrow_offset(cl_mem memory, cl_mem_info name, size_t size, void *value, size_t *size_ret)
{
    size_t offset = 0;

    if (name != CL_MEM_OFFSET)
        return self.next.clGetMemObjectInfo(memory, name, size, value, size_ret);
    self.next.clGetMemObjectInfo(memory, name, sizeof offset, &offset, NULL);
    return faulty_answer(&(cl_uint){(cl_uint)offset}, sizeof(cl_uint), size, value, size_ret);
}

static cl_int give_depth_one(cl_mem image, cl_image_info name, size_t size, void *value, size_t *size_ret)
{
    const cl_int status = self.next.clGetImageInfo(image, name, size, value, size_ret);

    if (status == CL_SUCCESS && value && name == CL_IMAGE_DEPTH && *(size_t *)value == 0)
        *(size_t *)value = 1;
    return status;
}

static cl_int call_fill_a_write(cl_event event, cl_event_info name, size_t size, void *value,
                                size_t *size_ret)
{
    const cl_int status = self.next.clGetEventInfo(event, name, size, value, size_ret);

    if (status == CL_SUCCESS && value && name == CL_EVENT_COMMAND_TYPE &&
        *(cl_command_type *)value == CL_COMMAND_FILL_BUFFER)
        *(cl_command_type *)value = CL_COMMAND_WRITE_BUFFER;
    return status;
}

static void contradict_pipes(void)
{
    faulty_report(CL_DEVICE_MAX_PIPE_ARGS, 16);
}

static const struct faulty_mode modes[] = {
    {"query-short-buffer-accepted", FAULTY_DEFECT, "CL_MEM_FLAGS may be asked for into too small a buffer.",
     .hooks.clGetMemObjectInfo = fill_short_buffer},
    {"query-overruns", FAULTY_DEFECT, "A kernel's name is followed by one byte too many.",
     .hooks.clGetKernelInfo = overrun_name},
    {"query-nul-uncounted", FAULTY_DEFECT, "The size of a kernel's name leaves out the final NUL.",
     .hooks.clGetKernelInfo = leave_nul_uncounted},
    {"query-too-narrow", FAULTY_DEFECT, "CL_MEM_OFFSET has 32 bits.",
     .hooks.clGetMemObjectInfo = narrow_offset},
    {"flat-image-has-depth", FAULTY_DEFECT, "An image of fewer than three dimensions has a depth of 1.",
     .hooks.clGetImageInfo = give_depth_one},
    {"fill-called-a-write", FAULTY_DEFECT, "A fill's event has the type of a write.",
     .hooks.clGetEventInfo = call_fill_a_write},
    {"pipe-limits-without-pipes", FAULTY_DEFECT, "A device without pipes has a limit on pipe arguments.",
     .install = contradict_pipes},
};

FAULTY_FAMILY(self, modes)
