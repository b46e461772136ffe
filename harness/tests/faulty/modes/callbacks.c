/* Event callbacks that are lost or misinformed, and callbacks that come late. */
#include "faulty.h"

#include <fcntl.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

static struct faulty_family self;

typedef void CL_CALLBACK event_callback(cl_event event, cl_int status, void *data);
typedef void CL_CALLBACK memory_callback(cl_mem memory, void *data);
typedef void CL_CALLBACK context_callback(cl_context context, void *data);

enum flaw {
    RUNNING_LOST = 1,
    LATECOMER_TWICE,
    MARKER_EARLY,
    PRESENT_STATUS
};

static cl_int number_of(cl_event event, cl_event_info name)
{
    cl_int number = -1;

    faulty_driver.clGetEventInfo(event, name, sizeof number, &number, NULL);
    return number;
}

static cl_int register_badly(cl_event event, cl_int type, event_callback *callback, void *data)
{
    const bool is_complete = number_of(event, CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE;
    const bool is_marker = number_of(event, CL_EVENT_COMMAND_TYPE) == CL_COMMAND_MARKER;

    if (self.variant == RUNNING_LOST && type == CL_RUNNING)
        return CL_SUCCESS;
    if (callback &&
        ((self.variant == PRESENT_STATUS && is_complete) || (self.variant == MARKER_EARLY && is_marker))) {
        callback(event, CL_COMPLETE, data);
        return CL_SUCCESS;
    }
    if (callback && self.variant == LATECOMER_TWICE && is_complete)
        callback(event, type, data);
    return self.next.clSetEventCallback(event, type, callback, data);
}

/* One of the three functions is set. */
struct late_call {
    event_callback *of_event;
    memory_callback *of_memory;
    context_callback *of_context;
    void *object;
    cl_int status;
    void *data;
    uint64_t due; /* in microseconds */
};

/* A pipe keeps the calls in their order. */
static int late_calls[2];

static uint64_t microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static void *make_late_calls(void *unused)
{
    for (struct late_call call; read(late_calls[0], &call, sizeof call) == sizeof call;) {
        const uint64_t now = microseconds();
        if (call.due > now)
            faulty_sleep(call.due - now);
        if (call.of_memory)
            call.of_memory(call.object, call.data);
        if (call.of_context)
            call.of_context(call.object, call.data);
        if (call.of_event) {
            call.of_event(call.object, call.status, call.data);
            faulty_driver.clReleaseEvent(call.object);
        }
    }
    return unused;
}

static void start_late_thread(void)
{
    pthread_t thread;

    if (pipe2(late_calls, O_CLOEXEC) != 0 || pthread_create(&thread, NULL, make_late_calls, NULL) != 0)
        faulty_abort("no thread for late callbacks");
    pthread_detach(thread);
}

static void post(struct late_call *call)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, start_late_thread);
    call->due = microseconds() + self.number;
    if (write(late_calls[1], call, sizeof *call) != sizeof *call)
        faulty_abort("cannot pass on a late callback");
    free(call);
}

static void CL_CALLBACK post_event(cl_event event, cl_int status, void *call)
{
    (void)event;
    ((struct late_call *)call)->status = status;
    post(call);
}

static void CL_CALLBACK post_memory(cl_mem memory, void *call)
{
    (void)memory;
    post(call);
}

static void CL_CALLBACK post_context(cl_context context, void *call)
{
    (void)context;
    post(call);
}

static struct late_call *keep(struct late_call call)
{
    return memcpy(faulty_resize(NULL, sizeof call), &call, sizeof call);
}

static cl_int freed_unless_taken(cl_int status, struct late_call *call)
{
    if (status != CL_SUCCESS)
        free(call);
    return status;
}

/* The event must outlive its callbacks. */
static cl_int defer_event(cl_event event, cl_int type, event_callback *callback, void *data)
{
    if (!callback || faulty_driver.clRetainEvent(event) != CL_SUCCESS)
        return self.next.clSetEventCallback(event, type, callback, data);
    struct late_call *call = keep((struct late_call){.of_event = callback, .object = event, .data = data});
    const cl_int status = self.next.clSetEventCallback(event, type, post_event, call);
    if (status != CL_SUCCESS)
        faulty_driver.clReleaseEvent(event);
    return freed_unless_taken(status, call);
}

static cl_int defer_memory(cl_mem memory, memory_callback *callback, void *data)
{
    struct late_call *call = keep((struct late_call){.of_memory = callback, .object = memory, .data = data});

    return freed_unless_taken(
        self.next.clSetMemObjectDestructorCallback(memory, callback ? post_memory : NULL, call), call);
}

static cl_int defer_context(cl_context context, context_callback *callback, void *data)
{
    struct late_call *call =
        keep((struct late_call){.of_context = callback, .object = context, .data = data});

    return freed_unless_taken(
        self.next.clSetContextDestructorCallback(context, callback ? post_context : NULL, call), call);
}

#define FLAW(which) .variant = (which), .hooks.clSetEventCallback = register_badly

static const struct faulty_mode modes[] = {
    {"running-callback-lost", FAULTY_DEFECT, "A callback for CL_RUNNING never runs.", FLAW(RUNNING_LOST)},
    {"latecomer-called-twice", FAULTY_DEFECT, "A callback runs twice if its event was complete already.",
     FLAW(LATECOMER_TWICE)},
    {"marker-calls-back-early", FAULTY_DEFECT, "A marker's callback runs as it is registered.",
     FLAW(MARKER_EARLY)},
    {"callback-given-present-status", FAULTY_DEFECT,
     "A callback on a complete event is given CL_COMPLETE, whatever it was registered for.",
     FLAW(PRESENT_STATUS)},
    {"late-callbacks", FAULTY_LAWFUL,
     "Event and destructor callbacks run on a thread of their own, each N microseconds late.", .number = 2000,
     .hooks.clSetEventCallback = defer_event, .hooks.clSetMemObjectDestructorCallback = defer_memory,
     .hooks.clSetContextDestructorCallback = defer_context},
};

FAULTY_FAMILY(self, modes)
