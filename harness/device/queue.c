#include "device/call.h"

static void release_queue(struct test *test, struct owned *owned)
{
    struct queue *queue = (struct queue *)owned;
    struct queue **link = &test->queues;
    while (*link && *link != queue)
        link = &(*link)->next;
    if (*link)
        *link = queue->next;
    for (size_t i = 0; i < test->command_count; i++)
        if (test->commands[i].queue == queue)
            test->commands[i].queue = NULL;

    struct trace_call *release = release_begin(test, "clReleaseCommandQueue", queue->handle);
    if (release)
        release_end(test, release, clReleaseCommandQueue(queue->handle));
}

struct queue *queue_create(struct test *test, size_t device, cl_command_queue_properties properties)
{
    struct queue *queue = own(test, sizeof *queue, release_queue);
    const struct context *context = test->context;
    struct call call =
        call_begin(test, "clCreateCommandQueue", "device %zu, properties=%#" PRIx64, device, properties);
    while (call_attempt(&call))
        queue->handle =
            clCreateCommandQueue(context->handle, context->devices[device], properties, &call.code);
    if (call_created(&call, queue->handle)) {
        queue->next = test->queues;
        test->queues = queue;
    }
    return queue;
}

void queue_release(struct test *test, struct queue *queue)
{
    disown(test, &queue->owned);
}

void queue_flush(struct test *test, struct queue *queue)
{
    struct call call = call_begin(test, "clFlush", "%s", "");
    while (call_attempt(&call))
        call.code = clFlush((queue ? queue : test->queue)->handle);
}

void queue_finish(struct test *test, struct queue *queue)
{
    static const struct rule rule = {RULE_REQUIRED,
                                     "clFinish returns only when all of the queue's commands have completed.",
                                     "clFinish", 0, 0};
    queue = queue ? queue : test->queue;
    struct call call = call_begin(test, "clFinish", "%s", "");
    while (call_attempt(&call))
        call.code = clFinish(queue->handle);
    if (!call_succeeded(&call))
        return;
    commands_retire(test);
    for (size_t i = 0; i < test->command_count && !test->dependency_failed; i++)
        if (test->commands[i].queue == queue && !test->commands[i].excused)
            test_observe(test, SYMPTOM_WRONG_VALUE, &rule,
                         "clFinish returned, and the event of %s has not completed", test->commands[i].call);
}

void queue_mark(struct test *test, bool barrier, const struct order *order)
{
    if (test_device(test)->version < 120)
        test_skip(test, "markers and barriers with wait lists need OpenCL 1.2");
    struct call call =
        call_begin(test, barrier ? "clEnqueueBarrierWithWaitList" : "clEnqueueMarkerWithWaitList", "%s", "");
    command_prepare(&call, order, false);
    while (call_attempt(&call))
        call.code = (barrier ? clEnqueueBarrierWithWaitList : clEnqueueMarkerWithWaitList)(
            call.queue, call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}
