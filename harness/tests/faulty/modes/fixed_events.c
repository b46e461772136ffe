/* Defects in events and profiling that real drivers have had and fixed. */
#include "faulty.h"

static struct faulty_family self;

typedef void event_notify(cl_event event, cl_int status, void *data);

struct callback {
    event_notify *notify;
    void *data;
};

static _Thread_local bool registering;
static _Thread_local cl_event locked_event;

static void call_with_lock(cl_event event, cl_int status, void *data)
{
    struct callback callback = *(struct callback *)data;
    cl_event outer = locked_event;

    free(data);
    locked_event = registering ? NULL : event;
    callback.notify(event, status, callback.data);
    locked_event = outer;
}

static cl_int wrap_callback(cl_event event, cl_int trigger, event_notify *notify, void *data)
{
    if (!notify)
        return self.next.clSetEventCallback(event, trigger, notify, data);

    struct callback *callback = faulty_resize(NULL, sizeof *callback);
    *callback = (struct callback){notify, data};
    registering = true;
    cl_int status = self.next.clSetEventCallback(event, trigger, call_with_lock, callback);
    registering = false;
    if (status != CL_SUCCESS)
        free(callback);
    return status;
}

/* After Rusticl, which held an event's lock while it ran the callbacks of a change of status. */
static cl_int hang_in_callback(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *size_ret)
{
    if (event && event == locked_event)
        faulty_hang();
    return self.next.clGetEventProfilingInfo(event, name, size, value, size_ret);
}

/* After Intel's compute-runtime, which timed barriers on the host and not on the device. */
static cl_int time_barrier_at_enqueue(cl_event event, cl_profiling_info name, size_t size, void *value,
                                      size_t *size_ret)
{
    cl_int status = self.next.clGetEventProfilingInfo(event, name, size, value, size_ret);
    cl_command_type type = 0;

    if (status == CL_SUCCESS)
        faulty_driver.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    if (type == CL_COMMAND_BARRIER)
        return self.next.clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED, size, value, size_ret);
    return status;
}

/* After Intel's compute-runtime, which did not check the contexts of a marker's wait list. */
static cl_int accept_foreign_event(struct faulty_command *command)
{
    cl_int status = self.submit(command);

    if (command->type != CL_COMMAND_MARKER || status != CL_INVALID_CONTEXT)
        return status;
    command->wait_count = 0;
    command->waits = NULL;
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"profiling-in-callback-hangs", FAULTY_DEFECT,
     "clGetEventProfilingInfo hangs in a callback that the same event's change of status set off.",
     .hooks.clSetEventCallback = wrap_callback, .hooks.clGetEventProfilingInfo = hang_in_callback},
    {"barrier-timed-at-enqueue", FAULTY_DEFECT,
     "Every profiling time of a barrier is the time at which it was queued.",
     .hooks.clGetEventProfilingInfo = time_barrier_at_enqueue},
    {"marker-takes-foreign-event", FAULTY_DEFECT,
     "A marker accepts an event of another context in its wait list.", .command = accept_foreign_event},
};

FAULTY_FAMILY(self, modes)
