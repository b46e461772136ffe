/* A row: a case, or one of its variants. Its tests are the product of its axes. */
#pragma once

#include "plan/axis.h"
#include "plan/plan.h"

struct row {
    struct spec spec; /* `id` is what its tests' ids begin with; `keys` has each axis at its first value */
    struct location where;
    const char *suite_about; /* "" where its file has none */
    enum profile profile;
    uint64_t test_count; /* stops at UINT64_MAX */
    size_t axis_count;
    struct axis *axes; /* in the order of an id; the last one changes fastest */
    size_t setting_count;
    struct setting *settings; /* from --set */
};

/* Reads the kind's keys from `keys`, and sets the row's keys, axes and test count. Each key of `shown`, which
 * may be NULL, goes into the ids even where it has a single value, but for `needs` and `rule`. */
bool row_read(struct reader *reader, struct row *row, const struct node *keys, const struct node *shown);

/* Appends the id of the test with this index, from 0. */
void row_write_id(const struct row *row, uint64_t index, struct strbuf *out);
/* The latest of the editions of the row and of the test's values. */
uint32_t row_edition(const struct row *row, uint64_t index);
struct spec row_spec(const struct row *row, uint64_t index, const char *id, struct arena *arena);
/* The place of the first value in which two tests of the row differ, as the second has it. */
struct location row_difference(const struct row *row, uint64_t first, uint64_t second);
