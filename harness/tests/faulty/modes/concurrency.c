/* Faults that need a second host thread or a second device. */
#include "faulty.h"

static struct faulty_family self;

/* One slot stages the launches of all threads, with no lock. The pause makes the race show on one core too.
 */
static cl_int launch_through_shared_slot(struct faulty_command *command)
{
    static _Atomic(const struct faulty_command *) slot;

    if (!faulty_is_launch(command))
        return self.submit(command);
    slot = command;
    faulty_sleep(200);
    return slot == command ? self.submit(command) : faulty_drop(command);
}

static bool is_on_first_device(cl_command_queue queue)
{
    cl_device_id devices[64] = {NULL};
    cl_device_id device = NULL;
    cl_context context = NULL;

    faulty_driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    faulty_driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    faulty_driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    return device == devices[0];
}

static cl_int lose_other_devices_results(struct faulty_command *command)
{
    return faulty_is_launch(command) && !is_on_first_device(command->queue) ? faulty_drop(command)
                                                                            : self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"not-thread-safe", FAULTY_DEFECT, "Of two launches from different threads at once, one is lost.",
     .command = launch_through_shared_slot},
    {"second-device-stale", FAULTY_DEFECT,
     "What kernels write on any but a context's first device never reaches the buffer.",
     .command = lose_other_devices_results},
};

FAULTY_FAMILY(self, modes)
