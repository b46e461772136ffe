#include "plan/reader.h"

#include "testlib/common_keys.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_ALTERNATIVES = 32
};

struct known_default {
    const struct key *key;
    const struct value *value;
    struct known_default *next;
};

void reader_release(struct reader *reader)
{
    text_table_release(&reader->files);
    text_table_release(&reader->expansions);
    text_table_release(&reader->data_files);
    text_table_release(&reader->kind_tables);
}

char *trimmed(struct arena *arena, const char *text, size_t length)
{
    while (length > 0 && isspace((uint8_t)text[length - 1]))
        length--;
    for (; length > 0 && isspace((uint8_t)*text); length--)
        text++;
    return arena_strndup(arena, text, length);
}

static enum node_shape shape_of(const struct key *key)
{
    if (key->type == KEY_TABLE || key->type == KEY_ONE_OF || key->type == KEY_MAP)
        return NODE_MAPPING;
    return key->type == KEY_LIST ? NODE_LIST : NODE_SCALAR;
}

bool key_is_scalar(const struct key *key)
{
    return key->type != KEY_EITHER && shape_of(key) == NODE_SCALAR;
}

const struct key *key_for_shape(const struct key *key, enum node_shape shape)
{
    if (key->type != KEY_EITHER)
        return key;
    const struct key *list = NULL;
    for (const struct key *option = key->keys; option->name; option++) {
        if (shape_of(option) == shape)
            return option;
        if (!list && option->type == KEY_LIST &&
            (option->item->type == KEY_EITHER || shape_of(option->item) == shape))
            list = option;
    }
    return list;
}

static const char *name_of(const struct key *key)
{
    return key->name ? key->name : "an item here";
}

static struct value *wrong_shape(struct reader *reader, const struct key *key, const struct node *node,
                                 const char *wanted)
{
    mistake(reader->mistakes, node->where, "%s takes %s, not %s", name_of(key), wanted, node_describe(node));
    return NULL;
}

static void unknown_key(struct reader *reader, const struct key *keys, const struct node *name)
{
    struct suggestion suggestion = {.word = name->text};
    for (const struct key *key = keys; key && key->name; key++)
        suggestion_consider(&suggestion, key->name);
    mistake_unknown(reader->mistakes, name->where, "key", &suggestion);
}

static struct value *completed(struct value *value)
{
    for (size_t i = 0; i < value->count; i++)
        if (!value->items[i])
            return NULL;
    value_gather_symbols(value);
    return value;
}

static struct value *read_members(struct reader *reader, const struct key *key, const struct node *node,
                                  const struct member_hook *hook, const char *prefix);

static const struct value *read_member(struct reader *reader, const struct key *key, const struct node *node,
                                       const struct member_hook *hook, const char *prefix)
{
    if (!hook)
        return read_value(reader, key, node);
    const char *name = prefix ? arena_printf(reader->arena, "%s.%s", prefix, key->name) : key->name;
    const struct value *value = NULL;
    if (hook->read(hook->state, key, name, node, &value))
        return value;
    const struct key *chosen = key_for_shape(key, node->shape);
    if (chosen && chosen->type == KEY_TABLE)
        return read_members(reader, chosen, node, hook, name);
    return read_value(reader, key, node);
}

static struct value *read_members(struct reader *reader, const struct key *key, const struct node *node,
                                  const struct member_hook *hook, const char *prefix)
{
    if (node->shape != NODE_MAPPING && !node_is_blank(node))
        return wrong_shape(reader, key, node, "a mapping of keys");
    struct value *table = value_new(reader->arena, key, node->where, keys_count(key->keys));
    bool good = true;
    bool all_known = true;
    for (size_t i = 0; i < node->count && !mistakes_are_full(reader->mistakes); i++) {
        const struct key *member = keys_find(key->keys, node_key(node, i)->text);
        if (!member) {
            unknown_key(reader, key->keys, node_key(node, i));
            all_known = false;
            continue;
        }
        reader->table = node;
        table->items[member - key->keys] = read_member(reader, member, node_value(node, i), hook, prefix);
        reader->table = NULL;
        good &= table->items[member - key->keys] != NULL;
    }
    /* A mistyped key would also be reported as missing. */
    for (size_t i = 0; all_known && i < table->count; i++) {
        const struct key *member = &key->keys[i];
        if (table->items[i] || node_find(node, member->name))
            continue;
        if (member->required)
            good =
                mistake(reader->mistakes, node->where, "%s needs the key '%s'", name_of(key), member->name);
        table->items[i] = read_default(reader, member);
    }
    value_gather_symbols(table);
    return good && all_known && !mistakes_are_full(reader->mistakes) ? table : NULL;
}

