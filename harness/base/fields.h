/* Structs to JSON and back, by one table of their fields.
 *
 * Writing leaves out what is empty: NULL, "", 0, false, an empty list, or a struct with nothing else.
 * Reading trusts nothing. It passes over names that the table lacks, and a field that is missing or of
 * another type reads as empty. Text that was read is never NULL. */
#pragma once

#include "base/arena.h"
#include "base/json.h"

enum field_type {
    FIELD_TEXT,     /* const char * */
    FIELD_ONE_LINE, /* the same, kept to one line */
    FIELD_NUMBER,   /* uint64_t */
    FIELD_REAL,     /* double; null where it is not finite */
    FIELD_FLAG,     /* bool */
    FIELD_NAME,     /* an enum, by its name */
    FIELD_STRUCT,
    FIELD_LIST,   /* struct { T *items; size_t count; } */
    FIELD_PAIRS,  /* struct pairs */
    FIELD_VALUES, /* the same, with whole numbers written as numbers */
};

enum field_flags {
    FIELD_ALWAYS = 1, /* written even where it is empty */
    FIELD_GIVEN = 2,  /* written where the bool at `given` is set, which reading sets */
    /* A table's owner has the bits from here on, to say who may see a field. */
    FIELD_FIRST_VIEW = 4
};

struct field {
    const char *name; /* NULL ends a table */
    size_t offset;
    enum field_type type;
    uint32_t flags;
    size_t given;
    const struct field *inner; /* a struct's table, or a list's item */
    size_t item_size;
    const char *const *names; /* by value, then NULL */
    uint32_t unknown;         /* the value of any other name, and with FIELD_ALWAYS of a missing one */
};

/* The start of a table's row: {FIELD(struct point, x, REAL), .flags = FIELD_ALWAYS}. */
#define FIELD(owner, member, field_type)                                                                     \
    .name = #member, .offset = offsetof(owner, member), .type = FIELD_##field_type
#define LIST_OF(item_type, item_field) .inner = &(item_field), .item_size = sizeof(item_type)
#define GIVEN_BY(owner, flag) .given = offsetof(owner, flag)

struct real_list {
    const double *items;
    size_t count;
};

struct pair {
    const char *key;
    const char *value;
};

/* A small map that keeps its order. */
struct pairs {
    const struct pair *items;
    size_t count;
};

/* The items of a text_list and a real_list. */
extern const struct field text_item;
extern const struct field real_item;

/* With a `view` other than 0, only the fields that have that flag are written or read. */
json_t *fields_to_json(const struct field *fields, uint32_t view, const void *object);
/* Sets every field of the table. `json` may be NULL, and need not outlive the call. */
void fields_from_json(const struct field *fields, uint32_t view, const json_t *json, struct arena *arena,
                      void *object);

/* These copy the text, and leave any other list that shares the old items as it was. */
void text_list_add(struct text_list *list, struct arena *arena, const char *text);
void pairs_set(struct pairs *pairs, struct arena *arena, const char *key, const char *value);
/* NULL where the key is not there. */
const char *pairs_get(struct pairs pairs, const char *key);
