/* What a driver may lawfully do once something has run out. */
#include "faulty.h"

static struct faulty_family self;
static atomic_ullong launches;
static atomic_ullong contexts;

static void count_contexts(struct faulty_object *object, bool created)
{
    contexts += created && object->kind == FAULTY_CONTEXT;
}

static cl_int lose_first_context(struct faulty_command *command)
{
    if (contexts > 1)
        return self.submit(command);
    if (launches > 0)
        return CL_INVALID_COMMAND_QUEUE;
    if (!faulty_is_launch(command))
        return self.submit(command);
    launches++;
    return faulty_fail_in_event(command, CL_OUT_OF_RESOURCES);
}

static cl_int refuse_early_queries(cl_event event, cl_event_info name, size_t size, void *value,
                                   size_t *size_ret)
{
    return contexts > 1 ? self.next.clGetEventInfo(event, name, size, value, size_ret)
                        : CL_OUT_OF_HOST_MEMORY;
}

static const struct faulty_mode modes[] = {
    {"context-lost", FAULTY_HARNESS,
     "The first launch fails in its event, and until a new context every command gives "
     "CL_INVALID_COMMAND_QUEUE.",
     .command = lose_first_context, .watch = count_contexts},
    {"event-queries-refused", FAULTY_HARNESS,
     "Until a process has made a second context, clGetEventInfo gives CL_OUT_OF_HOST_MEMORY.",
     .hooks.clGetEventInfo = refuse_early_queries, .watch = count_contexts},
};

FAULTY_FAMILY(self, modes)
