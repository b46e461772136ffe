/* Turns YAML into values by a table of keys. A function that returns NULL has reported a mistake. */
#pragma once

#include "base/text_table.h"
#include "model/kind.h"
#include "model/value.h"
#include "plan/node.h"

enum {
    LARGEST_FILE = 16 * 1024 * 1024 /* of cases, or of kernel source */
};

/* Set the first three fields and zero the rest. Values outlive the reader. */
struct reader {
    struct arena *arena;
    struct mistakes *mistakes;
    const char *case_file; /* NULL for a built-in case */

    uint64_t files_hash;      /* of every kernel, header and data file */
    const struct node *table; /* the mapping whose member is being read */
    size_t values_read;
    struct text_table files;      /* path -> text */
    struct text_table expansions; /* sources with their headers */
    struct text_table data_files; /* path -> stamp */
    struct text_table kind_tables;
    struct known_default *defaults;
};

/* Offered each member of a table first, with its full name, such as "inject.call". It returns false to leave
 * the member to the reader. */
struct member_hook {
    bool (*read)(void *state, const struct key *key, const char *name, const struct node *node,
                 const struct value **value);
    void *state;
};

void reader_release(struct reader *reader);

struct value *read_value(struct reader *reader, const struct key *key, const struct node *node);
/* The hook sees tables within the table too, but nothing inside lists or maps. */
struct value *read_table(struct reader *reader, const struct key *key, const struct node *node,
                         const struct member_hook *hook);
/* For a key that takes a single value. */
struct value *read_scalar(struct reader *reader, const struct key *key, const struct node *node);
/* files.c: each completes a value that has its text. */
bool read_source_file(struct reader *reader, struct value *value);
bool read_inline_source(struct reader *reader, struct value *value);
bool read_data_file(struct reader *reader, struct value *value);
/* The value of a key's `fallback`, or NULL, with no mistake, where it has none. */
const struct value *read_default(struct reader *reader, const struct key *key);
/* Text from the command line or a table of keys, where only [ and { start YAML. NULL after a mistake. */
const struct node *read_argument(struct reader *reader, const char *text, const char *origin);

/* A KEY_TABLE of the kind's keys and common_keys. */
const struct key *kind_table(struct reader *reader, const struct kind *kind);
/* The alternative of a KEY_EITHER that takes this shape, or NULL; any other key itself. */
const struct key *key_for_shape(const struct key *key, enum node_shape shape);
bool key_is_scalar(const struct key *key);
/* A copy without spaces at either end. */
char *trimmed(struct arena *arena, const char *text, size_t length);
