/* The objects that a test owns, and what each call does to them. */
#include "device/state.h"

#include <stdio.h>
#include <stdlib.h>

struct object *object_own(struct test *test, enum object_type type, void *handle)
{
    struct object *object = xcalloc(1, sizeof *object);
    *object =
        (struct object){.type = type, .handle = handle, .references = handle != NULL, .older = test->newest};
    test->session->live_objects += object->references;
    if (test->newest)
        test->newest->newer = object;
    test->newest = object;
    return object;
}

static void take_off_list(struct test *test, struct object *object)
{
    if (object->older)
        object->older->newer = object->newer;
    if (object->newer)
        object->newer->older = object->older;
    if (test->newest == object)
        test->newest = object->older;
}

void object_keep(struct test *test, struct object *object)
{
    take_off_list(test, object);
    object->is_kept = true;
}

void *object_handle(const struct object *object)
{
    return object->handle;
}

enum object_type object_type(const struct object *object)
{
    return object->type;
}

struct object *test_object(struct test *test, enum object_type type)
{
    return type == OBJECT_PLATFORM  ? &test->session->platform
           : type == OBJECT_DEVICE  ? &test->session->device
           : type == OBJECT_CONTEXT ? test->context->object
                                    : test->queue;
}

static void mark_set(struct test *test, struct object *event)
{
    test->unset_events -= event->unset;
    event->unset = false;
}

static void complete_if_unset(struct test *test, struct object *event)
{
    if (event->unset && !test->outcome.abandoned) {
        const struct call call = {CALL_clSetUserEventStatus,
                                  .arguments = {OBJECT(event), NUMBER(CL_COMPLETE)}};
        struct recorded_call recorded = recorder_call(test, &call);
        struct trace_call *traced = trace_begin(test->session->trace, "clSetUserEventStatus", "CL_COMPLETE");
        trace_end(test->session->trace, traced, clSetUserEventStatus(event->handle, CL_COMPLETE));
        recorder_return(test, &call, &recorded);
    }
    mark_set(test, event);
}

void complete_user_events(struct test *test)
{
    for (struct object *object = test->newest; object && test->unset_events; object = object->older)
        complete_if_unset(test, object);
}

/* Takes one mapping of the buffer off the list, at any address where `pointer` is NULL. */
static struct mapping forget_mapping(struct test *test, const struct object *buffer, const void *pointer)
{
    for (struct mapping **link = &test->mappings; *link; link = &(*link)->next) {
        const struct mapping mapping = **link;
        if (mapping.buffer != buffer || (pointer && mapping.pointer != pointer))
            continue;
        free(*link);
        *link = mapping.next;
        return mapping;
    }
    return (struct mapping){0};
}

static void unmap_what_is_left(struct test *test, const struct object *buffer)
{
    struct trace *trace = test->session->trace;
    for (struct mapping mapping; (mapping = forget_mapping(test, buffer, NULL)).pointer;) {
        const struct object *queue = test->queues;
        while (queue && queue->context != buffer->context)
            queue = queue->next;
        if (test->outcome.abandoned || !buffer->references || !queue)
            continue;
        struct trace_call *call = trace_begin(trace, "clEnqueueUnmapMemObject", "left mapped");
        trace_end(trace, call,
                  clEnqueueUnmapMemObject(queue->handle, buffer->handle, mapping.pointer, 0, NULL, NULL));
        commands_drain(test);
    }
}

static void forget_queue(struct test *test, const struct object *queue)
{
    struct object **link = &test->queues;
    while (*link && *link != queue)
        link = &(*link)->next;
    if (*link)
        *link = queue->next;
    for (size_t i = 0; i < test->command_count; i++)
        if (test->commands[i].queue == queue)
            test->commands[i].queue = NULL;
}

static void count_release(struct test *test, struct object *object)
{
    if (!object || !object->references)
        return;
    test->session->live_objects--;
    if (--object->references)
        return;
    if (object->is_kept)
        test_taint(test);
    if (object->type == OBJECT_QUEUE)
        forget_queue(test, object);
    mark_set(test, object);
    test->live_bytes -= object->footprint;
    test->largest_buffer = min_u64(test->largest_buffer, test->live_bytes);
}

