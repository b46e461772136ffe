/* Launches that are lost, altered, refused or slow. */
#include "faulty.h"

static struct faulty_family self;
static atomic_ullong launches;

static bool is_every_nth_launch(const struct faulty_command *command)
{
    return faulty_is_launch(command) && ++launches % self.number == 0;
}

static cl_int lose_every_launch(struct faulty_command *command)
{
    return faulty_is_launch(command) ? faulty_drop(command) : self.submit(command);
}

static cl_int lose_some_launches(struct faulty_command *command)
{
    return is_every_nth_launch(command) ? faulty_drop(command) : self.submit(command);
}

static cl_int lose_last_group(struct faulty_command *command)
{
    if (faulty_group_size_of(command) == 0 || !command->global ||
        command->global[0] / command->local[0] < self.number)
        return self.submit(command);

    size_t global[3] = {0};
    struct faulty_command shorter = *command;
    memcpy(global, command->global, command->dimensions * sizeof *global);
    global[0] -= command->local[0];
    shorter.global = global;
    return self.submit(&shorter);
}

static cl_int ignore_offset(struct faulty_command *command)
{
    command->offset = NULL;
    return self.submit(command);
}

static cl_int truncate_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    struct faulty_argument argument = {.size = size};

    if (!value || size != sizeof argument.value)
        return self.next.clSetKernelArg(kernel, index, size, value);
    memcpy(&argument.value, value, size);
    if (!faulty_find(argument.handle))
        argument.value &= UINT32_MAX;
    return self.next.clSetKernelArg(kernel, index, size, &argument.value);
}

static cl_int run_out_for_good(struct faulty_command *command)
{
    return faulty_is_launch(command) && ++launches > self.number ? CL_OUT_OF_RESOURCES : self.submit(command);
}

static cl_int refuse_some_launches(struct faulty_command *command)
{
    return is_every_nth_launch(command) ? CL_OUT_OF_RESOURCES : self.submit(command);
}

/* What the driver says of a launch, which is held back in a queue of its own and then terminated. */
static cl_int validate_launch(const struct faulty_command *launch)
{
    cl_context context = NULL;
    cl_device_id device = NULL;

    faulty_driver.clGetCommandQueueInfo(launch->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    faulty_driver.clGetCommandQueueInfo(launch->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    cl_command_queue queue = faulty_driver.clCreateCommandQueue(context, device, 0, NULL);
    cl_event gate = faulty_driver.clCreateUserEvent(context, NULL);
    cl_int status =
        faulty_driver.clEnqueueNDRangeKernel(queue, launch->kernel, launch->dimensions, launch->offset,
                                             launch->global, launch->local, 1, &gate, NULL);
    faulty_driver.clSetUserEventStatus(gate, CL_OUT_OF_RESOURCES);
    faulty_driver.clReleaseEvent(gate);
    faulty_driver.clReleaseCommandQueue(queue);
    return status;
}

static cl_int fail_first_launches_in_event(struct faulty_command *command)
{
    if (!faulty_is_launch(command) || ++launches > self.number)
        return self.submit(command);
    /* The call itself must refuse an illegal launch. */
    cl_int status = validate_launch(command);
    if (status != CL_SUCCESS)
        return status;
    /* With no event to carry it, the error would be lost, and that is not lawful. */
    return command->event ? faulty_fail_in_event(command, CL_OUT_OF_RESOURCES) : CL_OUT_OF_RESOURCES;
}

static cl_int refuse_large_groups(struct faulty_command *command)
{
    size_t items = faulty_group_size_of(command);

    if (items > self.number && items <= faulty_queue_limit(command->queue, CL_DEVICE_MAX_WORK_GROUP_SIZE))
        return CL_OUT_OF_RESOURCES;
    return self.submit(command);
}

static cl_int dawdle(struct faulty_command *command)
{
    if (faulty_is_launch(command))
        faulty_sleep(self.number * 1000);
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"kernels-never-run", FAULTY_DEFECT, "Every launch succeeds and does nothing.",
     .command = lose_every_launch},
    {"lost-launch", FAULTY_DEFECT, "Every Nth launch succeeds and does nothing.", .number = 2,
     .command = lose_some_launches},
    {"rare-lost-launch", FAULTY_DEFECT, "One launch in N succeeds and does nothing.", .number = 1000,
     .command = lose_some_launches},
    {"lost-work-group", FAULTY_DEFECT, "A launch of N groups or more loses its last.", .number = 2,
     .command = lose_last_group},
    {"global-offset-ignored", FAULTY_DEFECT, "Every launch starts at offset 0.", .command = ignore_offset},
    {"truncated-argument", FAULTY_DEFECT, "A 64-bit argument loses its high half.",
     .hooks.clSetKernelArg = truncate_argument},
    {"launches-run-out", FAULTY_DEFECT,
     "After N launches, a process gets CL_OUT_OF_RESOURCES from all the rest.", .number = 2000,
     .command = run_out_for_good},
    {"refuse-some-launches", FAULTY_LAWFUL, "One launch in N gives CL_OUT_OF_RESOURCES.", .number = 100,
     .command = refuse_some_launches},
    {"error-in-event", FAULTY_LAWFUL,
     "The first N launches of a process fail with CL_OUT_OF_RESOURCES in their event's status alone.",
     .number = 1, .command = fail_first_launches_in_event},
    {"refuse-large-groups", FAULTY_LAWFUL, "A group of more than N work-items gives CL_OUT_OF_RESOURCES.",
     .number = 512, .command = refuse_large_groups},
    {"slow-device", FAULTY_LAWFUL, "Every launch takes N milliseconds longer.", .number = 1,
     .command = dawdle},
};

FAULTY_FAMILY(self, modes)
