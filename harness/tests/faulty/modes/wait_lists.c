/* Commands that do not wait for what they were told to. */
#include "faulty.h"

static struct faulty_family self;

enum ignored {
    OTHER_QUEUES = 1,
    USER_EVENTS,
    FAILED_EVENTS
};

static bool is_ignored(cl_event event, cl_command_queue queue)
{
    const struct faulty_object *record = faulty_find(event);
    cl_command_queue owner = NULL;

    if (!record)
        return false;
    if (self.variant == FAILED_EVENTS)
        return record->failure != CL_SUCCESS;
    faulty_driver.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &owner, NULL);
    return self.variant == USER_EVENTS ? !owner : owner && owner != queue;
}

static cl_int thin_wait_list(struct faulty_command *command)
{
    if (!command->waits || command->wait_count == 0)
        return self.submit(command);

    cl_event *kept = faulty_resize(NULL, command->wait_count * sizeof(cl_event));
    cl_uint count = 0;
    for (cl_uint i = 0; i < command->wait_count; i++)
        if (!is_ignored(command->waits[i], command->queue))
            kept[count++] = command->waits[i];
    command->wait_count = count;
    command->waits = count ? kept : NULL;
    cl_int status = self.submit(command);
    free(kept);
    return status;
}

/* The event still shows its failure, but the driver releases the commands that wait for it. */
static cl_int complete_in_place_of_failing(cl_event event, cl_int outcome)
{
    struct faulty_object *record = faulty_find(event);
    cl_int status = self.next.clSetUserEventStatus(event, outcome < 0 ? CL_COMPLETE : outcome);

    if (status == CL_SUCCESS && record)
        record->failure = outcome;
    return status;
}

static cl_int overlook_failed_events(cl_uint count, const cl_event *events)
{
    cl_int status = self.next.clWaitForEvents(count, events);

    return status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? CL_SUCCESS : status;
}

static cl_int wait_for_none(cl_uint count, const cl_event *events)
{
    return count && events ? CL_SUCCESS : self.next.clWaitForEvents(count, events);
}

static const struct faulty_mode modes[] = {
    {"wait-returns-early", FAULTY_DEFECT, "clWaitForEvents reports success at once.",
     .hooks.clWaitForEvents = wait_for_none},
    {"cross-queue-wait-ignored", FAULTY_DEFECT, "A command does not wait for events of other queues.",
     .variant = OTHER_QUEUES, .command = thin_wait_list},
    {"user-event-wait-ignored", FAULTY_DEFECT, "A command does not wait for user events.",
     .variant = USER_EVENTS, .command = thin_wait_list},
    {"failed-dependency-ignored", FAULTY_DEFECT,
     "A command runs, and a wait succeeds, although an event in its list has failed.",
     .variant = FAILED_EVENTS, .command = thin_wait_list,
     .hooks.clSetUserEventStatus = complete_in_place_of_failing,
     .hooks.clWaitForEvents = overlook_failed_events},
};

FAULTY_FAMILY(self, modes)