struct value *read_table(struct reader *reader, const struct key *key, const struct node *node,
                         const struct member_hook *hook)
{
    return read_members(reader, key, node, hook, NULL);
}

static struct value *read_named(struct reader *reader, const struct key *key, const struct node *node,
                                const char *name)
{
    struct value *value = read_value(reader, key, node);
    if (value)
        value->name = name;
    return value;
}

/* A lone name stands for that key with nothing under it. */
static struct value *read_one_of(struct reader *reader, const struct key *key, const struct node *node)
{
    if (node->shape == NODE_MAPPING && node->count > 1) {
        mistake(reader->mistakes, node_key(node, 1)->where,
                "only one key belongs here, and '%.80s' follows '%.80s'; is it indented too little?",
                node_key(node, 1)->text, node_key(node, 0)->text);
        return NULL;
    }
    if (node->shape == NODE_LIST || (node->count == 0 && !node->text[0]))
        return wrong_shape(reader, key, node, "a mapping with one key");
    const struct node blank = node_of_text("", node->where);
    const struct node *name = node->count == 1 ? node_key(node, 0) : node;
    const struct key *chosen = options_find(key, name->text);
    if (!chosen) {
        unknown_key(reader, options_joined(key, reader->arena), name);
        return NULL;
    }
    struct value *value = value_new(reader->arena, key, node->where, 1);
    value->name = chosen->name;
    value->items[0] =
        read_named(reader, chosen, node->count == 1 ? node_value(node, 0) : &blank, chosen->name);
    return completed(value);
}

static bool is_identifier(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!isalnum((uint8_t)*at) && *at != '_')
            return false;
    return text[0] && !isdigit((uint8_t)text[0]);
}

static struct value *read_map(struct reader *reader, const struct key *key, const struct node *node)
{
    if (node->shape != NODE_MAPPING)
        return wrong_shape(reader, key, node, "a mapping");
    struct value *map = value_new(reader->arena, key, node->where, node->count);
    for (size_t i = 0; i < node->count && !mistakes_are_full(reader->mistakes); i++) {
        const struct node *name = node_key(node, i);
        if (is_identifier(name->text))
            map->items[i] = read_named(reader, key->item, node_value(node, i), name->text);
        else
            mistake(reader->mistakes, name->where, "'%.80s' is no identifier: use letters, digits and _",
                    name->text);
    }
    return completed(map);
}

static struct value *read_alternatives(struct reader *reader, const struct key *key, const struct node *node)
{
    size_t count = 1;
    for (const char *at = node->text; *at; at++)
        count += *at == '|';
    if (count > MOST_ALTERNATIVES) {
        mistake(reader->mistakes, node->where, "more than the limit of %d names joined by |",
                MOST_ALTERNATIVES);
        return NULL;
    }
    struct value *list = value_new(reader->arena, key, node->where, count);
    const char *at = node->text;
    for (size_t i = 0; i < count && !mistakes_are_full(reader->mistakes); i++) {
        const size_t length = strcspn(at, "|");
        const struct node part = node_of_text(trimmed(reader->arena, at, length), node->where);
        list->items[i] = read_value(reader, key->item, &part);
        at += length + 1;
    }
    return completed(list);
}

static struct value *read_list(struct reader *reader, const struct key *key, const struct node *node)
{
    if (node_is_blank(node))
        return wrong_shape(reader, key, node, "a list");
    const bool holds_names = key->item->type == KEY_CHOICE || key->item->type == KEY_ERROR;
    if (node->shape == NODE_SCALAR && (key->axis || holds_names))
        return read_alternatives(reader, key, node);
    const bool is_lone = node->shape != NODE_LIST;
    struct value *list = value_new(reader->arena, key, node->where, is_lone ? 1 : node->count);
    for (size_t i = 0; i < list->count && !mistakes_are_full(reader->mistakes); i++)
        list->items[i] = read_value(reader, key->item, is_lone ? node : node->items[i]);
    return completed(list);
}

