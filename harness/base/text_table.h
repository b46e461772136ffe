/* The one map from texts: a hash table of pointers, of numbers or of places, never a mix. A zeroed one is
 * empty and ready. */
#pragma once

#include "base/arena.h"

struct text_table {
    struct text_slot *slots;
    size_t capacity;
    size_t count;
    struct arena copies;
    const char **texts; /* in a table of places: by place */
    size_t text_capacity;
};

/* NULL where the text is not there. */
const void *text_table_get(const struct text_table *table, const char *text);
/* Returns what the text stood for before, or NULL where it is new. `item` must not be NULL, and
 * `text` must last as long as the table. */
const void *text_table_put(struct text_table *table, const char *text, const void *item);

/* The text's number, which starts at 0 and stays in one place. The table keeps a copy of a new text. */
uint64_t *text_table_number(struct text_table *table, const char *text);
/* 0 where the text is not there. */
uint64_t text_table_get_number(const struct text_table *table, const char *text);

/* The text's place in the order of arrival. A new text is copied and gets the last place, so a caller with an
 * array of its own appends where the result is that array's length. */
size_t text_table_place(struct text_table *table, const char *text);
/* SIZE_MAX where the text is not there. */
size_t text_table_get_place(const struct text_table *table, const char *text);

void text_table_release(struct text_table *table);
