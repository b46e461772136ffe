/* Host memory, descriptors and threads that are never given back. */
#include "faulty.h"

#include <fcntl.h>
#include <pthread.h>

static struct faulty_family self;

/* The blocks stay linked, as in a cache that only grows, so a leak checker in the process stays quiet. */
static _Atomic(void *) last_block;

static void leak_memory(void)
{
    size_t size = self.number < sizeof(void *) ? sizeof(void *) : self.number;
    void **block = malloc(size);

    if (!block)
        return;
    memset(block, FAULTY_GARBAGE, size);
    *block = atomic_exchange(&last_block, block);
}

static cl_int leak_per_command(struct faulty_command *command)
{
    if (command->type == (cl_command_type)self.variant)
        leak_memory();
    return self.submit(command);
}

static void leak_per_object(struct faulty_object *object, bool created)
{
    if (created && object->kind == (enum faulty_kind)self.variant)
        leak_memory();
}

static void leak_per_sub_buffer(struct faulty_object *object, bool created)
{
    if (created && object->parent)
        leak_memory();
}

static cl_int leak_per_sampler(cl_sampler sampler)
{
    leak_memory();
    return self.next.clReleaseSampler(sampler);
}

static cl_int leak_per_callback(cl_event event, cl_int type,
                                void(CL_CALLBACK *callback)(cl_event, cl_int, void *), void *data)
{
    leak_memory();
    return self.next.clSetEventCallback(event, type, callback, data);
}

static void leak_descriptor(struct faulty_object *object, bool created)
{
    if (created && object->kind == FAULTY_QUEUE)
        open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static void *idle(void *unused)
{
    (void)unused;
    faulty_hang();
}

static void leak_thread(struct faulty_object *object, bool created)
{
    pthread_t thread;

    if (created && object->kind == FAULTY_CONTEXT && pthread_create(&thread, NULL, idle, NULL) == 0)
        pthread_detach(thread);
}

#define PER_COMMAND(type) .number = FAULTY_KIB, .variant = (type), .command = leak_per_command
#define PER_OBJECT(kind, bytes) .number = (bytes), .variant = (kind), .watch = leak_per_object

static const struct faulty_mode modes[] = {
    {"leak-per-launch", FAULTY_DEFECT, "Each launch leaks N bytes.", PER_COMMAND(CL_COMMAND_NDRANGE_KERNEL)},
    {"leak-per-write", FAULTY_DEFECT, "Each write leaks N bytes.", PER_COMMAND(CL_COMMAND_WRITE_BUFFER)},
    {"leak-per-buffer", FAULTY_DEFECT, "Each buffer leaks N bytes.", PER_OBJECT(FAULTY_BUFFER, FAULTY_KIB)},
    {"leak-per-sub-buffer", FAULTY_DEFECT, "Each sub-buffer leaks N bytes.", .number = 64,
     .watch = leak_per_sub_buffer},
    {"leak-per-image", FAULTY_DEFECT, "Each image leaks N bytes.", PER_OBJECT(FAULTY_IMAGE, 64)},
    {"leak-per-sampler", FAULTY_DEFECT, "Each sampler leaks N bytes.", .number = 64,
     .hooks.clReleaseSampler = leak_per_sampler},
    {"leak-per-program", FAULTY_DEFECT, "Each program leaks N bytes.", PER_OBJECT(FAULTY_PROGRAM, 64)},
    {"leak-per-callback", FAULTY_DEFECT, "Each event callback leaks N bytes.", .number = 64,
     .hooks.clSetEventCallback = leak_per_callback},
    {"leak-per-kernel", FAULTY_DEFECT, "Each kernel leaks N bytes.", PER_OBJECT(FAULTY_KERNEL, FAULTY_KIB)},
    {"leak-per-event", FAULTY_DEFECT, "Each event leaks N bytes.", PER_OBJECT(FAULTY_EVENT, FAULTY_KIB)},
    {"leak-per-queue", FAULTY_DEFECT, "Each queue leaks N bytes.", PER_OBJECT(FAULTY_QUEUE, 16 * FAULTY_KIB)},
    {"leak-per-context", FAULTY_DEFECT, "Each context leaks N bytes.",
     PER_OBJECT(FAULTY_CONTEXT, 64 * FAULTY_KIB)},
    {"leak-descriptors", FAULTY_DEFECT, "Each queue leaves a descriptor open.", .watch = leak_descriptor},
    {"leak-threads", FAULTY_DEFECT, "Each context leaves a thread behind.", .watch = leak_thread},
};

FAULTY_FAMILY(self, modes)
