/* The diagnosis of wrong data: where it starts, how much there is, in which runs, and its pattern.
 * Feed it the elements in rising order, and only those read while test_ok(); then report, whether or not the
 * test is still ok. It takes constant memory. */
#pragma once

#include "device/test.h"
#include "testlib/element.h"

enum {
    POISON_BYTE = 0xA5,
    MISMATCH_RUNS = 4,
    LARGEST_ELEMENT = 128
};

struct mismatch {
    /* Set by the caller, with the rest zeroed. */
    const struct element *element;
    uint64_t total;    /* the elements in all */
    uint64_t group;    /* the elements that one work-group handles, or 0 */
    struct test *test; /* optional: mismatch_compare() tells its recorder what was expected */
    const char *name;  /* of the buffer, or NULL */

    uint64_t wrong;
    uint64_t run_count;
    struct {
        uint64_t first;
        uint64_t last;
    } runs[MISMATCH_RUNS];
    uint64_t last;
    uint8_t first_wanted[LARGEST_ELEMENT];
    uint8_t first_got[LARGEST_ELEMENT];
    uint64_t poisoned;
    uint64_t zero;
    uint64_t one_bit;
    uint64_t same_offset;
    bool displaced; /* the first wrong run holds what is expected at `source` */
    uint64_t source;
};

/* Compares `count` elements, the first of which has index `first`, bit for bit. */
void mismatch_compare(struct mismatch *mismatch, uint64_t first, size_t count, const void *wanted,
                      const void *got);
/* Records one element that the caller has found wrong. */
void mismatch_add(struct mismatch *mismatch, uint64_t index, const void *wanted, const void *got);
/* Observes wrong data under `rule`, or else counts the bytes as checked. Returns whether all was right. */
bool mismatch_report(struct test *test, const struct mismatch *mismatch, const struct rule *rule);
