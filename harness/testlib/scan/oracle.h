/* What a scan must give: one pass from left to right on the host. */
#pragma once

#include "testlib/scan/input.h"

uint64_t scan_combine(const struct scan_field *field, enum scan_op op, uint64_t a, uint64_t b);
uint64_t scan_neutral(const struct scan_field *field, enum scan_op op);

/* Each writes one element, with zero for padding. The initial value is neutral where the problem has none. */
void scan_store_neutral(const struct scan_problem *problem, void *element);
void scan_store_initial(const struct scan_problem *problem, void *element);

/* Set `problem`, and zero the rest. */
struct scan_oracle {
    const struct scan_problem *problem;
    uint64_t running[SCAN_MOST_FIELDS]; /* the segment so far, without the initial value */
};

/* The output. The stream borrows the oracle. */
struct stream scan_expected(struct scan_oracle *oracle);
/* One element: what the last segment combines to, without the initial value. Read scan_expected() to its end
 * first. */
struct stream scan_expected_total(struct scan_oracle *oracle);
