/* Waits for several events that miss one, and commands that collide. */
#include "faulty.h"

static struct faulty_family self;

static cl_int cut_join(struct faulty_command *command)
{
    if (command->type == (cl_command_type)self.variant && command->wait_count > self.number)
        command->wait_count = (cl_uint)self.number;
    return self.submit(command);
}

static cl_command_queue queue_of(cl_event event)
{
    cl_command_queue queue = NULL;

    faulty_driver.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, NULL);
    return queue;
}

static cl_int ignore_third_queue(struct faulty_command *command)
{
    cl_command_queue seen[2] = {NULL, NULL};

    for (cl_uint i = 0; command->waits && i < command->wait_count; i++) {
        cl_command_queue queue = queue_of(command->waits[i]);
        if (!queue || queue == seen[0] || queue == seen[1])
            continue;
        if (seen[1])
            command->wait_count = i;
        seen[seen[0] != NULL] = queue;
    }
    return self.submit(command);
}

static cl_int migrate_at_once(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                              cl_mem_migration_flags flags, cl_uint wait_count, const cl_event *waits,
                              cl_event *event)
{
    (void)wait_count, (void)waits;
    return self.next.clEnqueueMigrateMemObjects(queue, count, objects, flags, 0, NULL, event);
}

/* A copy takes a millisecond to enqueue, so that those of several threads overlap. */
static bool collides(const struct faulty_command *command)
{
    static atomic_int inside;

    if (command->type != CL_COMMAND_COPY_BUFFER)
        return false;
    const bool is_second = inside++ > 0;
    faulty_sleep(1000);
    inside--;
    return is_second;
}

static cl_int lose_colliding_copies(struct faulty_command *command)
{
    return collides(command) ? faulty_drop(command) : self.submit(command);
}

static cl_int crash_on_collision(struct faulty_command *command)
{
    static atomic_uint collisions;

    if (collides(command) && ++collisions == self.number)
        faulty_crash("about to crash on two copies at once");
    return self.submit(command);
}

static const struct faulty_mode modes[] = {
    {"marker-list-cut", FAULTY_DEFECT, "A marker waits for only the first N events of its list.",
     .number = 64, .variant = CL_COMMAND_MARKER, .command = cut_join},
    {"barrier-list-cut", FAULTY_DEFECT, "A barrier waits for only the first N events of its list.",
     .number = 64, .variant = CL_COMMAND_BARRIER, .command = cut_join},
    {"third-queue-ignored", FAULTY_DEFECT, "A wait list ends at the first event of a third queue.",
     .command = ignore_third_queue},
    {"migration-does-not-wait", FAULTY_DEFECT, "A migration ignores its wait list.",
     .hooks.clEnqueueMigrateMemObjects = migrate_at_once},
    {"colliding-copy-lost", FAULTY_DEFECT,
     "A copy that is enqueued while another thread enqueues one does nothing.",
     .command = lose_colliding_copies},
    {"colliding-copy-crashes", FAULTY_DEFECT,
     "The Nth copy that is enqueued while another thread enqueues one crashes.", .number = 12,
     .command = crash_on_collision},
};

FAULTY_FAMILY(self, modes)
