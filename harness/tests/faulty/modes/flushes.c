/* Queues that start nothing before they are flushed. Their commands wait for a hidden user event. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

struct gate {
    struct gate *next;
    cl_command_queue queue;
    cl_event event;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct gate *gates;
/* While a thread waits, what others enqueue is not held, since it may come to stand before that wait. */
static atomic_int waiting_threads;

static struct gate **link_to(cl_command_queue queue)
{
    struct gate **link = &gates;

    while (*link && (*link)->queue != queue)
        link = &(*link)->next;
    return link;
}

/* With a reference for the caller, or NULL. */
static cl_event gate_of(cl_command_queue queue, cl_context context)
{
    pthread_mutex_lock(&lock);
    struct gate **link = link_to(queue);
    cl_event event = *link             ? (*link)->event
                     : waiting_threads ? NULL
                                       : faulty_driver.clCreateUserEvent(context, NULL);
    if (event && !*link) {
        *link = faulty_resize(NULL, sizeof **link);
        **link = (struct gate){NULL, queue, event};
    }
    if (event)
        faulty_driver.clRetainEvent(event);
    pthread_mutex_unlock(&lock);
    return event;
}

static void open_gate(cl_command_queue queue)
{
    pthread_mutex_lock(&lock);
    struct gate **link = link_to(queue);
    struct gate *gate = *link;
    if (gate)
        *link = gate->next;
    pthread_mutex_unlock(&lock);
    if (!gate)
        return;
    faulty_driver.clSetUserEventStatus(gate->event, CL_COMPLETE);
    faulty_driver.clReleaseEvent(gate->event);
    free(gate);
}

static void begin_wait(cl_command_queue queue, cl_bool blocks)
{
    waiting_threads++;
    if (blocks)
        open_gate(queue);
}

static cl_int end_wait(cl_int status)
{
    waiting_threads--;
    return status;
}

/* A marker or a barrier would mean something else with a wait list. */
static cl_int hold(struct faulty_command *command)
{
    cl_context context = NULL;

    if (command->blocking) {
        begin_wait(command->queue, CL_TRUE);
        return end_wait(self.submit(command));
    }
    const bool is_held =
        command->type != CL_COMMAND_MARKER && command->type != CL_COMMAND_BARRIER &&
        !command->waits == !command->wait_count &&
        faulty_driver.clGetCommandQueueInfo(command->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context,
                                            NULL) == CL_SUCCESS;
    cl_event gate = is_held ? gate_of(command->queue, context) : NULL;
    if (!gate)
        return self.submit(command);
    cl_event *waits = faulty_resize(NULL, (command->wait_count + 1) * sizeof(cl_event));
    for (cl_uint i = 0; i < command->wait_count; i++)
        waits[i] = command->waits[i];
    waits[command->wait_count++] = gate;
    command->waits = waits;
    const cl_int status = self.submit(command);
    faulty_driver.clReleaseEvent(gate);
    free(waits);
    return status;
}

static cl_int flush(cl_command_queue queue)
{
    open_gate(queue);
    return self.next.clFlush(queue);
}

static cl_int finish(cl_command_queue queue)
{
    begin_wait(queue, CL_TRUE);
    return end_wait(self.next.clFinish(queue));
}

static cl_int release_queue(cl_command_queue queue)
{
    open_gate(queue);
    return self.next.clReleaseCommandQueue(queue);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    begin_wait(NULL, CL_FALSE);
    for (cl_uint i = 0; events && i < count; i++) {
        cl_command_queue queue = NULL;
        faulty_driver.clGetEventInfo(events[i], CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue,
                                     NULL);
        open_gate(queue);
    }
    return end_wait(self.next.clWaitForEvents(count, events));
}

#define EVENTS cl_uint count, const cl_event *waits, cl_event *event
#define REGION const size_t *origin, const size_t *region

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocks, REGION, size_t row,
                         size_t slice, void *host, EVENTS)
{
    begin_wait(queue, blocks);
    return end_wait(self.next.clEnqueueReadImage(queue, image, blocks, origin, region, row, slice, host,
                                                 count, waits, event));
}

static cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocks, REGION, size_t row,
                          size_t slice, const void *host, EVENTS)
{
    begin_wait(queue, blocks);
    return end_wait(self.next.clEnqueueWriteImage(queue, image, blocks, origin, region, row, slice, host,
                                                  count, waits, event));
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags, REGION,
                       size_t *row, size_t *slice, EVENTS, cl_int *error)
{
    begin_wait(queue, blocks);
    void *mapped = self.next.clEnqueueMapImage(queue, image, blocks, flags, origin, region, row, slice, count,
                                               waits, event, error);
    end_wait(CL_SUCCESS);
    return mapped;
}

static cl_int copy_svm(cl_command_queue queue, cl_bool blocks, void *to, const void *from, size_t size,
                       EVENTS)
{
    begin_wait(queue, blocks);
    return end_wait(self.next.clEnqueueSVMMemcpy(queue, blocks, to, from, size, count, waits, event));
}

static cl_int map_svm(cl_command_queue queue, cl_bool blocks, cl_map_flags flags, void *svm, size_t size,
                      EVENTS)
{
    begin_wait(queue, blocks);
    return end_wait(self.next.clEnqueueSVMMap(queue, blocks, flags, svm, size, count, waits, event));
}

#define HOLDS                                                                                                \
    .command = hold, .hooks.clFlush = flush, .hooks.clFinish = finish,                                       \
    .hooks.clWaitForEvents = wait_for_events, .hooks.clEnqueueReadImage = read_image,                        \
    .hooks.clEnqueueWriteImage = write_image, .hooks.clEnqueueMapImage = map_image,                          \
    .hooks.clEnqueueSVMMemcpy = copy_svm, .hooks.clEnqueueSVMMap = map_svm

static const struct faulty_mode modes[] = {
    {"idle-until-flush", FAULTY_LAWFUL, "No buffer command or launch starts before its own queue is flushed.",
     HOLDS, .hooks.clReleaseCommandQueue = release_queue},
    {"release-does-not-flush", FAULTY_DEFECT,
     "Commands start only at a flush, and releasing their queue is none.", HOLDS},
};

FAULTY_FAMILY(self, modes)
