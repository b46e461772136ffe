#include "device/call.h"

#include <stdlib.h>

enum {
    MOST_KEPT_PROGRAMS = 256
};

void context_create(struct test *test, struct context *context)
{
    if (!context->device_count)
        context->devices[context->device_count++] = test->session->device;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)test->session->platform, 0};
    struct call call = call_begin(test, "clCreateContext", "%zu devices", context->device_count);
    while (call_attempt(&call))
        context->handle = clCreateContext(properties, (cl_uint)context->device_count, context->devices, NULL,
                                          NULL, &call.code);
    call_created(&call, context->handle);
}

static void release_programs(struct session *session, struct context *context)
{
    while (context->programs) {
        struct program *program = context->programs;
        context->programs = program->older;
        struct trace_call *call = trace_begin(session->trace, "clReleaseProgram", "");
        trace_end_routine(session->trace, call, clReleaseProgram(program->handle));
        session->live_objects--;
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
    if (context->handle) {
        struct trace_call *call = trace_begin(session->trace, "clReleaseContext", "");
        trace_end(session->trace, call, clReleaseContext(context->handle));
        session->live_objects--;
    }
    *context = (struct context){0};
}

size_t context_use_devices(struct test *test, size_t most)
{
    struct context *context = &test->private_context;
    const struct device_list list = list_devices(test->session->trace, test->session->platform);
    context->devices[context->device_count++] = test->session->device;
    for (cl_uint i = 0; i < list.count && context->device_count < min_u64(most, MOST_CONTEXT_DEVICES); i++)
        if (list.ids[i] != test->session->device)
            context->devices[context->device_count++] = list.ids[i];

    queue_release(test, test->queue);
    test->context = context;
    context_create(test, context);
    test->queue = queue_create(test, 0, 0);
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
