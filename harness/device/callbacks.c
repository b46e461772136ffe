/* Each function has a twin of its name in reports/templates/prelude/, which makes the same calls. */
#include "device/callbacks.h"

#include <string.h>

static void log_callback(struct callback_log *log, cl_int status)
{
    static _Atomic int32_t total;
    if (!log)
        return;
    log->status = status;
    log->after = total++;
    log->calls++;
}

static void on_error(const char *text, const void *info, size_t size, void *log)
{
    (void)text, (void)info, (void)size;
    log_callback(log, 0);
}

static void on_object(void *object, void *log)
{
    (void)object;
    log_callback(log, 0);
}

static void on_event(cl_event event, cl_int status, void *log)
{
    (void)event;
    log_callback(log, status);
}

static void on_free(cl_command_queue queue, cl_uint count, void **pointers, void *log)
{
    (void)queue, (void)pointers;
    log_callback(log, (cl_int)count);
}

static void on_build_query(cl_program built, void *log)
{
    cl_device_id targets[64] = {0};
    cl_build_status status = CL_BUILD_NONE;
    size_t length = 0;
    cl_int code = clGetProgramInfo(built, CL_PROGRAM_DEVICES, sizeof targets, (void *)targets, NULL);
    if (!code)
        code =
            clGetProgramBuildInfo(built, targets[0], CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
    if (!code)
        code = clGetProgramBuildInfo(built, targets[0], CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
    log_callback(log, code ? code : status);
}

static void on_event_enqueue(cl_event event, cl_int status, void *log)
{
    cl_command_queue owner = NULL;
    cl_int code =
        clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), (void *)&owner, NULL);
    if (!code)
        code = clEnqueueMarkerWithWaitList(owner, 1, &event, NULL);
    if (!code)
        code = clFlush(owner);
    log_callback(log, code ? code : status);
}

static void on_event_profile(cl_event event, cl_int status, void *log)
{
    cl_ulong end = 0;
    cl_int code = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    log_callback(log, code ? code : status);
}

static void on_event_query(cl_event event, cl_int status, void *log)
{
    cl_int now = CL_QUEUED;
    cl_int code = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof now, &now, NULL);
    log_callback(log, code ? code : now > status ? now : status);
}

static void on_event_retain(cl_event event, cl_int status, void *log)
{
    cl_int code = clRetainEvent(event);
    if (!code)
        code = clReleaseEvent(event);
    log_callback(log, code ? code : status);
}

static void on_event_signal(cl_event event, cl_int status, void *log)
{
    cl_context owner = NULL;
    cl_int code = clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), (void *)&owner, NULL);
    cl_event user = code ? NULL : clCreateUserEvent(owner, &code);
    if (!code)
        code = clSetUserEventStatus(user, CL_COMPLETE);
    if (!code)
        code = clReleaseEvent(user);
    log_callback(log, code ? code : status);
}

#define FUNCTION(name) #name, (void *)(name)

static const struct callback_function plain[] = {
    [CALLBACK_CONTEXT_ERROR] = {CALLBACK_CONTEXT_ERROR, NULL, FUNCTION(on_error)},
    [CALLBACK_CONTEXT] = {CALLBACK_CONTEXT, NULL, "(void *)on_object", (void *)on_object},
    [CALLBACK_MEMORY] = {CALLBACK_MEMORY, NULL, "(void *)on_object", (void *)on_object},
    [CALLBACK_PROGRAM] = {CALLBACK_PROGRAM, NULL, "(void *)on_object", (void *)on_object},
    [CALLBACK_EVENT] = {CALLBACK_EVENT, NULL, FUNCTION(on_event)},
    [CALLBACK_SVM_FREE] = {CALLBACK_SVM_FREE, NULL, FUNCTION(on_free)}};

static const struct callback_function active[] = {{CALLBACK_EVENT, "query", FUNCTION(on_event_query)},
                                                  {CALLBACK_EVENT, "profile", FUNCTION(on_event_profile)},
                                                  {CALLBACK_EVENT, "retain", FUNCTION(on_event_retain)},
                                                  {CALLBACK_EVENT, "signal", FUNCTION(on_event_signal)},
                                                  {CALLBACK_EVENT, "enqueue", FUNCTION(on_event_enqueue)},
                                                  {CALLBACK_PROGRAM, "query", FUNCTION(on_build_query)}};

enum {
    FIRST_ACTIVE = 2,
    ACTIVE_COUNT = sizeof active / sizeof *active
};

uint64_t callback_with_action(enum callback_type type, const char *action)
{
    for (size_t k = 0; k < ACTIVE_COUNT; k++)
        if (active[k].type == type && strcmp(active[k].action, action) == 0)
            return FIRST_ACTIVE + k;
    return 0;
}

const struct callback_function *callback_function(enum callback_type type, uint64_t number)
{
    return number - FIRST_ACTIVE < ACTIVE_COUNT ? &active[number - FIRST_ACTIVE] : &plain[type];
}
