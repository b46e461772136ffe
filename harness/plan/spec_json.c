/* A value is the array [line, column, alternative, content], where `alternative` is the index of the chosen
 * key of a KEY_EITHER, and the content is:
 *   a scalar      its text                  a list         an array of values
 *   a file        {path, text}              a mapping      an object of values, without defaults
 *   a random draw {draw, from, to}  */
#include "model/spec.h"

#include "kinds/registry.h"
#include "plan/reader.h"
#include "plan/setting.h"
#include "plan/spec_json.h"

#include <string.h>

enum {
    FIELD_LINE,
    FIELD_COLUMN,
    FIELD_ALTERNATIVE,
    FIELD_CONTENT
};

static json_t *value_to_json(const struct key *declared, const struct value *value);

static json_t *items_to_json(const struct value *value)
{
    const struct key *key = value->key;
    json_t *content = key->type == KEY_LIST ? json_array() : json_object();
    for (size_t i = 0; i < value->count; i++) {
        const struct value *item = value->items[i];
        if (key->type == KEY_LIST)
            json_array_append_new(content, value_to_json(key->item, item));
        else if (key->type == KEY_MAP)
            json_object_set_new(content, item->name, value_to_json(key->item, item));
        else if (key->type == KEY_ONE_OF)
            json_object_set_new(content, item->name, value_to_json(options_find(key, item->name), item));
        else if (item && (item->where.file || !value->where.file))
            json_object_set_new(content, key->keys[i].name, value_to_json(&key->keys[i], item));
    }
    return content;
}

static json_t *content_to_json(const struct value *value)
{
    if (!key_is_scalar(value->key))
        return items_to_json(value);
    if (value->path)
        return json_pack("{s:o,s:s}", "path", json_text(value->path), "text", value->text);
    if (value->expr && value->expr->op == EXPR_RANDOM)
        return json_pack("{s:I,s:s,s:s}", "draw", (json_int_t)value->expr->integer, "from",
                         value->items[0]->text, "to", value->items[1]->text);
    return json_string(value->text);
}

static json_t *value_to_json(const struct key *declared, const struct value *value)
{
    json_t *json = json_array();
    json_array_append_new(json, json_integer(value->where.line));
    json_array_append_new(json, json_integer(value->where.column));
    json_array_append_new(json, json_integer(declared->type == KEY_EITHER ? value->key - declared->keys : 0));
    json_array_append_new(json, content_to_json(value));
    return json;
}

json_t *spec_to_json(const struct spec *spec)
{
    return json_pack("{s:s,s:s,s:s,s:s,s:s,s:o,s:b,s:i,s:o}", "id", spec->id, "suite", spec->suite, "name",
                     spec->name, "about", spec->about, "kind", spec->kind->name, "file",
                     json_text(spec->keys->where.file), "built_in", spec->file == NULL, "edition",
                     (int)spec->edition, "keys", value_to_json(spec->keys->key, spec->keys));
}

struct decoder {
    struct reader reader;
    const char *file;
};

static struct value *damaged(struct decoder *decoder, const struct key *key)
{
    mistake(decoder->reader.mistakes, (struct location){0}, "the test's key '%s' is damaged",
            key->name ? key->name : "(an item)");
    return NULL;
}

static struct value *value_from_json(struct decoder *decoder, const struct key *key, const json_t *json);

static struct value *text_from_json(struct decoder *decoder, const struct key *key, const json_t *text,
                                    struct location where)
{
    if (!json_is_string(text))
        return damaged(decoder, key);
    const struct node node =
        node_of_text(arena_strdup(decoder->reader.arena, json_string_value(text)), where);
    return read_scalar(&decoder->reader, key, &node);
}

static struct value *scalar_from_json(struct decoder *decoder, const struct key *key, const json_t *content,
                                      struct location where)
{
    struct arena *arena = decoder->reader.arena;
    if (key->type == KEY_FILE || key->type == KEY_DATA) {
        struct value *file = value_new(arena, key, where, 0);
        file->path = arena_strdup(arena, field_text(content, "path"));
        file->text = arena_strdup(arena, field_text(content, "text"));
        return file;
    }
    if (key->type != KEY_INTEGER || !json_is_object(content))
        return text_from_json(decoder, key, content, where);
    const struct value *from = text_from_json(decoder, key, json_object_get(content, "from"), where);
    const struct value *to = text_from_json(decoder, key, json_object_get(content, "to"), where);
    if (!from || !to || !from->expr || !to->expr)
        return damaged(decoder, key);
    return value_random(from, to, field_u64(content, "draw"), arena);
}