cl_int release_once(struct session *session, const struct object *object)
{
    const struct call_row *row = &call_rows[object_classes[object->type].release];
    const bool is_svm = object->type == OBJECT_SVM;
    const union word words[] = {{.pointer = is_svm ? object->context : object->handle},
                                {.pointer = object->handle}};
    struct trace_call *traced = trace_begin(session->trace, row->name, "");
    const cl_int code = (cl_int)row->invoke(session->functions[row - call_rows], words).number;
    trace_end_routine(session->trace, traced, code);
    return code;
}

void release_and_judge(struct test *test, struct object *object)
{
    static const struct rule rule = {RULE_REQUIRED, "Releasing a valid object succeeds.",
                                     "clReleaseMemObject", 0, 0};
    struct call call = {object_classes[object->type].release, .arguments = {OBJECT(object)}};
    struct recorded_call recorded = {0};
    if (object->node && object->type != OBJECT_SVM && !test->outcome.abandoned)
        recorded = recorder_call(test, &call);
    const cl_int code = test->outcome.abandoned ? CL_SUCCESS : release_once(test->session, object);
    call.code = code;
    recorder_return(test, &call, &recorded);
    count_release(test, object);
    if (code == CL_SUCCESS)
        return;
    const char *name = call_rows[object_classes[object->type].release].name;
    if (recorded.index)
        recorder_expect_codes(test, &(struct failure){.code = code, .entry = recorded.index}, recorded.index,
                              &(cl_int){CL_SUCCESS}, 1);
    test_taint(test);
    if (is_resource_error(code))
        test_warn(test, "%s was refused with %s", name, show_code(code).text);
    else
        test_observe(test, SYMPTOM_WRONG_CODE, &rule, "%s of a valid object failed with %s", name,
                     show_code(code).text);
}

void object_release(struct test *test, struct object *object)
{
    if (object->is_kept)
        return;
    unmap_what_is_left(test, object);
    complete_if_unset(test, object);
    while (object->references)
        release_and_judge(test, object);
    take_off_list(test, object);
    free(object);
}

struct object *event_share(struct test *test, cl_event handle, uint32_t node)
{
    struct object *event = object_own(test, OBJECT_EVENT, NULL);
    event->handle = handle;
    event->node = node;
    /* A reproducer has no use for a second reference. */
    test->shares_event = true;
    if (!handle || !call_make(test, &(struct call){CALL_clRetainEvent, .arguments = {OBJECT(event)}}))
        event->handle = NULL;
    test->shares_event = false;
    return event;
}

static uint64_t number_named(const struct call *call, const char *name)
{
    return call->arguments[parameter_named(call->id, name)].number;
}

/* What the kernel declares statically counts too, where the driver will say. */
static bool launch_is_modest(struct test *test, const struct object *kernel, const struct argument *local)
{
    uint64_t group = local->items != NULL;
    for (size_t i = 0; local->items && i < local->count; i++)
        group = capped_product(group, local->items[i].number);
    test->outcome.largest_group = max_u64(test->outcome.largest_group, group);
    if (!kernel || !memory_is_modest(test, 0))
        return false;
    cl_ulong bytes = 0;
    struct trace_call *query = trace_begin(test->session->trace, "clGetKernelWorkGroupInfo", kernel->name);
    trace_end_routine(test->session->trace, query,
                      clGetKernelWorkGroupInfo(kernel->handle, test->session->device.handle,
                                               CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL));
    const struct device_info *device = test_device(test);
    return max_u64(bytes, kernel->local_arguments) < device->local_mem / 8 &&
           (group <= 1 || group < device->max_wg / 8);
}

static bool allocates(enum call_id id)
{
    return id == CALL_clCreateBuffer || id == CALL_clCreateBufferWithProperties || id == CALL_clSVMAlloc;
}

bool usage_is_modest(struct test *test, const struct call *call)
{
    const struct argument *arguments = call->arguments;
    if (call->id == CALL_clEnqueueNDRangeKernel)
        return launch_is_modest(test, arguments[1].object, &arguments[5]);
    if (call->id == CALL_clSetKernelArg && arguments[0].object) {
        struct object *kernel = arguments[0].object;
        const bool is_local = !arguments[3].pointer && !arguments[3].items;
        kernel->local_arguments =
            capped_sum(arguments[1].number ? kernel->local_arguments : 0, is_local ? arguments[2].number : 0);
        if (kernel->local_arguments >= test_device(test)->local_mem / 8)
            return false;
    }
    return memory_is_modest(test, allocates(call->id) ? number_named(call, "size") : 0);
}

