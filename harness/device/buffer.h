/* Buffers and transfers. Arguments go to the driver as given, valid or not. Sizes are in bytes. */
#pragma once

#include "device/queue.h"

struct buffer;

struct buffer *buffer_create(struct test *test, cl_mem_flags flags, uint64_t size, void *host_pointer);
struct buffer *buffer_create_sub(struct test *test, struct buffer *parent, cl_mem_flags flags,
                                 uint64_t origin, uint64_t size);
/* Ends the handle too. It works after an observation and in a failed probe, as all releases do. */
void buffer_release(struct test *test, struct buffer *buffer);
/* Gives the buffer up without releasing it, as a garbage-collected host does: the retry remedy `release`
 * frees it. The handle must not be used again. */
void buffer_hold(struct test *test, struct buffer *buffer);
uint64_t buffer_size(const struct buffer *buffer);
/* clGetMemObjectInfo, for a value of exactly `size` bytes. */
void buffer_query(struct test *test, const struct buffer *buffer, cl_mem_info name, void *value, size_t size);

void buffer_write(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size, const void *data,
                  const struct order *order);
void buffer_read(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size, void *data,
                 const struct order *order);
void buffer_copy(struct test *test, struct buffer *from, struct buffer *to, uint64_t from_offset,
                 uint64_t to_offset, uint64_t size, const struct order *order);
/* From OpenCL 1.2: on an older device it skips the test. */
void buffer_fill(struct test *test, struct buffer *buffer, const void *pattern, size_t pattern_size,
                 uint64_t offset, uint64_t size, const struct order *order);
/* NULL where the call failed or was not made. What is still mapped when the buffer is released is unmapped.
 */
void *buffer_map(struct test *test, struct buffer *buffer, cl_map_flags flags, uint64_t offset, uint64_t size,
                 const struct order *order);
void buffer_unmap(struct test *test, struct buffer *buffer, void *mapped, const struct order *order);

/* One side of a rectangular transfer. */
struct rect {
    size_t origin[3];
    size_t row_pitch;
    size_t slice_pitch;
};

void buffer_write_rect(struct test *test, struct buffer *buffer, const struct rect *in_buffer,
                       const struct rect *on_host, const size_t region[3], const void *data,
                       const struct order *order);
void buffer_read_rect(struct test *test, struct buffer *buffer, const struct rect *in_buffer,
                      const struct rect *on_host, const size_t region[3], void *data,
                      const struct order *order);
void buffer_copy_rect(struct test *test, struct buffer *from, struct buffer *to, const struct rect *in_from,
                      const struct rect *in_to, const size_t region[3], const struct order *order);
