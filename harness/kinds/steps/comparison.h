/* Compares what a `check` got with what it wanted, a piece at a time. Vectors are compared lane by lane. */
#pragma once

#include "testlib/mismatch.h"

/* An error is allowed if any of the three allows it. */
struct tolerance {
    double mixed; /* the key `tolerance`: relative above 1, and absolute below */
    double relative;
    double ulp;
};

/* Where the wanted values come from. */
enum oracle {
    ORACLE_CASE, /* a formula or a file */
    ORACLE_BUFFER,
    ORACLE_REFERENCE
};

/* The element whose error is largest for what is allowed. */
struct largest_error {
    double share; /* of the allowed error; in ulp where none is allowed */
    uint64_t index;
    double wanted;
    double got;
};

struct comparison {
    /* Set by the caller, with the rest zeroed. */
    const struct element *element;
    struct tolerance tolerance;
    enum oracle oracle;
    bool oracle_was_poisoned; /* poison among the wanted values means that nothing wrote them */
    struct mismatch mismatch; /* in lanes */

    struct largest_error largest;
    uint64_t near_zero;        /* wanted values that are not zero, and that zero would pass for */
    uint64_t unwritten;        /* poison on both sides */
    uint64_t oracle_unwritten; /* poison in the wanted values alone */
};

/* `got` is where the driver delivered the data, and for ORACLE_BUFFER so is `wanted`. */
void comparison_add(struct comparison *comparison, uint64_t first, size_t count, const void *wanted,
                    const void *got);
/* "largest error: 3 ulp ...", for floating-point elements. */
const char *comparison_largest_error(const struct comparison *comparison, struct arena *arena);
