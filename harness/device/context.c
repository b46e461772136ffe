#include "device/state.h"

#include <stdlib.h>

enum {
    MOST_KEPT_PROGRAMS = 256
};

void context_create(struct test *test, struct context *context)
{
    if (!context->device_count)
        context->devices[context->device_count++].object = &test->session->device;
    context->object = object_create(
        test, &(struct call){CALL_clCreateContext,
                             .arguments = {LIST(NUMBER(CL_CONTEXT_PLATFORM), OBJECT(&test->session->platform),
                                                NUMBER(0)),
                                           NUMBER(context->device_count),
                                           {.items = context->devices, .count = context->device_count}}});
    object_keep(test, context->object);
}

static void release_kept(struct session *session, struct object *object)
{
    for (; object && object->references; object->references--, session->live_objects--)
        release_once(session, object);
    free(object);
}

static void release_programs(struct session *session, struct context *context)
{
    while (context->programs) {
        struct kept_program *program = context->programs;
        context->programs = program->older;
        release_kept(session, program->object);
        free(program->text);
        free(program->options);
        free(program);
    }
    context->program_count = 0;
}

void context_trim(struct session *session, struct context *context)
{
    if (context->program_count > MOST_KEPT_PROGRAMS)
        release_programs(session, context);
}

void context_release(struct session *session, struct context *context)
{
    release_programs(session, context);
    release_kept(session, context->object);
    *context = (struct context){0};
}

size_t context_use_devices(struct test *test, size_t most)
{
    struct context *context = &test->private_context;
    const size_t count = test_device(test)->platform_devices;
    struct call list = {CALL_clGetDeviceIDs, .arguments = {OBJECT(&test->session->platform),
                                                           NUMBER(CL_DEVICE_TYPE_ALL),
                                                           NUMBER(count),
                                                           {.count = count}}};
    call_make(test, &list);
    context->devices[context->device_count++].object = &test->session->device;
    for (size_t i = 0; i < count && context->device_count < min_u64(most, MOST_CONTEXT_DEVICES); i++)
        if (list.objects[i]->handle && list.objects[i]->handle != test->session->device.handle)
            context->devices[context->device_count++].object = list.objects[i];

    object_release(test, test->queue);
    test->context = context;
    context_create(test, context);
    test->queue = (struct object *)queue_create(test, 0, 0);
    return context->device_count;
}

void context_cycle(struct test *test)
{
    struct context *own_context = test->context;
    struct context further = {0};
    context_create(test, &further);
    test->context = &further;
    struct queue *queue = queue_create(test, 0, 0);
    struct buffer *buffer = buffer_create(test, CL_MEM_READ_WRITE, 4 * KIB, NULL);
    buffer_release(test, buffer);
    queue_release(test, queue);
    test->context = own_context;
    context_release(test->session, &further);
}