static struct value *table_from_json(struct decoder *decoder, const struct key *key, const json_t *content,
                                     struct location where)
{
    struct value *table = value_new(decoder->reader.arena, key, where, keys_count(key->keys));
    for (size_t i = 0; i < table->count; i++) {
        const struct key *member = &key->keys[i];
        const json_t *json = json_object_get(content, member->name);
        table->items[i] =
            json ? value_from_json(decoder, member, json) : read_default(&decoder->reader, member);
        if (!table->items[i] && (json || member->required))
            return damaged(decoder, member);
    }
    return table;
}

static struct value *list_from_json(struct decoder *decoder, const struct key *key, const json_t *content,
                                    struct location where)
{
    struct value *list = value_new(decoder->reader.arena, key, where, json_array_size(content));
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = value_from_json(decoder, key->item, json_array_get(content, i));
        if (!list->items[i])
            return NULL;
    }
    return list;
}

static struct value *entries_from_json(struct decoder *decoder, const struct key *key, json_t *content,
                                       struct location where)
{
    struct value *entries = value_new(decoder->reader.arena, key, where, json_object_size(content));
    if (key->type == KEY_ONE_OF && entries->count != 1)
        return damaged(decoder, key);
    size_t index = 0;
    const char *name = NULL;
    json_t *json = NULL;
    json_object_foreach(content, name, json) {
        const struct key *declared = key->type == KEY_MAP ? key->item : options_find(key, name);
        struct value *entry = declared ? value_from_json(decoder, declared, json) : damaged(decoder, key);
        if (!entry)
            return NULL;
        entry->name = arena_strdup(decoder->reader.arena, name);
        entries->items[index++] = entry;
        if (key->type == KEY_ONE_OF)
            entries->name = entry->name;
    }
    return entries;
}

static struct value *content_from_json(struct decoder *decoder, const struct key *key, json_t *content,
                                       struct location where)
{
    if (key_is_scalar(key))
        return scalar_from_json(decoder, key, content, where);
    struct value *value = NULL;
    if (key->type == KEY_LIST ? !json_is_array(content) : !json_is_object(content))
        value = damaged(decoder, key);
    else if (key->type == KEY_TABLE)
        value = table_from_json(decoder, key, content, where);
    else if (key->type == KEY_LIST)
        value = list_from_json(decoder, key, content, where);
    else
        value = entries_from_json(decoder, key, content, where);
    if (value)
        value_gather_symbols(value);
    return value;
}

static uint32_t field_at(const json_t *json, size_t index)
{
    return (uint32_t)json_integer_value(json_array_get(json, index));
}

static struct value *value_from_json(struct decoder *decoder, const struct key *key, const json_t *json)
{
    struct location where = {.line = field_at(json, FIELD_LINE), .column = field_at(json, FIELD_COLUMN)};
    where.file = where.line > 0 ? decoder->file : setting_origin;
    json_t *content = json_array_get(json, FIELD_CONTENT);
    if (key->type != KEY_EITHER)
        return content_from_json(decoder, key, content, where);

    const uint32_t alternative = field_at(json, FIELD_ALTERNATIVE);
    if (alternative >= keys_count(key->keys))
        return damaged(decoder, key);
    struct value *value = content_from_json(decoder, &key->keys[alternative], content, where);
    if (value)
        value->name = key->keys[alternative].name;
    return value;
}

const struct spec *spec_from_json(const json_t *json, struct arena *arena, struct strbuf *error)
{
    struct mistakes mistakes = {.text = error};
    struct decoder decoder = {.reader = {.arena = arena, .mistakes = &mistakes},
                              .file = arena_strdup(arena, field_text(json, "file"))};
    struct spec *spec = arena_alloc(arena, 1, sizeof *spec);
    spec->id = arena_strdup(arena, field_text(json, "id"));
    spec->suite = arena_strdup(arena, field_text(json, "suite"));
    spec->name = arena_strdup(arena, field_text(json, "name"));
    spec->about = arena_strdup(arena, field_text(json, "about"));
    spec->file = field_flag(json, "built_in") ? NULL : decoder.file;
    spec->edition = (uint32_t)field_u64(json, "edition");
    for (const struct kind *const *kind = kinds; *kind; kind++)
        if (strcmp((*kind)->name, field_text(json, "kind")) == 0)
            spec->kind = *kind;

    if (spec->kind)
        spec->keys =
            value_from_json(&decoder, kind_table(&decoder.reader, spec->kind), json_object_get(json, "keys"));
    else
        mistake(&mistakes, (struct location){0}, "the test has an unknown kind '%.80s'",
                field_text(json, "kind"));
    reader_release(&decoder.reader);
    mistakes_join(&mistakes);
    return spec->keys ? spec : NULL;
}
