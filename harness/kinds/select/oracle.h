/* The input of a selection, and what must come of it. */
#pragma once

#include "testlib/scan/type.h"
#include "testlib/stream.h"

enum select_op {
    SELECT_COPY_IF,
    SELECT_PARTITION,
    SELECT_UNIQUE
};

/* Which elements the input is made to have kept. */
enum select_keep {
    KEEP_HALF,
    KEEP_FEW,
    KEEP_MOST,
    KEEP_RUNS,
    KEEP_ALL,
    KEEP_NONE
};

struct select_problem {
    struct scan_type type; /* of one field */
    enum select_op op;
    enum select_keep keep;
    uint64_t size;
    uint64_t stream;
};

/* copy-if and partition keep what is below this value: the middle of the type's range. */
uint64_t select_limit(const struct select_problem *problem);

/* A place in the input. Set `problem` and `test`, and zero the rest. The streams below borrow one each. */
struct select_cursor {
    const struct select_problem *problem;
    struct test *test; /* is told of progress, since one walk can take many seconds; may be NULL */
    uint64_t index;    /* of the next element */
    uint64_t last;     /* the element before it */
    bool rejected;     /* a partition's second pass, for the elements that are not kept */
};

struct stream select_input(struct select_cursor *cursor);
uint64_t select_count(struct select_cursor cursor);
/* Both are as long as the input, with poison where nothing may be written. Positions are uints. */
struct stream select_expected(struct select_cursor *cursor);
struct stream select_expected_positions(struct select_cursor *cursor);
