/* Reading the keys of one test. Every value was validated when the case was read and evaluated when the
 * test was bound to its device (spec.h), so reading cannot fail. Naming a key that the table does not
 * declare, or reading a key as another type, is a bug and dies.
 *
 * An absent key reads as 0, false, NULL or an empty list, and so does everything below it. A table whose
 * `fallback` is "{}" is always present, with the defaults of its own keys. */
#pragma once

#include "model/expr.h"

/* A cursor into a test's keys. Pass it by value. */
struct param {
    const struct value *value; /* NULL where absent */
    const struct symbols *symbols;
    const struct value *holder; /* the nearest value above it that the case spells out; may be NULL */
};

struct location {
    const char *file;
    uint32_t line; /* from 1; 0 where the place is a whole file or the command line */
    uint32_t column;
};

/* The key `name` of a KEY_TABLE. */
struct param param_at(struct param table, const char *name);
/* The same for a key that the table need not declare, or for an entry of a KEY_MAP. */
struct param param_find(struct param mapping, const char *name);
/* The items of a KEY_LIST, the entries of a KEY_MAP, or the one entry of a KEY_ONE_OF. */
size_t param_count(struct param list);
struct param param_item(struct param list, size_t index);

bool param_present(struct param param);
/* The name under which the value stands: the map's identifier, or the chosen key of a KEY_ONE_OF or
 * KEY_EITHER. */
const char *param_name(struct param param);
/* The chosen key of a KEY_EITHER, also where the value stands under another name in a map or a KEY_ONE_OF. */
const char *param_shape(struct param param);
/* What the value was read as. NULL where it is absent. */
const struct key *param_key(struct param param);
/* Whether the case gave the value, which is otherwise absent or a default. */
bool param_given(struct param param);
/* Whether a KEY_INTEGER has the same value on every device, so that as_u64() needs no symbols. */
bool param_is_constant(struct param param);
/* For a value that the case did not give, the place of the mapping that would hold it. */
struct location param_location(struct param param);

/* KEY_INTEGER. Reads as 0 where the case gave one of the key's `names`. */
uint64_t as_u64(struct param param);
/* KEY_CHOICE: the index in `names`. KEY_INTEGER: the same, or -1 where the case gave a number. */
int32_t as_choice(struct param param);
/* A KEY_LIST of KEY_CHOICE, with at most 32 names: a bit for each index. */
uint32_t as_choice_bits(struct param list);
bool as_flag(struct param param);
/* KEY_FILE: the file's content, with its headers. KEY_DATA: its stamp (testlib/data_file.h). Any other
 * scalar: its text, a choice in its table's spelling. */
const char *as_text(struct param param);
/* KEY_FILE and KEY_DATA. */
const char *as_path(struct param param);
double as_seconds(struct param param);
/* KEY_VERSION: 120 for 1.2. */
uint32_t as_version(struct param param);
int32_t as_error(struct param param);
/* KEY_INTEGER and KEY_FORMULA. NULL where the case gave one of the key's `names`. */
const struct expr *as_expr(struct param param);
