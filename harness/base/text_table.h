/* A hash table from texts, which it does not own, to pointers. A zeroed one is empty and ready. */
#pragma once

#include "base/base.h"

struct text_table {
    struct text_slot *slots;
    size_t capacity;
    size_t count;
};

/* NULL where the text is not there. */
const void *text_table_get(const struct text_table *table, const char *text);
/* Returns what the text stood for before, or NULL where it is new. `item` must not be NULL. */
const void *text_table_put(struct text_table *table, const char *text, const void *item);
void text_table_release(struct text_table *table);
