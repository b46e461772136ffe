/* A scan on the device: its kernels, and the buffers for the totals of each level (shape.h). */
#pragma once

#include "testlib/scan/shape.h"

/* With spans of two, the shortest, the largest size has this many levels above it. */
enum {
    SCAN_MOST_LEVELS = 39
};

struct scan_level {
    uint64_t count;
    struct buffer *values;
    struct buffer *heads; /* empty where there are no segments */
};

struct scanner {
    const struct scan_problem *problem;
    struct scan_shape shape; /* with the group that the kernels can have */
    struct kernel *reduce;
    struct kernel *scan;
    size_t level_count;
    struct scan_level totals[SCAN_MOST_LEVELS];
};

/* Skips the test unless the device has `all` bytes of global memory. */
void scan_require_memory(struct test *test, uint64_t all);

/* Builds the kernels and makes the buffers, or skips the test where the device cannot run this scan. The
 * group is no larger than `most_group`, which is for other kernels that are to share it. Borrows the problem.
 */
void scanner_init(struct test *test, struct scanner *scanner, const struct scan_problem *problem,
                  const struct scan_method *method, uint64_t most_group);
/* `in` and `out` may be one buffer. `heads` is read only where there are segments. */
void scanner_enqueue(struct test *test, const struct scanner *scanner, struct buffer *in,
                     struct buffer *heads, struct buffer *out);
/* After a scan it holds one element: what the last segment combines to, without the initial value. */
struct buffer *scanner_total(const struct scanner *scanner);
void scanner_check_guards(struct test *test, const struct scanner *scanner);
void scanner_release(struct test *test, struct scanner *scanner);
