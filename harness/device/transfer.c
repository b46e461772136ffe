/* The commands that move a buffer's bytes. */
#include "device/call.h"

#include <stdlib.h>

#define RANGE_FORMAT "buffer of %" PRIu64 ", offset=%" PRIu64 ", size=%" PRIu64

void buffer_write(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size, const void *data,
                  const struct order *order)
{
    struct call call = call_begin(test, "clEnqueueWriteBuffer", RANGE_FORMAT, buffer->size, offset, size);
    command_prepare(&call, order, true);
    while (call_attempt(&call))
        call.code = clEnqueueWriteBuffer(call.queue, buffer->handle, call.blocking, offset, size, data,
                                         call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}

void buffer_read(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size, void *data,
                 const struct order *order)
{
    struct call call = call_begin(test, "clEnqueueReadBuffer", RANGE_FORMAT, buffer->size, offset, size);
    command_prepare(&call, order, true);
    while (call_attempt(&call))
        call.code = clEnqueueReadBuffer(call.queue, buffer->handle, call.blocking, offset, size, data,
                                        call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}

void buffer_copy(struct test *test, struct buffer *from, struct buffer *to, uint64_t from_offset,
                 uint64_t to_offset, uint64_t size, const struct order *order)
{
    struct call call =
        call_begin(test, "clEnqueueCopyBuffer", RANGE_FORMAT ", to buffer of %" PRIu64 ", offset=%" PRIu64,
                   from->size, from_offset, size, to->size, to_offset);
    command_prepare(&call, order, false);
    while (call_attempt(&call))
        call.code = clEnqueueCopyBuffer(call.queue, from->handle, to->handle, from_offset, to_offset, size,
                                        call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}

void buffer_fill(struct test *test, struct buffer *buffer, const void *pattern, size_t pattern_size,
                 uint64_t offset, uint64_t size, const struct order *order)
{
    if (test_device(test)->version < 120)
        test_skip(test, "clEnqueueFillBuffer needs OpenCL 1.2");
    if (pattern_size == sizeof(cl_long16) && pattern_size > device_largest_pattern(test_device(test)))
        test_skip(test, "a fill pattern of %zu bytes needs 64-bit integers or doubles", pattern_size);
    struct call call = call_begin(test, "clEnqueueFillBuffer", RANGE_FORMAT ", pattern_size=%zu",
                                  buffer->size, offset, size, pattern_size);
    command_prepare(&call, order, false);
    while (call_attempt(&call))
        call.code = clEnqueueFillBuffer(call.queue, buffer->handle, pattern, pattern_size, offset, size,
                                        call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}

void *buffer_map(struct test *test, struct buffer *buffer, cl_map_flags flags, uint64_t offset, uint64_t size,
                 const struct order *order)
{
    static const struct rule rule = {RULE_REQUIRED,
                                     "A map that reports success returns a pointer to the region.",
                                     "clEnqueueMapBuffer", 0, 0};
    void *pointer = NULL;
    struct call call = call_begin(test, "clEnqueueMapBuffer", RANGE_FORMAT ", flags=%#" PRIx64, buffer->size,
                                  offset, size, flags);
    if (!(buffer->flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)))
        call.other_refusal = CL_MAP_FAILURE;
    command_prepare(&call, order, true);
    while (call_attempt(&call))
        pointer = clEnqueueMapBuffer(call.queue, buffer->handle, call.blocking, flags, offset, size,
                                     call.wait_count, call.wait, &call.event, &call.code);
    command_enqueued(&call);
    if (!call_succeeded(&call))
        return NULL;
    if (!pointer) {
        test_observe(test, SYMPTOM_WRONG_CODE, &rule, "%s(%s) reported success and gave NULL", call.name,
                     call.arguments);
        return NULL;
    }
    struct mapping *mapping = xmalloc(sizeof *mapping);
    *mapping = (struct mapping){test->mappings, buffer, pointer};
    test->mappings = mapping;
    return test_ok(test) ? pointer : NULL;
}

/* Takes one mapping of the buffer off the list, at any address where `pointer` is NULL, and returns its
 * address. */
static void *forget_mapping(struct test *test, const struct buffer *buffer, const void *pointer)
{
    for (struct mapping **link = &test->mappings; *link; link = &(*link)->next) {
        struct mapping *mapping = *link;
        if (mapping->buffer != buffer || (pointer && mapping->pointer != pointer))
            continue;
        void *address = mapping->pointer;
        *link = mapping->next;
        free(mapping);
        return address;
    }
    return NULL;
}

void buffer_unmap(struct test *test, struct buffer *buffer, void *mapped, const struct order *order)
{
    struct call call = call_begin(test, "clEnqueueUnmapMemObject", "buffer of %" PRIu64, buffer->size);
    command_prepare(&call, order, false);
    while (call_attempt(&call))
        call.code = clEnqueueUnmapMemObject(call.queue, buffer->handle, mapped, call.wait_count, call.wait,
                                            &call.event);
    if (call_succeeded(&call))
        forget_mapping(test, buffer, mapped);
    command_enqueued(&call);
}

void unmap_what_is_left(struct test *test, const struct buffer *buffer)
{
    struct trace *trace = test->session->trace;
    for (void *pointer; (pointer = forget_mapping(test, buffer, NULL));) {
        if (test->outcome.abandoned)
            continue;
        struct trace_call *call = trace_begin(trace, "clEnqueueUnmapMemObject", "left mapped");
        trace_end(trace, call,
                  clEnqueueUnmapMemObject(test->queue->handle, buffer->handle, pointer, 0, NULL, NULL));
        commands_drain(test);
    }
}

static struct call rect_call(struct test *test, const char *name, const struct rect *a, const struct rect *b,
                             const size_t region[3])
{
    return call_begin(
        test, name,
        "region=%zux%zux%zu, origin=%zu,%zu,%zu pitches=%zu,%zu; origin=%zu,%zu,%zu pitches=%zu,%zu",
        region[0], region[1], region[2], a->origin[0], a->origin[1], a->origin[2], a->row_pitch,
        a->slice_pitch, b->origin[0], b->origin[1], b->origin[2], b->row_pitch, b->slice_pitch);
}

/* The specification does not say whether the padding after a rectangle's last row and slice must be within
 * the buffer too, so a read or write that is refused for that alone breaks no requirement. */
static void excuse_padding(const struct call *call, const struct buffer *buffer, const struct rect *rect,
                           const size_t region[3])
{
    struct observation *seen = &call->test->outcome.observation;
    const uint64_t row = rect->row_pitch ? rect->row_pitch : region[0];
    const uint64_t slice = rect->slice_pitch ? rect->slice_pitch : row * region[1];
    const uint64_t end = rect->origin[0] + rect->origin[1] * row + (rect->origin[2] + region[2]) * slice;
    if (call->code == CL_INVALID_VALUE && seen->call == call->name && end > buffer->size)
        seen->rule = (struct rule){
            .type = RULE_ROBUSTNESS,
            .text = "A rectangle whose bytes are within the buffer is accepted, wherever its padding ends."};
}

void buffer_write_rect(struct test *test, struct buffer *buffer, const struct rect *in_buffer,
                       const struct rect *on_host, const size_t region[3], const void *data,
                       const struct order *order)
{
    struct call call = rect_call(test, "clEnqueueWriteBufferRect", in_buffer, on_host, region);
    command_prepare(&call, order, true);
    while (call_attempt(&call))
        call.code = clEnqueueWriteBufferRect(call.queue, buffer->handle, call.blocking, in_buffer->origin,
                                             on_host->origin, region, in_buffer->row_pitch,
                                             in_buffer->slice_pitch, on_host->row_pitch, on_host->slice_pitch,
                                             data, call.wait_count, call.wait, &call.event);
    excuse_padding(&call, buffer, in_buffer, region);
    command_enqueued(&call);
}

void buffer_read_rect(struct test *test, struct buffer *buffer, const struct rect *in_buffer,
                      const struct rect *on_host, const size_t region[3], void *data,
                      const struct order *order)
{
    struct call call = rect_call(test, "clEnqueueReadBufferRect", in_buffer, on_host, region);
    command_prepare(&call, order, true);
    while (call_attempt(&call))
        call.code = clEnqueueReadBufferRect(call.queue, buffer->handle, call.blocking, in_buffer->origin,
                                            on_host->origin, region, in_buffer->row_pitch,
                                            in_buffer->slice_pitch, on_host->row_pitch, on_host->slice_pitch,
                                            data, call.wait_count, call.wait, &call.event);
    excuse_padding(&call, buffer, in_buffer, region);
    command_enqueued(&call);
}

void buffer_copy_rect(struct test *test, struct buffer *from, struct buffer *to, const struct rect *in_from,
                      const struct rect *in_to, const size_t region[3], const struct order *order)
{
    struct call call = rect_call(test, "clEnqueueCopyBufferRect", in_from, in_to, region);
    command_prepare(&call, order, false);
    while (call_attempt(&call))
        call.code =
            clEnqueueCopyBufferRect(call.queue, from->handle, to->handle, in_from->origin, in_to->origin,
                                    region, in_from->row_pitch, in_from->slice_pitch, in_to->row_pitch,
                                    in_to->slice_pitch, call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}
