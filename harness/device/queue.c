/* Queues and events, and what the typed wrappers share. */
#include "device/state.h"

#include <stdlib.h>

void *object_create(struct test *test, struct call *call)
{
    call_make(test, call);
    return call->object;
}

void object_query(struct test *test, enum call_id id, const void *object, cl_uint name, void *value,
                  size_t size)
{
    call_make(test, &(struct call){
                        id, .arguments = {OBJECT(object), NUMBER(name), NUMBER(size), BYTES(value, size)}});
}

/* The caller frees the items. */
static struct argument event_list(struct event *const *events, size_t count)
{
    struct argument *items = count ? xcalloc(count, sizeof *items) : NULL;
    for (size_t i = 0; i < count; i++)
        items[i].object = (struct object *)events[i];
    return (struct argument){.items = items, .count = count};
}

static struct argument queue_or_own(const struct test *test, struct queue *queue)
{
    return (struct argument)OBJECT(queue ? (struct object *)queue : test->queue);
}

struct call command_enqueue(struct test *test, enum call_id id, const struct order *order,
                            const struct argument *others)
{
    static const struct order in_order = {0};
    order = order ? order : &in_order;
    struct call call = {id, .arguments = {queue_or_own(test, order->queue)}};
    const size_t event = parameter_of_type(id, PARAMETER_EVENT_OUT);
    for (size_t i = 1; i < event - 2; i++)
        call.arguments[i] = call_rows[id].parameters[i].type == PARAMETER_BLOCKING
                                ? (struct argument)NUMBER(!order->nonblocking)
                                : *others++;
    call.arguments[event - 2].number = order->wait_count;
    call.arguments[event - 1] = event_list(order->wait, order->wait_count);
    call.arguments[event].number = order->event ? EVENT_KEPT : EVENT_FOLLOWED;
    call_make(test, &call);
    free((void *)call.arguments[event - 1].items);
    if (order->event)
        *order->event = (struct event *)call.event;
    return call;
}

struct queue *queue_create(struct test *test, size_t device, cl_command_queue_properties properties)
{
    return object_create(test,
                         &(struct call){CALL_clCreateCommandQueue,
                                        .arguments = {OBJECT(test->context->object),
                                                      test->context->devices[device], NUMBER(properties)}});
}

void queue_release(struct test *test, struct queue *queue)
{
    object_release(test, (struct object *)queue);
}

void queue_flush(struct test *test, struct queue *queue)
{
    call_make(test, &(struct call){CALL_clFlush, .arguments = {queue_or_own(test, queue)}});
}

void queue_finish(struct test *test, struct queue *queue)
{
    call_make(test, &(struct call){CALL_clFinish, .arguments = {queue_or_own(test, queue)}});
}

void queue_mark(struct test *test, bool barrier, const struct order *order)
{
    ENQUEUE(barrier ? CALL_clEnqueueBarrierWithWaitList : CALL_clEnqueueMarkerWithWaitList, {0});
}

struct event *event_create_user(struct test *test)
{
    return object_create(
        test, &(struct call){CALL_clCreateUserEvent, .arguments = {OBJECT(test->context->object)}});
}

void event_set_user(struct test *test, struct event *event, cl_int status)
{
    call_make(test, &(struct call){CALL_clSetUserEventStatus, .arguments = {OBJECT(event), NUMBER(status)}});
}

void event_wait(struct test *test, struct event *const *events, size_t count)
{
    const struct argument list = event_list(events, count);
    call_make(test, &(struct call){CALL_clWaitForEvents, .arguments = {NUMBER(count), list}});
    free((void *)list.items);
}

cl_int event_status(struct test *test, const struct event *event)
{
    cl_int status = CL_COMPLETE;
    object_query(test, CALL_clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, &status, sizeof status);
    return status;
}

void event_release(struct test *test, struct event *event)
{
    object_release(test, (struct object *)event);
}
