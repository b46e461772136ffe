/* What a scan computes, and its input. An element depends on the stream and its index alone, and is chosen
 * for the operator, so that a lost element or carry shows in the output at any size. */
#pragma once

#include "testlib/scan/type.h"
#include "testlib/stream.h"

#define SCAN_LARGEST_SIZE (UINT64_C(1) << 39)

enum scan_op {
    SCAN_ADD,
    SCAN_MIN,
    SCAN_MAX,
    SCAN_AFFINE
};

enum scan_segments {
    SEGMENTS_NONE,
    SEGMENTS_TINY,
    SEGMENTS_MEDIUM,
    SEGMENTS_HUGE,
    SEGMENTS_BOUNDARIES
};

struct scan_problem {
    struct scan_type type;
    enum scan_op op;
    enum scan_segments segments;
    bool inclusive;
    bool has_initial;
    uint64_t initial;
    uint64_t size;
    uint64_t stream;
    uint64_t boundary; /* SEGMENTS_BOUNDARIES start on and beside the multiples of this */
};

uint64_t scan_input_at(const struct scan_problem *problem, size_t field, uint64_t index);
/* Whether a segment starts at `index`. */
bool scan_head_at(const struct scan_problem *problem, uint64_t index);
/* Whether it is a plain sum of 32-bit integers: the case that is run at the largest sizes, and timed. */
bool scan_is_sum32(const struct scan_problem *problem);

/* Both streams borrow the problem. Padding is zero. */
struct stream scan_input(struct scan_problem *problem);
/* A byte for each element, or no elements where there are no segments. */
struct stream scan_heads(struct scan_problem *problem);
