/* Defects that need a particular sequence of calls, and timing that exposes a sequence with a race. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

static cl_int lose_unwatched_copies(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_COPY_BUFFER && command->wait_count && !command->event)
        return faulty_drop(command);
    return self.submit(command);
}

static _Thread_local struct faulty_command last_write_map;

static cl_int lose_stores_of_other_queue(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_UNMAP_MEM_OBJECT && command->host == last_write_map.host) {
        if (command->queue != last_write_map.queue)
            memset(command->host, FAULTY_GARBAGE, last_write_map.region[0]);
        last_write_map.host = NULL;
    }
    const cl_int status = self.submit(command);
    if (command->type == CL_COMMAND_MAP_BUFFER && command->map_flags != CL_MAP_READ && status == CL_SUCCESS)
        last_write_map = *command;
    return status;
}

static cl_int migrate_and_lose(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                               cl_mem_migration_flags flags, cl_uint wait_count, const cl_event *waits,
                               cl_event *event)
{
    const struct faulty_object *buffer = count && objects ? faulty_find(objects[0]) : NULL;
    if (!buffer || !buffer->parent)
        return self.next.clEnqueueMigrateMemObjects(queue, count, objects, flags, wait_count, waits, event);
    const uint8_t garbage = FAULTY_GARBAGE;
    return self.next.clEnqueueFillBuffer(queue, objects[0], &garbage, 1, 0, buffer->size, wait_count, waits,
                                         event);
}

static cl_int hide_waiting(cl_event event, cl_event_info name, size_t size, void *value, size_t *size_ret)
{
    const cl_int status = self.next.clGetEventInfo(event, name, size, value, size_ret);
    if (status == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && value && !faulty_may_block())
        *(cl_int *)value = CL_COMPLETE;
    return status;
}

typedef void CL_CALLBACK event_callback(cl_event event, cl_int status, void *data);

static cl_int call_back_early(cl_event event, cl_int type, event_callback *callback, void *data)
{
    if (faulty_may_block() || !callback)
        return self.next.clSetEventCallback(event, type, callback, data);
    callback(event, type, data);
    return CL_SUCCESS;
}

static void *complete_late(void *gate)
{
    static atomic_uint turn;
    faulty_sleep(turn++ * 7 % 11 * self.number / 10);
    faulty_driver.clSetUserEventStatus(gate, CL_COMPLETE);
    faulty_driver.clReleaseEvent(gate);
    return NULL;
}

/* A marker or a barrier would mean something else with a wait list. */
static cl_int start_late(struct faulty_command *command)
{
    cl_context context = NULL;
    if (command->type == CL_COMMAND_MARKER || command->type == CL_COMMAND_BARRIER ||
        !command->waits != !command->wait_count ||
        faulty_driver.clGetCommandQueueInfo(command->queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context,
                                            NULL))
        return self.submit(command);
    cl_event *waits = faulty_resize(NULL, (command->wait_count + 1) * sizeof(cl_event));
    for (cl_uint i = 0; i < command->wait_count; i++)
        waits[i] = command->waits[i];
    cl_event gate = waits[command->wait_count++] = faulty_driver.clCreateUserEvent(context, NULL);
    command->waits = waits;
    faulty_driver.clRetainEvent(gate);
    pthread_t thread;
    if (pthread_create(&thread, NULL, complete_late, gate) != 0)
        faulty_abort("no thread for a late command");
    pthread_detach(thread);
    const cl_int status = self.submit(command);
    faulty_driver.clReleaseEvent(gate);
    free(waits);
    return status;
}

static void CL_CALLBACK free_copy(cl_event event, cl_int status, void *copy)
{
    (void)event, (void)status;
    free(copy);
}

static cl_int write_from_copy(struct faulty_command *command)
{
    const size_t size = command->region[0];
    if (command->type != CL_COMMAND_WRITE_BUFFER || !command->blocking || !command->event || !command->host ||
        !size || size > faulty_size_of(command->target.buffer) || size > FAULTY_MIB)
        return start_late(command);
    command->host = memcpy(faulty_resize(NULL, size), command->host, size);
    command->blocking = false;
    const cl_int status = start_late(command);
    if (status == CL_SUCCESS)
        faulty_driver.clSetEventCallback(*command->event, CL_COMPLETE, free_copy, command->host);
    else
        free(command->host);
    faulty_driver.clFlush(command->queue);
    return status;
}

static const struct faulty_mode modes[] = {
    {"unwatched-copy-lost", FAULTY_DEFECT, "A copy that has a wait list and gives no event does nothing.",
     .command = lose_unwatched_copies},
    {"unmap-elsewhere-loses-stores", FAULTY_DEFECT,
     "What the host wrote to a mapping is lost if another queue unmaps it.",
     .command = lose_stores_of_other_queue},
    {"migration-loses-sub-buffer", FAULTY_DEFECT, "A sub-buffer loses its data when it is migrated.",
     .hooks.clEnqueueMigrateMemObjects = migrate_and_lose},
    {"waiting-looks-complete", FAULTY_DEFECT,
     "While a user event is unset, every event is said to be complete.",
     .hooks.clGetEventInfo = hide_waiting},
    {"waiting-calls-back", FAULTY_DEFECT, "While a user event is unset, an event's callback runs at once.",
     .hooks.clSetEventCallback = call_back_early},
    {"uneven-delays", FAULTY_LAWFUL,
     "Each command starts up to N microseconds late, and a blocking write returns once it has copied its "
     "data.",
     .number = 1000, .command = write_from_copy},
};

FAULTY_FAMILY(self, modes)
