#include "base/text_table.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

struct text_slot {
    uint64_t hash;
    const char *text;
    const void *item;
};

static struct text_slot *slot_for(const struct text_table *table, uint64_t hash, const char *text)
{
    for (uint64_t at = hash;; at++) {
        struct text_slot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->text || (slot->hash == hash && strcmp(slot->text, text) == 0))
            return slot;
    }
}

static void enlarge(struct text_table *table)
{
    const struct text_table old = *table;
    table->capacity = old.capacity > 0 ? 2 * old.capacity : FIRST_CAPACITY;
    table->slots = xcalloc(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].text)
            *slot_for(table, old.slots[i].hash, old.slots[i].text) = old.slots[i];
    free(old.slots);
}

const void *text_table_get(const struct text_table *table, const char *text)
{
    return table->count > 0 ? slot_for(table, hash_text(0, text), text)->item : NULL;
}

const void *text_table_put(struct text_table *table, const char *text, const void *item)
{
    if (4 * table->count >= 3 * table->capacity)
        enlarge(table);
    const uint64_t hash = hash_text(0, text);
    struct text_slot *slot = slot_for(table, hash, text);
    const void *before = slot->item;
    table->count += !before;
    *slot = (struct text_slot){.hash = hash, .text = text, .item = item};
    return before;
}

uint64_t *text_table_number(struct text_table *table, const char *text)
{
    uint64_t *number = (uint64_t *)text_table_get(table, text);
    if (!number) {
        number = arena_alloc(&table->copies, 1, sizeof *number);
        text_table_put(table, arena_strdup(&table->copies, text), number);
    }
    return number;
}

uint64_t text_table_get_number(const struct text_table *table, const char *text)
{
    const uint64_t *number = text_table_get(table, text);
    return number ? *number : 0;
}

size_t text_table_place(struct text_table *table, const char *text)
{
    uint64_t *number = text_table_number(table, text);
    if (*number == 0) {
        *number = table->count;
        table->texts = grow(table->texts, *number - 1, &table->text_capacity, sizeof *table->texts);
        table->texts[*number - 1] = slot_for(table, hash_text(0, text), text)->text;
    }
    return *number - 1;
}

size_t text_table_get_place(const struct text_table *table, const char *text)
{
    return (size_t)text_table_get_number(table, text) - 1;
}

void text_table_release(struct text_table *table)
{
    free(table->texts);
    free(table->slots);
    arena_release(&table->copies);
    *table = (struct text_table){0};
}
