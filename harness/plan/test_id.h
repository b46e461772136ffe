/* The spelling of test ids: suite/case/key=label/... */
#pragma once

#include "model/value.h"

enum {
    LONGEST_NAME = 80, /* of a suite, a case, a variant or a label */
    LONGEST_ID = 400
};

/* Whether the text may stand in an id as it is. */
bool is_id_name(const char *text);
/* Appends the text, with _ for each character that may not stand in an id. */
void label_text(const char *text, struct strbuf *out);
/* Appends how a value shows in an id. Returns false for one that needs a name: a mapping, or a long text. */
bool label_value(const struct value *value, struct strbuf *out);

/* Pairs stand in rising order of this: the order of the keys in their table, and `size` last. */
uint64_t id_rank(const struct key_path *path);
/* The id with the pair name=label in its place, and without any pair for that key or a key within it.
 * `table` has the test's keys. */
const char *id_with(const char *id, const struct key *table, const char *name, const char *label,
                    struct arena *arena);
