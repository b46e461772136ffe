#include "model/value.h"

#include <string.h>

size_t keys_count(const struct key *keys)
{
    size_t count = 0;
    while (keys && keys[count].name)
        count++;
    return count;
}

static const struct key *find_by_prefix(const struct key *keys, const char *name, size_t length)
{
    for (const struct key *key = keys; key && key->name; key++)
        if (key->name[0] == name[0] && strncmp(key->name, name, length) == 0 && !key->name[length])
            return key;
    return NULL;
}

const struct key *keys_find(const struct key *keys, const char *name)
{
    return find_by_prefix(keys, name, strlen(name));
}

const struct key *options_find(const struct key *one_of, const char *name)
{
    const struct key *found = keys_find(one_of->keys, name);
    for (size_t i = 0; !found && one_of->tables && one_of->tables[i]; i++)
        found = keys_find(one_of->tables[i], name);
    return found;
}

const struct key *options_joined(const struct key *one_of, struct arena *arena)
{
    if (!one_of->tables)
        return one_of->keys;
    size_t count = 0;
    for (size_t i = 0; one_of->tables[i]; i++)
        count += keys_count(one_of->tables[i]);
    struct key *joined = arena_alloc(arena, count + 1, sizeof *joined);
    count = 0;
    for (size_t i = 0; one_of->tables[i]; i++)
        for (const struct key *key = one_of->tables[i]; key->name; key++)
            joined[count++] = *key;
    return joined;
}

static const struct key *table_within(const struct key *key)
{
    for (size_t i = 0; key->type == KEY_EITHER && key->keys[i].name; i++)
        if (key->keys[i].type == KEY_TABLE)
            return &key->keys[i];
    return key->type == KEY_TABLE ? key : NULL;
}

bool key_path_find(const struct key *table, const char *name, struct key_path *path)
{
    *path = (struct key_path){0};
    while (table && path->depth < DEEPEST_PATH) {
        const size_t length = strcspn(name, ".");
        path->key = find_by_prefix(table->keys, name, length);
        if (!path->key)
            return false;
        path->steps[path->depth++] = (uint8_t)(path->key - table->keys);
        if (!name[length])
            return true;
        table = table_within(path->key);
        name += length + 1;
    }
    return false;
}

struct value *value_new(struct arena *arena, const struct key *key, struct location where, size_t count)
{
    struct value *value = arena_alloc(arena, 1, sizeof *value);
    *value = (struct value){.key = key, .name = key->name, .where = where, .number = -1, .count = count};
    value->items = arena_alloc(arena, count, sizeof(const struct value *));
    return value;
}

void value_gather_symbols(struct value *value)
{
    value->symbols = 0;
    for (size_t i = 0; i < value->count; i++)
        value->symbols |= value->items[i] ? value->items[i]->symbols : 0;
}

static const struct value *replace(const struct value *table, const uint8_t *steps, size_t depth,
                                   const struct value *value, struct arena *arena)
{
    if (depth == 0)
        return value;
    const struct location where = table->where.file ? table->where : value->where;
    struct value *copy = value_new(arena, table->key, where, table->count);
    copy->name = table->name;
    memcpy(copy->items, table->items, table->count * sizeof(const struct value *));
    copy->items[steps[0]] = replace(table->items[steps[0]], steps + 1, depth - 1, value, arena);
    value_gather_symbols(copy);
    return copy;
}

const struct value *value_with(const struct value *table, const struct key_path *path,
                               const struct value *value, struct arena *arena)
{
    return replace(table, path->steps, path->depth, value, arena);
}

struct value *value_random(const struct value *from, const struct value *to, uint64_t number,
                           struct arena *arena)
{
    struct expr *draw = arena_alloc(arena, 1, sizeof *draw);
    *draw = (struct expr){.op = EXPR_RANDOM, .integer = number, .left = from->expr, .right = to->expr};
    struct value *value = value_new(arena, from->key, from->where, 2);
    value->name = from->name;
    value->text = arena_printf(arena, "random-%" PRIu64, number);
    value->expr = draw;
    value->items[0] = from;
    value->items[1] = to;
    value_gather_symbols(value);
    return value;
}

bool value_evaluate(const struct value *value, const struct symbols *symbols, uint64_t *result,
                    struct mistakes *mistakes)
{
    const struct key *key = value->key;
    const char *name = key->name ? key->name : "the value";
    const char *scope = symbols ? " on this device" : "";
    int128_t wide = 0;
    struct expr_error error;
    if (!expr_evaluate(value->expr, symbols, &wide, &error))
        return mistake(mistakes, value->where, "%s, in '%.80s'%s", error.message, value->text, scope);

    const uint64_t max = key->max > 0 ? key->max : UINT64_MAX;
    if (wide >= key->min && wide <= max) {
        *result = (uint64_t)wide;
        return true;
    }
    struct strbuf shown = {0};
    int128_write(wide, &shown);
    mistake(mistakes, value->where, "%s%s is %s%s, out of its range of %" PRIu64 " to %" PRIu64,
            wide > UINT64_MAX ? "overflow: " : "", name, strbuf_text(&shown), scope, key->min, max);
    strbuf_release(&shown);
    return false;
}