static void describe_new(struct test *test, const struct call *call, struct object *object)
{
    const struct object *parent = call->arguments[0].object;
    const struct argument *region = &call->arguments[3];
    if (parent)
        object->context = parent->type == OBJECT_CONTEXT ? parent->handle : parent->context;
    object->flags = number_named(call, "flags") | (parent ? parent->flags : 0);
    object->size = call->id == CALL_clCreateSubBuffer && region->count > 1 ? region->items[1].number
                                                                           : number_named(call, "size");
    if (call->id == CALL_clCreateKernel && call->arguments[1].pointer)
        snprintf(object->name, sizeof object->name, "%s", (const char *)call->arguments[1].pointer);
    if (!object->handle)
        return;
    if (allocates(call->id)) {
        object->footprint = object->size;
        test->live_bytes += object->size;
        test->largest_buffer = max_u64(test->largest_buffer, object->size);
    }
    if (object->type == OBJECT_QUEUE) {
        object->device = call->arguments[parameter_named(call->id, "device")].object;
        object->next = test->queues;
        test->queues = object;
    }
    object->unset = call->id == CALL_clCreateUserEvent;
    test->unset_events += object->unset;
}

/* Platforms and root devices are found, not made, so there is nothing to release. */
static void take_in_list(struct test *test, struct call *call, void *const *handles)
{
    const size_t index = parameter_of_type(call->id, PARAMETER_OBJECTS_OUT);
    const size_t room = call->arguments[index].count;
    const bool are_found = call->id == CALL_clGetPlatformIDs || call->id == CALL_clGetDeviceIDs;
    call->objects = room ? arena_alloc(&test->arena, room, sizeof(struct object *)) : NULL;
    for (size_t i = 0; i < room; i++) {
        void *handle = handles ? handles[i] : NULL;
        call->objects[i] =
            object_own(test, call_rows[call->id].parameters[index].object, are_found ? NULL : handle);
        call->objects[i]->handle = handle;
    }
}

static void count_svm_free(struct test *test, const void *pointer)
{
    for (struct object *object = test->newest; object; object = object->older)
        if (object->type == OBJECT_SVM && object->handle == pointer)
            count_release(test, object);
}

static void count_effects(struct test *test, const struct call *call)
{
    const struct argument *arguments = call->arguments;
    struct object *first = arguments[0].object;
    if (first && call->id == object_classes[first->type].retain) {
        first->references++;
        test->session->live_objects++;
    } else if (first && call->id == object_classes[first->type].release) {
        count_release(test, first);
    } else if (first && call->id == CALL_clSetUserEventStatus) {
        mark_set(test, first);
        test->dependency_failed |= (cl_int)arguments[1].number < 0;
    } else if (call_rows[call->id].returns == OBJECT_MAPPING) {
        struct mapping *mapping = xmalloc(sizeof *mapping);
        *mapping = (struct mapping){test->mappings, arguments[1].object, call->pointer};
        test->mappings = mapping;
    } else if (call->id == CALL_clEnqueueUnmapMemObject && arguments[2].pointer) {
        forget_mapping(test, arguments[1].object, arguments[2].pointer);
    } else if (call->id == CALL_clSVMFree) {
        count_svm_free(test, arguments[1].pointer);
    }
    /* With a callback, freeing is left to the application. */
    for (size_t i = 0; call->id == CALL_clEnqueueSVMFree && !arguments[3].number && i < arguments[2].count;
         i++)
        count_svm_free(test, arguments[2].items[i].pointer);
}

void objects_take_in(struct test *test, struct call *call, const struct answer *answer, bool succeeded)
{
    const enum object_type returns = call_rows[call->id].returns;
    call->pointer = succeeded && returns >= OBJECT_SVM ? answer->result : NULL;
    if (returns != OBJECT_CODE && returns <= OBJECT_SVM) {
        call->object = object_own(test, returns, answer->result);
        describe_new(test, call, call->object);
    }
    take_in_list(test, call, succeeded ? answer->handles : NULL);
    if (succeeded)
        count_effects(test, call);
}
