/* Faults that only sub-devices have. */
#include "faulty.h"

static struct faulty_family self;

static cl_device_id parent_of(cl_device_id device)
{
    cl_device_id parent = NULL;

    faulty_driver.clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id), (void *)&parent,
                                  NULL);
    return parent;
}

static bool is_on_sub_device(cl_command_queue queue)
{
    cl_device_id device = NULL;

    faulty_driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), (void *)&device, NULL);
    return device && parent_of(device);
}

/* The variant is the query. */
static cl_int answer_as_parent(cl_device_id device, cl_device_info name, size_t size, void *value,
                               size_t *size_ret)
{
    if (name == (cl_device_info)self.variant && parent_of(device))
        device = parent_of(device);
    return self.next.clGetDeviceInfo(device, name, size, value, size_ret);
}

static cl_int run_share_of_groups(struct faulty_command *command)
{
    if (!faulty_is_launch(command) || command->dimensions != 1 || !command->global || !command->local ||
        command->global[0] < 2 * command->local[0] || !is_on_sub_device(command->queue))
        return self.submit(command);

    struct faulty_command half = *command;
    const size_t global = command->global[0] / command->local[0] / 2 * command->local[0];
    half.global = &global;
    return self.submit(&half);
}

static cl_int migrate_without_content(cl_command_queue queue, cl_uint count, const cl_mem *buffers,
                                      cl_mem_migration_flags flags, cl_uint wait_count, const cl_event *waits,
                                      cl_event *event)
{
    const cl_int code =
        self.next.clEnqueueMigrateMemObjects(queue, count, buffers, flags, wait_count, waits, event);

    if (code == CL_SUCCESS && flags == 0 && faulty_size_of(buffers[0]) && is_on_sub_device(queue))
        faulty_scribble(queue, buffers[0], 0, faulty_size_of(buffers[0]));
    return code;
}

static const struct faulty_mode modes[] = {
    {"sub-device-has-all-units", FAULTY_DEFECT, "A sub-device reports its parent's compute units.",
     .variant = CL_DEVICE_MAX_COMPUTE_UNITS, .hooks.clGetDeviceInfo = answer_as_parent},
    {"sub-device-count-stuck", FAULTY_DEFECT, "A sub-device reports its parent's reference count.",
     .variant = CL_DEVICE_REFERENCE_COUNT, .hooks.clGetDeviceInfo = answer_as_parent},
    {"sub-device-runs-its-share", FAULTY_DEFECT, "A sub-device runs half of a launch's work-groups.",
     .command = run_share_of_groups},
    {"sub-device-migration-lost", FAULTY_DEFECT, "A buffer that migrates to a sub-device loses its content.",
     .hooks.clEnqueueMigrateMemObjects = migrate_without_content},
};

FAULTY_FAMILY(self, modes)
