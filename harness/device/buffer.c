/* The life of a buffer, and the commands that move its bytes. */
#include "device/state.h"

#include <string.h>

struct buffer *buffer_create(struct test *test, cl_mem_flags flags, uint64_t size, void *host_pointer)
{
    /* The memory behind a pointer that no flag asks for may be smaller. */
    const size_t lent = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) ? size : 0;
    return object_create(
        test, &(struct call){CALL_clCreateBuffer, .arguments = {OBJECT(test->context->object), NUMBER(flags),
                                                                NUMBER(size), BYTES(host_pointer, lent)}});
}

struct buffer *buffer_create_sub(struct test *test, struct buffer *parent, cl_mem_flags flags,
                                 uint64_t origin, uint64_t size)
{
    return object_create(
        test, &(struct call){CALL_clCreateSubBuffer, .arguments = {OBJECT(parent), NUMBER(flags),
                                                                   NUMBER(CL_BUFFER_CREATE_TYPE_REGION),
                                                                   LIST(NUMBER(origin), NUMBER(size))}});
}

void buffer_release(struct test *test, struct buffer *buffer)
{
    object_release(test, (struct object *)buffer);
}

void buffer_hold(struct test *test, struct buffer *buffer)
{
    ((struct object *)buffer)->next = test->held;
    test->held = (struct object *)buffer;
}

void release_held_buffers(struct test *test)
{
    while (test->held) {
        struct object *buffer = test->held;
        test->held = buffer->next;
        object_release(test, buffer);
    }
}

uint64_t buffer_size(const struct buffer *buffer)
{
    return ((const struct object *)buffer)->size;
}

void buffer_query(struct test *test, const struct buffer *buffer, cl_mem_info name, void *value, size_t size)
{
    memset(value, 0, size);
    object_query(test, CALL_clGetMemObjectInfo, buffer, name, value, size);
}

/* Past the buffer's end a transfer is invalid, and the host's memory may be smaller than it says. */
static struct argument host_bytes(const struct buffer *buffer, const void *data, uint64_t offset,
                                  uint64_t size)
{
    return (struct argument)BYTES(data, capped_sum(offset, size) <= buffer_size(buffer) ? size : 0);
}

void buffer_write(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size, const void *data,
                  const struct order *order)
{
    ENQUEUE(CALL_clEnqueueWriteBuffer, OBJECT(buffer), NUMBER(offset), NUMBER(size),
            host_bytes(buffer, data, offset, size));
}

void buffer_read(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size, void *data,
                 const struct order *order)
{
    ENQUEUE(CALL_clEnqueueReadBuffer, OBJECT(buffer), NUMBER(offset), NUMBER(size),
            host_bytes(buffer, data, offset, size));
}

void buffer_copy(struct test *test, struct buffer *from, struct buffer *to, uint64_t from_offset,
                 uint64_t to_offset, uint64_t size, const struct order *order)
{
    ENQUEUE(CALL_clEnqueueCopyBuffer, OBJECT(from), OBJECT(to), NUMBER(from_offset), NUMBER(to_offset),
            NUMBER(size));
}

void buffer_fill(struct test *test, struct buffer *buffer, const void *pattern, size_t pattern_size,
                 uint64_t offset, uint64_t size, const struct order *order)
{
    const struct device_info *device = test_device(test);
    if (device->version >= 120 && pattern_size == sizeof(cl_long16) &&
        pattern_size > device_largest_pattern(device))
        test_skip(test, "a fill pattern of %zu bytes needs 64-bit integers or doubles", pattern_size);
    ENQUEUE(CALL_clEnqueueFillBuffer, OBJECT(buffer), BYTES(pattern, pattern_size), NUMBER(pattern_size),
            NUMBER(offset), NUMBER(size));
}

void *buffer_map(struct test *test, struct buffer *buffer, cl_map_flags flags, uint64_t offset, uint64_t size,
                 const struct order *order)
{
    void *pointer =
        ENQUEUE(CALL_clEnqueueMapBuffer, OBJECT(buffer), NUMBER(flags), NUMBER(offset), NUMBER(size)).pointer;
    return test_ok(test) ? pointer : NULL;
}

void buffer_unmap(struct test *test, struct buffer *buffer, void *mapped, const struct order *order)
{
    ENQUEUE(CALL_clEnqueueUnmapMemObject, OBJECT(buffer), POINTER(mapped));
}

/* The offset behind a rectangle's last byte, or with `padded` behind its last slice. */
static uint64_t rect_end(const struct rect *rect, const size_t region[3], bool padded)
{
    const uint64_t row = rect->row_pitch ? rect->row_pitch : region[0];
    const uint64_t slice = rect->slice_pitch ? rect->slice_pitch : capped_product(row, region[1]);
    const uint64_t steps[] = {1, row, slice};
    uint64_t end = !padded;
    for (size_t i = 0; i < 3; i++) {
        const uint64_t last = padded ? (i == 2) * region[2] : region[i] - 1;
        end = capped_sum(end, capped_product(capped_sum(rect->origin[i], last), steps[i]));
    }
    return end;
}

static void transfer_rect(struct test *test, enum call_id id, struct buffer *buffer,
                          const struct rect *in_buffer, const struct rect *on_host, const size_t region[3],
                          const void *data, const struct order *order)
{
    const bool fits = rect_end(in_buffer, region, false) <= buffer_size(buffer);
    const struct call call =
        ENQUEUE(id, OBJECT(buffer), SIZES(in_buffer->origin), SIZES(on_host->origin), SIZES(region),
                NUMBER(in_buffer->row_pitch), NUMBER(in_buffer->slice_pitch), NUMBER(on_host->row_pitch),
                NUMBER(on_host->slice_pitch), BYTES(data, fits ? rect_end(on_host, region, false) : 0));

    /* The specification does not say whether the padding after a rectangle's last row and slice must be
     * within the buffer too, so a read or write that is refused for that alone breaks no requirement. */
    struct observation *seen = &test->outcome.observation;
    if (call.code == CL_INVALID_VALUE && seen->call == call_rows[id].name &&
        rect_end(in_buffer, region, true) > buffer_size(buffer))
        seen->rule = (struct rule){
            .type = RULE_ROBUSTNESS,
            .text = "A rectangle whose bytes are within the buffer is accepted, wherever its padding ends."};
}

void buffer_write_rect(struct test *test, struct buffer *buffer, const struct rect *in_buffer,
                       const struct rect *on_host, const size_t region[3], const void *data,
                       const struct order *order)
{
    transfer_rect(test, CALL_clEnqueueWriteBufferRect, buffer, in_buffer, on_host, region, data, order);
}

void buffer_read_rect(struct test *test, struct buffer *buffer, const struct rect *in_buffer,
                      const struct rect *on_host, const size_t region[3], void *data,
                      const struct order *order)
{
    transfer_rect(test, CALL_clEnqueueReadBufferRect, buffer, in_buffer, on_host, region, data, order);
}

void buffer_copy_rect(struct test *test, struct buffer *from, struct buffer *to, const struct rect *in_from,
                      const struct rect *in_to, const size_t region[3], const struct order *order)
{
    ENQUEUE(CALL_clEnqueueCopyBufferRect, OBJECT(from), OBJECT(to), SIZES(in_from->origin),
            SIZES(in_to->origin), SIZES(region), NUMBER(in_from->row_pitch), NUMBER(in_from->slice_pitch),
            NUMBER(in_to->row_pitch), NUMBER(in_to->slice_pitch));
}
