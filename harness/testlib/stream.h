/* Moving generated data to a device and checking what comes back, a chunk at a time,
 * so that host memory does not grow with the size. */
#pragma once

#include "device/buffer.h"
#include "testlib/mismatch.h"

/* `count` elements that are computed on demand. `fill` is asked for consecutive runs from element 0 on, so it
 * may carry state from one to the next, and must start afresh whenever `first` is 0. */
struct stream {
    const struct element *element;
    uint64_t count;
    void (*fill)(void *state, uint64_t first, size_t count, void *out);
    void *state;
};

enum {
    GUARD_BYTES = 256
};

/* A buffer of `size` bytes, which may be 0, followed by a guard zone of poison. */
struct buffer *guarded_buffer(struct test *test, uint64_t size);
/* The same, all poison, for output. */
struct buffer *poisoned_buffer(struct test *test, uint64_t size);
/* Fills a range with poison, on any OpenCL version. */
void poison(struct test *test, struct buffer *buffer, uint64_t offset, uint64_t size);
/* Observes wrong data where the guard zone of such a buffer has changed. */
void check_guard(struct test *test, struct buffer *buffer, const char *name);

void upload_stream(struct test *test, struct buffer *buffer, const struct stream *stream);

/* Waits for all commands, then shows `visit` the first `count` elements of the buffer in consecutive runs. */
void download(struct test *test, struct buffer *buffer, size_t element_size, uint64_t count,
              void (*visit)(void *state, uint64_t first, size_t count, const void *data), void *state);

/* Compares the buffer with `expected` bit for bit, and observes wrong data with a diagnosis (mismatch.h).
 * `group` is the number of elements that one work-group handles, or 0. Returns whether all was right. */
bool check_stream(struct test *test, struct buffer *buffer, const struct stream *expected, uint64_t group);

/* After wrong data: reads an input back, and adds a detail that says whether it is intact. */
void diagnose_input(struct test *test, struct buffer *buffer, const struct stream *input);
