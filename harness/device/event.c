/* The events that a kind holds. */
#include "device/call.h"

#include <stdlib.h>

static void mark_set(struct test *test, struct event *event)
{
    test->unset_events -= event->unset;
    event->unset = false;
}

static void complete_if_unset(struct test *test, struct event *event)
{
    if (event->unset && !test->outcome.abandoned) {
        struct trace_call *call = trace_begin(test->session->trace, "clSetUserEventStatus", "CL_COMPLETE");
        trace_end(test->session->trace, call, clSetUserEventStatus(event->handle, CL_COMPLETE));
    }
    mark_set(test, event);
}

static void release_event(struct test *test, struct owned *owned)
{
    struct event *event = (struct event *)owned;
    complete_if_unset(test, event);
    struct trace_call *release = release_begin(test, "clReleaseEvent", event->handle);
    if (release)
        release_end(test, release, clReleaseEvent(event->handle));
}

void complete_user_events(struct test *test)
{
    for (struct owned *owned = test->newest; owned && test->unset_events; owned = owned->older)
        if (owned->release == release_event)
            complete_if_unset(test, (struct event *)owned);
}

struct event *event_share(struct test *test, cl_event handle)
{
    struct event *event = own(test, sizeof *event, release_event);
    struct call call = call_begin(test, "clRetainEvent", "%s", "");
    while (handle && call_attempt(&call))
        call.code = clRetainEvent(handle);
    if (call_succeeded(&call) && call_created(&call, handle))
        event->handle = handle;
    return event;
}

cl_event *event_handles(struct event *const *events, size_t count)
{
    cl_event *handles = count ? xcalloc(count, sizeof(cl_event)) : NULL;
    for (size_t i = 0; i < count; i++)
        handles[i] = events[i]->handle;
    return handles;
}

struct event *event_create_user(struct test *test)
{
    struct event *event = own(test, sizeof *event, release_event);
    struct call call = call_begin(test, "clCreateUserEvent", "%s", "");
    while (call_attempt(&call))
        event->handle = clCreateUserEvent(test->context->handle, &call.code);
    event->unset = call_created(&call, event->handle);
    test->unset_events += event->unset;
    return event;
}

void event_set_user(struct test *test, struct event *event, cl_int status)
{
    struct call call = call_begin(test, "clSetUserEventStatus", "status=%" PRId32, status);
    while (call_attempt(&call))
        call.code = clSetUserEventStatus(event->handle, status);
    if (!call_succeeded(&call))
        return;
    mark_set(test, event);
    test->dependency_failed |= status < 0;
}

void event_wait(struct test *test, struct event *const *events, size_t count)
{
    cl_event *handles = event_handles(events, count);
    struct call call = call_begin(test, "clWaitForEvents", "%zu events", count);
    while (call_attempt(&call))
        call.code = clWaitForEvents((cl_uint)count, handles);
    free(handles);
    if (call_succeeded(&call))
        commands_retire(test);
}

cl_int event_status(struct test *test, const struct event *event)
{
    cl_int status = CL_COMPLETE;
    struct call call = call_begin(test, "clGetEventInfo", "CL_EVENT_COMMAND_EXECUTION_STATUS");
    while (call_attempt(&call))
        call.code =
            clGetEventInfo(event->handle, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status;
}

void event_release(struct test *test, struct event *event)
{
    disown(test, &event->owned);
}