static struct value *read_either(struct reader *reader, const struct key *key, const struct node *node)
{
    const struct key *chosen = key_for_shape(key, node->shape);
    if (chosen)
        return read_named(reader, chosen, node, chosen->name);
    mistake(reader->mistakes, node->where, "%s cannot be %s", name_of(key), node_describe(node));
    return NULL;
}

struct value *read_value(struct reader *reader, const struct key *key, const struct node *node)
{
    reader->values_read += node->shape == NODE_SCALAR && key->type != KEY_TEXT ? max_u64(node->size, 1) : 1;
    switch (key->type) {
    case KEY_TABLE:
        return read_table(reader, key, node, NULL);
    case KEY_ONE_OF:
        return read_one_of(reader, key, node);
    case KEY_MAP:
        return read_map(reader, key, node);
    case KEY_LIST:
        return read_list(reader, key, node);
    case KEY_EITHER:
        return read_either(reader, key, node);
    default:
        if (node->shape != NODE_SCALAR || (node_is_blank(node) && key->type != KEY_TEXT))
            return wrong_shape(reader, key, node, "a single value");
        return read_scalar(reader, key, node);
    }
}

static const struct node *relocated(struct arena *arena, const struct node *node, struct location where)
{
    const size_t count = node->shape == NODE_MAPPING ? 2 * node->count : node->count;
    const struct node **items = arena_alloc(arena, count, sizeof(const struct node *));
    for (size_t i = 0; i < count; i++)
        items[i] = relocated(arena, node->items[i], where);
    struct node *copy = arena_alloc(arena, 1, sizeof *copy);
    *copy = *node;
    copy->where = where;
    copy->items = items;
    return copy;
}

const struct node *read_argument(struct reader *reader, const char *text, const char *origin)
{
    const struct location where = {.file = origin};
    if (strcmp(text, "{}") == 0)
        return relocated(reader->arena, &(struct node){.shape = NODE_MAPPING, .text = ""}, where);
    if (!text[0] || !strchr("[{\"'", text[0])) {
        const struct node scalar = node_of_text(arena_strdup(reader->arena, text), where);
        return relocated(reader->arena, &scalar, where);
    }
    const struct node *documents = node_parse(reader->arena, origin, text, strlen(text), reader->mistakes);
    return documents ? relocated(reader->arena, documents->items[0], where) : NULL;
}

const struct value *read_default(struct reader *reader, const struct key *key)
{
    if (!key->fallback)
        return NULL;
    for (const struct known_default *known = reader->defaults; known; known = known->next)
        if (known->key == key)
            return known->value;

    struct strbuf cause = {0};
    struct mistakes mistakes = {.text = &cause};
    struct reader built_in = {.arena = reader->arena, .mistakes = &mistakes};
    const struct node *node = read_argument(&built_in, key->fallback, NULL);
    const struct value *value = node ? read_value(&built_in, key, node) : NULL;
    if (!value)
        die("the default of the key '%s' is wrong: %s", key->name, strbuf_text(&cause));
    reader_release(&built_in);

    struct known_default *known = arena_alloc(reader->arena, 1, sizeof *known);
    *known = (struct known_default){.key = key, .value = value, .next = reader->defaults};
    reader->defaults = known;
    return value;
}

const struct key *kind_table(struct reader *reader, const struct kind *kind)
{
    const struct key *known = text_table_get(&reader->kind_tables, kind->name);
    if (known)
        return known;
    size_t count = keys_count(kind->keys);
    struct key *keys = arena_alloc(reader->arena, count + keys_count(common_keys) + 1, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = kind->keys[i];
    for (const struct key *common = common_keys; common->name; common++)
        if (!keys_find(kind->keys, common->name))
            keys[count++] = *common;

    struct key *table = arena_alloc(reader->arena, 1, sizeof *table);
    *table = (struct key){.name = kind->name, .type = KEY_TABLE, .keys = keys};
    text_table_put(&reader->kind_tables, kind->name, table);
    return table;
}
