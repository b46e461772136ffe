/* Work-group, parameter and local memory limits that are not what the device says. */
#include "faulty.h"

static struct faulty_family self;
static atomic_bool broken;

static cl_int refuse_upper_half_of_groups(struct faulty_command *command)
{
    if (faulty_group_size_of(command) > faulty_queue_limit(command->queue, CL_DEVICE_MAX_WORK_GROUP_SIZE) / 2)
        return CL_INVALID_WORK_GROUP_SIZE;
    return self.submit(command);
}

static cl_int accept_any_group(struct faulty_command *command)
{
    cl_int status = self.submit(command);

    return status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE ? faulty_drop(command)
                                                                                       : status;
}

static bool exceeds_local_memory(const struct faulty_command *command)
{
    return faulty_is_launch(command) &&
           faulty_local_memory_of(command) > faulty_queue_limit(command->queue, CL_DEVICE_LOCAL_MEM_SIZE);
}

static cl_int drop_oversized_launch(struct faulty_command *command)
{
    return exceeds_local_memory(command) ? faulty_drop(command) : self.submit(command);
}

static cl_int break_after_oversized_launch(struct faulty_command *command)
{
    if (exceeds_local_memory(command))
        broken = true;
    return broken && faulty_is_launch(command) ? CL_OUT_OF_RESOURCES : self.submit(command);
}

/* The room that is left for an argument, given those before it. The variant divides the advertised limit. */
static size_t room_for_argument(cl_kernel kernel, cl_uint index)
{
    const struct faulty_object *record = faulty_find(kernel);
    cl_context context = NULL;
    size_t used = 0;

    faulty_driver.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL);
    for (cl_uint i = 0; record && i < index && i < record->argument_count; i++)
        used += record->arguments[i].local ? sizeof(cl_mem) : record->arguments[i].size;

    size_t limit = faulty_context_limit(context, CL_DEVICE_MAX_PARAMETER_SIZE) / (size_t)self.variant;
    return used < limit ? limit - used : 0;
}

static cl_int cut_parameters(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    size_t room = room_for_argument(kernel, index);

    if (!value || size <= room || (size == sizeof(cl_mem) && faulty_find(*(const cl_mem *)value)))
        return self.next.clSetKernelArg(kernel, index, size, value);

    void *cut = memset(faulty_resize(NULL, size), 0, size);
    memcpy(cut, value, room);
    cl_int status = self.next.clSetKernelArg(kernel, index, size, cut);
    free(cut);
    return status;
}

static const struct faulty_mode modes[] = {
    {"group-size-overstated", FAULTY_DEFECT,
     "A group above half the advertised size gives CL_INVALID_WORK_GROUP_SIZE.",
     .command = refuse_upper_half_of_groups},
    {"group-size-not-enforced", FAULTY_DEFECT, "A launch with an illegal group succeeds and does nothing.",
     .command = accept_any_group},
    {"local-memory-not-enforced", FAULTY_DEFECT,
     "A launch with too much local memory succeeds and does nothing.", .command = drop_oversized_launch},
    {"broken-after-oversized-launch", FAULTY_DEFECT,
     "A launch with too much local memory is refused, and so is every later one.",
     .command = break_after_oversized_launch},
    {"parameter-size-overstated", FAULTY_DEFECT,
     "Values past half the advertised parameter size arrive as zeros.", .variant = 2,
     .hooks.clSetKernelArg = cut_parameters},
    {"parameter-size-not-enforced", FAULTY_DEFECT,
     "Values past the advertised parameter size are accepted, and arrive as zeros.", .variant = 1,
     .hooks.clSetKernelArg = cut_parameters},
};

FAULTY_FAMILY(self, modes)
