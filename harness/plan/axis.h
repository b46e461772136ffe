/* An axis: the values that one key takes in a case's tests. A range stays a range until a member is needed.
 */
#pragma once

#include "plan/reader.h"

enum {
    MOST_TESTS = 2000000
};

struct axis {
    const char *name; /* as in an id: "size", "inject.call" */
    struct key_path path;
    uint64_t length; /* at least 1 */
    size_t run_count;
    struct value_run *runs;
};

/* Whether the node gives a key that is an axis a list, a range, a label, an edition or random draws. */
bool axis_is_written(const struct key *key, const struct node *node);
/* Reads such a node, or a single value as an axis of one. Sets all but the name and the path. */
bool axis_read(struct reader *reader, const struct key *key, const struct node *node, struct axis *axis);

/* The later of `inherited` and the `edition` of this mapping, if it has one. Editions sort the built-in
 * tests, so in a user's file the key is checked and has no effect. */
uint32_t read_edition(struct reader *reader, const struct node *mapping, uint32_t inherited);

const struct value *axis_value(const struct axis *axis, uint64_t index, struct arena *arena);
void axis_label(const struct axis *axis, uint64_t index, struct strbuf *out);
/* The edition that added that member, or 0 where it names none. */
uint32_t axis_edition(const struct axis *axis, uint64_t index);
/* Where that member was written. */
struct location axis_location(const struct axis *axis, uint64_t index);
