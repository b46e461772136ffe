/* The life of a buffer. */
#include "device/call.h"

#include <string.h>

static void release_buffer(struct test *test, struct owned *owned)
{
    struct buffer *buffer = (struct buffer *)owned;
    unmap_what_is_left(test, buffer);
    test->live_bytes -= buffer->footprint;
    test->largest_buffer = min_u64(test->largest_buffer, test->live_bytes);
    struct trace_call *release = release_begin(test, "clReleaseMemObject", buffer->handle);
    if (release)
        release_end(test, release, clReleaseMemObject(buffer->handle));
}

struct buffer *buffer_create(struct test *test, cl_mem_flags flags, uint64_t size, void *host_pointer)
{
    struct buffer *buffer = own(test, sizeof *buffer, release_buffer);
    buffer->size = size;
    buffer->flags = flags;
    struct call call = call_begin(test, "clCreateBuffer", "flags=%#" PRIx64 ", size=%" PRIu64 ", host_ptr=%s",
                                  flags, size, host_pointer ? "given" : "NULL");
    call.modest = memory_is_modest(test, size);
    while (call_attempt(&call))
        buffer->handle = clCreateBuffer(test->context->handle, flags, size, host_pointer, &call.code);
    if (call_created(&call, buffer->handle)) {
        buffer->footprint = size;
        test->live_bytes += size;
        test->largest_buffer = max_u64(test->largest_buffer, size);
    }
    return buffer;
}

struct buffer *buffer_create_sub(struct test *test, struct buffer *parent, cl_mem_flags flags,
                                 uint64_t origin, uint64_t size)
{
    struct buffer *buffer = own(test, sizeof *buffer, release_buffer);
    buffer->size = size;
    buffer->flags = flags | parent->flags;
    const cl_buffer_region region = {origin, size};
    struct call call =
        call_begin(test, "clCreateSubBuffer",
                   "buffer of %" PRIu64 ", flags=%#" PRIx64 ", origin=%" PRIu64 ", size=%" PRIu64,
                   parent->size, flags, origin, size);
    while (call_attempt(&call))
        buffer->handle =
            clCreateSubBuffer(parent->handle, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, &call.code);
    call_created(&call, buffer->handle);
    return buffer;
}

void buffer_release(struct test *test, struct buffer *buffer)
{
    disown(test, &buffer->owned);
}

void buffer_hold(struct test *test, struct buffer *buffer)
{
    buffer->next_held = test->held;
    test->held = buffer;
}

void release_held_buffers(struct test *test)
{
    while (test->held) {
        struct buffer *buffer = test->held;
        test->held = buffer->next_held;
        buffer_release(test, buffer);
    }
}

uint64_t buffer_size(const struct buffer *buffer)
{
    return buffer->size;
}

void buffer_query(struct test *test, const struct buffer *buffer, cl_mem_info name, void *value, size_t size)
{
    memset(value, 0, size);
    struct call call = call_begin(test, "clGetMemObjectInfo", "%#" PRIx32, name);
    while (call_attempt(&call))
        call.code = clGetMemObjectInfo(buffer->handle, name, size, value, NULL);
}
