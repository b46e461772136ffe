/* A sort as a list of launches, which a test runs and its reproducer prints. */
#pragma once

#include "testlib/sort/layout.h"

/* A buffer of keys, and one of values where the test has pairs. Nothing writes the input. */
enum sort_place {
    SORT_INPUT,
    SORT_OUTPUT,
    SORT_SCRATCH,
    SORT_PLACE_COUNT
};

/* The names are those of the parameters in kernels/sort/common.cl. */
struct sort_launch {
    size_t kernel; /* an index into the layout's kernels */
    enum sort_place from;
    enum sort_place to;
    uint64_t items; /* the global size */
    uint32_t shift;
    uint64_t mask;
    uint64_t span;
    uint64_t stride;
};

struct sort_launches {
    uint64_t flip;
    uint64_t flip_negative;
    struct sort_launch *list; /* the caller frees it */
    size_t count;             /* at least 1, whatever the size */
    size_t capacity;
};

/* For a valid bit range. */
struct sort_launches sort_launches_of(const struct sort_params *params, const struct sort_layout *layout);
