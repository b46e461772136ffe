#include "plan/setting.h"

#include "base/decode.h"
#include "base/random.h"
#include "plan/binding.h"
#include "plan/spec_json.h"
#include "plan/test_id.h"

#include <string.h>

enum {
    HASH_DIGITS = 8
};

const char setting_origin[] = "--set";

bool spec_has_key(const struct spec *spec, const char *name)
{
    struct key_path path;
    return key_path_find(spec->keys->key, name, &path);
}

bool setting_is_unknown(const struct spec *spec, const char *name, struct mistakes *mistakes)
{
    struct arena arena = {0};
    struct suggestion suggestion = {.word = name};
    for (const struct key *key = spec->keys->key->keys; key->name; key++) {
        suggestion_consider(&suggestion, key->name);
        for (size_t i = 0; key->type == KEY_TABLE && strchr(name, '.') && i < keys_count(key->keys); i++)
            suggestion_consider(&suggestion, arena_printf(&arena, "%s.%s", key->name, key->keys[i].name));
    }
    mistake_unknown(mistakes, (struct location){.file = setting_origin}, "key", &suggestion);
    arena_release(&arena);
    return false;
}

/* Whether the test has every table on the way to the key. */
static bool is_reachable(const struct value *table, const struct key_path *path)
{
    for (size_t i = 0; i + 1 < path->depth; i++) {
        table = table->items[path->steps[i]];
        if (!table || table->key->type != KEY_TABLE)
            return false;
    }
    return true;
}

static const struct node *mapping_of_one(struct arena *arena, const char *name, const struct node *value)
{
    struct node *nodes = arena_alloc(arena, 2, sizeof *nodes);
    const struct node **items = arena_alloc(arena, 2, sizeof(const struct node *));
    nodes[0] =
        (struct node){.shape = NODE_MAPPING, .where = value->where, .text = "", .count = 1, .items = items};
    nodes[1] = node_of_text(name, value->where);
    items[0] = &nodes[1];
    items[1] = value;
    return nodes;
}

/* A value that has no label of its own shows as the text that was given, cut short where that is long. */
static const char *label_of(const struct value *value, const char *text, struct arena *arena)
{
    struct strbuf label = {0};
    if (!value || !label_value(value, &label)) {
        strbuf_truncate(&label, 0);
        label_text(text, &label);
    }
    if (label.length > LONGEST_NAME) {
        strbuf_truncate(&label, LONGEST_NAME - HASH_DIGITS - 1);
        strbuf_printf(&label, "-%0*" PRIx32, HASH_DIGITS, (uint32_t)hash_text(0, text));
    }
    const char *copy = arena_strdup(arena, strbuf_text(&label));
    strbuf_release(&label);
    return copy;
}

static bool read_setting(struct reader *reader, struct setting *setting, const struct spec *spec,
                         const char *text)
{
    const struct node plain = node_of_text(text, (struct location){.file = setting_origin});
    const struct node *node =
        setting->path.key->type == KEY_TEXT ? &plain : read_argument(reader, text, setting_origin);
    const struct value *own = node ? read_value(reader, setting->path.key, node) : NULL;
    if (!own)
        return false;
    setting->label = label_of(own, text, reader->arena);
    setting->value = own;

    /* A table that the test lacks is made of this key and the defaults of the others. */
    char *outer = arena_strdup(reader->arena, setting->name);
    for (char *dot = strrchr(outer, '.'); dot && !is_reachable(spec->keys, &setting->path);
         dot = strrchr(outer, '.')) {
        *dot = '\0';
        node = mapping_of_one(reader->arena, dot + 1, node);
        key_path_find(spec->keys->key, outer, &setting->path);
        setting->value = NULL;
    }
    if (!setting->value)
        setting->value = read_value(reader, setting->path.key, node);
    return setting->value != NULL;
}

bool setting_read(struct setting *setting, const struct spec *spec, const char *name, const char *text,
                  struct arena *arena, struct mistakes *mistakes)
{
    *setting = (struct setting){.name = arena_strdup(arena, name)};
    if (!key_path_find(spec->keys->key, name, &setting->path))
        return setting_is_unknown(spec, name, mistakes);
    struct strbuf utf8 = {0};
    decode_text(text, strlen(text), &utf8);
    struct reader reader = {.arena = arena, .mistakes = mistakes, .case_file = spec->file};
    const bool good = read_setting(&reader, setting, spec, arena_strdup(arena, strbuf_text(&utf8)));
    reader_release(&reader);
    strbuf_release(&utf8);
    return good;
}

void setting_apply(const struct setting *setting, struct spec *spec, struct arena *arena)
{
    spec->id = id_with(spec->id, spec->keys->key, setting->name, setting->label, arena);
    spec->keys = value_with(spec->keys, &setting->path, setting->value, arena);
}

const struct spec *spec_with(const struct spec *spec, const char *key, const char *text, struct arena *arena,
                             struct strbuf *error)
{
    struct mistakes mistakes = {.text = error};
    struct spec *changed = arena_alloc(arena, 1, sizeof *changed);
    struct setting setting;
    *changed = *spec;
    if (setting_read(&setting, spec, key, text, arena, &mistakes)) {
        setting_apply(&setting, changed, arena);
        spec_check(changed, &mistakes);
    }
    mistakes_join(&mistakes);
    return mistakes.count == 0 ? changed : NULL;
}
