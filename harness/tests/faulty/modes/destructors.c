/* Destructor callbacks that run too soon, in the wrong order, or never. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

typedef void CL_CALLBACK memory_callback(cl_mem memory, void *data);
typedef void CL_CALLBACK context_callback(cl_context context, void *data);

struct destructor {
    struct destructor *next;
    void *object;
    memory_callback *of_memory; /* one of the two is set */
    context_callback *of_context;
    void *data;
};

enum order {
    NEWEST_FIRST = 1,
    OLDEST_FIRST
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct destructor *destructors;

static cl_int add(struct destructor fields)
{
    if (!fields.of_memory && !fields.of_context)
        return CL_INVALID_VALUE;
    pthread_mutex_lock(&lock);
    struct destructor **link = &destructors;
    while (*link && self.variant == OLDEST_FIRST)
        link = &(*link)->next;
    fields.next = *link;
    *link = memcpy(faulty_resize(NULL, sizeof fields), &fields, sizeof fields);
    pthread_mutex_unlock(&lock);
    return CL_SUCCESS;
}

static void run_destructors(void *object)
{
    pthread_mutex_lock(&lock);
    for (struct destructor **link = &destructors; *link;) {
        struct destructor *destructor = *link;
        if (destructor->object != object) {
            link = &destructor->next;
            continue;
        }
        *link = destructor->next;
        if (destructor->of_memory)
            destructor->of_memory(object, destructor->data);
        else
            destructor->of_context(object, destructor->data);
        free(destructor);
    }
    pthread_mutex_unlock(&lock);
}

static cl_int add_to_memory(cl_mem memory, memory_callback *callback, void *data)
{
    return add((struct destructor){.object = memory, .of_memory = callback, .data = data});
}

static cl_int add_to_context(cl_context context, context_callback *callback, void *data)
{
    return add((struct destructor){.object = context, .of_context = callback, .data = data});
}

static void run_at_last_release(struct faulty_object *object, bool created)
{
    if (!created)
        run_destructors(object->handle);
}

static cl_int run_at_any_release(cl_mem memory)
{
    run_destructors(memory);
    return self.next.clReleaseMemObject(memory);
}

static cl_int retain_when_mapped(struct faulty_command *command)
{
    const cl_int status = self.submit(command);

    if (command->type == CL_COMMAND_MAP_BUFFER && status == CL_SUCCESS)
        faulty_driver.clRetainMemObject(command->source.buffer);
    return status;
}

static const struct faulty_mode modes[] = {
    {"destructors-oldest-first", FAULTY_DEFECT,
     "Destructor callbacks run in the order of their registration.", .variant = OLDEST_FIRST,
     .hooks.clSetMemObjectDestructorCallback = add_to_memory,
     .hooks.clSetContextDestructorCallback = add_to_context, .watch = run_at_last_release},
    {"destructor-at-any-release", FAULTY_DEFECT,
     "A memory object's destructor callbacks run at its first release.", .variant = NEWEST_FIRST,
     .hooks.clSetMemObjectDestructorCallback = add_to_memory, .hooks.clReleaseMemObject = run_at_any_release},
    {"destructor-before-commands", FAULTY_DEFECT,
     "Destructor callbacks run at the last release, whatever commands or objects still need the object.",
     .variant = NEWEST_FIRST, .includes = "idle-until-flush",
     .hooks.clSetMemObjectDestructorCallback = add_to_memory,
     .hooks.clSetContextDestructorCallback = add_to_context, .watch = run_at_last_release},
    {"map-keeps-reference", FAULTY_DEFECT, "A buffer that has been mapped is never deleted.",
     .command = retain_when_mapped},
};

FAULTY_FAMILY(self, modes)
