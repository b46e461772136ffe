/* Shows the failures that modes plant in events, and counts the user events that are still open. */
#include "layer.h"

static atomic_int open_user_events;

bool faulty_may_block(void)
{
    return open_user_events <= 0;
}

static cl_int failure_of(cl_event event)
{
    const struct faulty_object *object = faulty_find(event);

    return object ? object->failure : CL_SUCCESS;
}

bool faulty_any_failed(cl_uint count, const cl_event *events)
{
    for (cl_uint i = 0; events && i < count; i++)
        if (failure_of(events[i]))
            return true;
    return false;
}

static cl_event create_user_event(cl_context context, cl_int *error)
{
    cl_event event = faulty_driver.clCreateUserEvent(context, error);

    open_user_events += event != NULL;
    return faulty_track(event, FAULTY_EVENT);
}

static cl_int set_user_event_status(cl_event event, cl_int outcome)
{
    cl_int status = faulty_driver.clSetUserEventStatus(event, outcome);

    open_user_events -= status == CL_SUCCESS;
    return status;
}

static cl_int get_event_info(cl_event event, cl_event_info name, size_t size, void *value, size_t *size_ret)
{
    cl_int failure = failure_of(event);

    if (failure && name == CL_EVENT_COMMAND_EXECUTION_STATUS)
        return faulty_answer(&failure, sizeof failure, size, value, size_ret);
    return faulty_driver.clGetEventInfo(event, name, size, value, size_ret);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    cl_int status = faulty_driver.clWaitForEvents(count, events);

    return faulty_any_failed(count, events) ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
}

void faulty_install_events(cl_icd_dispatch *table)
{
    table->clCreateUserEvent = create_user_event;
    table->clSetUserEventStatus = set_user_event_status;
    table->clGetEventInfo = get_event_info;
    table->clWaitForEvents = wait_for_events;
}
