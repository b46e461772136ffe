/* Commands that run too soon, or that look at their inputs too late. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

static cl_context context_of(cl_command_queue queue)
{
    cl_context context = NULL;

    faulty_driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    return context;
}

/* Another queue of the same device, which the application does not see. */
static cl_command_queue queue_beside(cl_command_queue queue)
{
    cl_device_id device = NULL;

    faulty_driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    return faulty_driver.clCreateCommandQueue(context_of(queue), device, 0, NULL);
}

/* A command that is handed to the driver only when its turn has come, while markers keep its place. */
struct late_command {
    struct faulty_command command;
    size_t offset[3];
    size_t global[3];
    size_t local[3];
    cl_event turn;
    cl_event done;
};

static void *run_in_turn(void *argument)
{
    struct late_command *late = argument;

    if (faulty_driver.clWaitForEvents(1, &late->turn) == CL_SUCCESS)
        self.submit(&late->command);
    faulty_driver.clFinish(late->command.queue);
    faulty_driver.clReleaseCommandQueue(late->command.queue);
    faulty_driver.clReleaseEvent(late->turn);
    faulty_driver.clSetUserEventStatus(late->done, CL_COMPLETE);
    faulty_driver.clReleaseEvent(late->done);
    free(late);
    return NULL;
}

static const size_t *keep_range(size_t copy[3], const size_t *range, cl_uint dimensions)
{
    return range ? memcpy(copy, range, dimensions * sizeof *range) : NULL;
}

/* Only a command behind an open user event is late, so that the defect shows every time or never. */
static cl_int submit_late(struct faulty_command *command)
{
    if (command->type != (cl_command_type)self.variant || command->dimensions > 3 || faulty_may_block())
        return self.submit(command);

    cl_event turn = NULL;
    cl_int status =
        faulty_driver.clEnqueueMarkerWithWaitList(command->queue, command->wait_count, command->waits, &turn);
    if (status != CL_SUCCESS)
        return status;

    struct late_command *late = faulty_resize(NULL, sizeof *late);
    *late = (struct late_command){.command = *command, .turn = turn};
    late->done = faulty_driver.clCreateUserEvent(context_of(command->queue), NULL);
    late->command.queue = queue_beside(command->queue);
    late->command.offset = keep_range(late->offset, command->offset, command->dimensions);
    late->command.global = keep_range(late->global, command->global, command->dimensions);
    late->command.local = keep_range(late->local, command->local, command->dimensions);
    late->command.wait_count = 0;
    late->command.waits = NULL;
    late->command.event = NULL;

    struct faulty_command placeholder = *command;
    placeholder.wait_count = 1;
    placeholder.waits = &late->done;
    status = faulty_drop(&placeholder);

    pthread_t thread;
    if (pthread_create(&thread, NULL, run_in_turn, late) != 0)
        faulty_abort("no thread for a late command");
    pthread_detach(thread);
    return status;
}

static _Thread_local struct {
    cl_command_queue queue;
    cl_command_type type;
} previous;

/* As a separate transfer engine does, when nothing tells it that the device still reads the buffer. */
static cl_int let_writes_overtake(struct faulty_command *command)
{
    bool overtakes = command->type == CL_COMMAND_WRITE_BUFFER && command->queue == previous.queue &&
                     (previous.type == CL_COMMAND_NDRANGE_KERNEL || previous.type == CL_COMMAND_COPY_BUFFER);

    previous.queue = command->queue;
    previous.type = command->type;
    if (!overtakes || command->wait_count > 0)
        return self.submit(command);

    struct faulty_command early = *command;
    early.queue = queue_beside(command->queue);
    early.blocking = true;
    early.event = NULL;
    cl_int status = self.submit(&early);
    faulty_driver.clReleaseCommandQueue(early.queue);
    return status == CL_SUCCESS ? faulty_drop(command) : status;
}

static cl_int cut_wait_list(struct faulty_command *command)
{
    if (command->wait_count > self.number)
        command->wait_count = (cl_uint)self.number;
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"arguments-read-late", FAULTY_DEFECT,
     "A launch that is held back takes the arguments that its kernel has when it starts.",
     .variant = CL_COMMAND_NDRANGE_KERNEL, .command = submit_late},
    {"fill-pattern-read-late", FAULTY_DEFECT,
     "A fill that is held back reads its pattern from the application's memory when it starts.",
     .variant = CL_COMMAND_FILL_BUFFER, .command = submit_late},
    {"write-overtakes", FAULTY_DEFECT, "A write does not wait for a launch or a copy before it in its queue.",
     .command = let_writes_overtake},
    {"long-wait-list-cut", FAULTY_DEFECT, "A command waits for only the first N events of its list.",
     .number = 8, .command = cut_wait_list},
};

FAULTY_FAMILY(self, modes)
