/* A case's keys after they were checked against their table. Values are immutable and shared between tests.
 * Outside plan/, read them through param.h. */
#pragma once

#include "model/key.h"
#include "model/mistakes.h"

struct value {
    const struct key *key; /* never a KEY_EITHER: the alternative that was chosen */
    const char *name;
    struct location where; /* zeroed in a default */
    const char *text;      /* of a scalar, in its one spelling where it is a name; a file's content */
    const char *path;      /* of a KEY_FILE or KEY_DATA */
    const struct expr *expr;
    double seconds;
    int32_t number;   /* an index into the key's names or -1, a flag, a version, or an error code */
    uint32_t symbols; /* expr_symbols() of everything within */
    size_t count;
    /* A table has one for each of its keys, NULL where absent. A random draw has its two bounds. */
    const struct value **items;
};

enum {
    DEEPEST_PATH = 7
};

/* The way from a test's keys to one of them, through tables only. */
struct key_path {
    const struct key *key;
    size_t depth;
    uint8_t steps[DEEPEST_PATH];
};

size_t keys_count(const struct key *keys);
/* NULL where the table has no such key. */
const struct key *keys_find(const struct key *keys, const char *name);
/* The same among the keys of a KEY_ONE_OF, and all of those as one table. */
const struct key *options_find(const struct key *one_of, const char *name);
const struct key *options_joined(const struct key *one_of, struct arena *arena);
/* Follows a name such as "retry.attempts" from a KEY_TABLE. Returns false where it leads nowhere. */
bool key_path_find(const struct key *table, const char *name, struct key_path *path);

/* A value with `count` empty items. */
struct value *value_new(struct arena *arena, const struct key *key, struct location where, size_t count);
/* Sets `symbols` from the items. */
void value_gather_symbols(struct value *value);
/* A copy of `table` with `value` at the end of the path. Every table on the way must be present. */
const struct value *value_with(const struct value *table, const struct key_path *path,
                               const struct value *value, struct arena *arena);
/* Draw `number`, from 1, between two integers. */
struct value *value_random(const struct value *from, const struct value *to, uint64_t number,
                           struct arena *arena);
/* Computes a KEY_INTEGER's expression, and reports a result outside the key's range. */
bool value_evaluate(const struct value *value, const struct symbols *symbols, uint64_t *result,
                    struct mistakes *mistakes);
