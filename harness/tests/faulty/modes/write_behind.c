/* A device that takes data in more slowly than any host writes it. For one thread and one queue. */
#include "faulty.h"

static struct faulty_family self;

struct held_write {
    cl_event event;
    struct held_write *older;
    uint8_t data[];
};

static struct held_write *newest;

static void end_writes(void)
{
    while (newest) {
        struct held_write *ended = newest;
        newest = ended->older;
        free(ended);
    }
}

static cl_int hold_writes(struct faulty_command *command)
{
    const cl_int code = self.submit(command);

    if (code != CL_SUCCESS || command->type != CL_COMMAND_WRITE_BUFFER || !command->event) {
        end_writes();
        return code;
    }
    struct held_write *held = faulty_resize(NULL, sizeof *held + command->region[0]);
    *held = (struct held_write){.event = *command->event, .older = newest};
    memcpy(held->data, command->host, command->region[0]);
    newest = held;
    return code;
}

static cl_int get_event_info(cl_event event, cl_event_info name, size_t size, void *value, size_t *size_ret)
{
    for (const struct held_write *held = newest; held; held = held->older)
        if (held->event == event && name == CL_EVENT_COMMAND_EXECUTION_STATUS)
            return faulty_answer(&(cl_int){CL_SUBMITTED}, sizeof(cl_int), size, value, size_ret);
    return self.next.clGetEventInfo(event, name, size, value, size_ret);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    end_writes();
    return self.next.clWaitForEvents(count, events);
}

static cl_int finish(cl_command_queue queue)
{
    end_writes();
    return self.next.clFinish(queue);
}

static const struct faulty_mode modes[] = {
    {"write-behind", FAULTY_HARNESS,
     "A write keeps a copy of its data, and ends at the next wait or other command.", .command = hold_writes,
     .hooks.clGetEventInfo = get_event_info, .hooks.clWaitForEvents = wait_for_events,
     .hooks.clFinish = finish},
};

FAULTY_FAMILY(self, modes)
