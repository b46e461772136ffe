#include "plan/test_id.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_id_character(char character)
{
    return isalnum((uint8_t)character) || (character && strchr("_.+^-", character));
}

bool is_id_name(const char *text)
{
    size_t length = 0;
    while (is_id_character(text[length]))
        length++;
    return length > 0 && length <= LONGEST_NAME && !text[length];
}

void label_text(const char *text, struct strbuf *out)
{
    for (; *text; text++)
        if (((uint8_t)*text & 0xC0) != 0x80)
            strbuf_add_char(out, (char)(is_id_character(*text) ? *text : '_'));
}

static bool is_expression_word(const char *word, size_t length)
{
    for (size_t i = 0; i < SYMBOL_COUNT; i++)
        if (strlen(symbol_names[i]) == length && strncasecmp(word, symbol_names[i], length) == 0)
            return true;
    return length == 3 && (strncasecmp(word, "min", 3) == 0 || strncasecmp(word, "max", 3) == 0);
}

/* Symbols go to lower case, so that MAX_ALLOC and max_alloc give one id. */
static void label_expression(const struct value *value, struct strbuf *out)
{
    int128_t constant = 0;
    struct expr_error error;
    if (expr_evaluate(value->expr, NULL, &constant, &error)) {
        int128_write(constant, out);
        return;
    }
    for (const char *at = value->text; *at;) {
        size_t length = 0;
        while (isalnum((uint8_t)at[length]) || at[length] == '_')
            length++;
        const bool to_lower = is_expression_word(at, length);
        for (const char *end = at + max_u64(length, 1); at < end; at++)
            strbuf_add_char(out, (char)(!is_id_character(*at) ? '_'
                                        : to_lower            ? tolower((uint8_t)*at)
                                                              : *at));
    }
}

static bool label_list(const struct value *list, struct strbuf *out)
{
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0)
            strbuf_add_char(out, '+');
        if (!label_value(list->items[i], out))
            return false;
    }
    return true;
}

static void label_duration(const char *text, struct strbuf *out)
{
    for (; *text; text++)
        if (*text != ' ')
            strbuf_add_char(out, (char)tolower((uint8_t)*text));
}

bool label_value(const struct value *value, struct strbuf *out)
{
    const size_t start = out->length;
    if (value->key->type == KEY_LIST) {
        if (!label_list(value, out))
            return false;
    } else if (value->path) {
        const char *slash = strrchr(value->path, '/');
        label_text(slash ? slash + 1 : value->path, out);
    } else if (value->expr) {
        label_expression(value, out);
    } else if (value->key->type == KEY_DURATION) {
        label_duration(value->text, out);
    } else if (value->text && !strchr(value->text, '\n')) {
        label_text(value->text, out);
    } else {
        return false;
    }
    if (out->length == start)
        strbuf_add(out, "none");
    return out->length - start <= LONGEST_NAME;
}

uint64_t id_rank(const struct key_path *path)
{
    if (path->depth == 1 && strcmp(path->key->name, "size") == 0)
        return UINT64_MAX;
    uint64_t rank = 0;
    for (size_t i = 0; i < DEEPEST_PATH; i++)
        rank = rank << 8 | (i < path->depth ? path->steps[i] + 1U : 0);
    return rank;
}

/* 0 for the suite, the case and the variant, which stand first. */
static uint64_t rank_of_part(const char *part, const struct key *table)
{
    const int length = (int)strcspn(part, "=/");
    char name[LONGEST_NAME + 1];
    (void)snprintf(name, sizeof name, "%.*s", length, part);
    struct key_path path;
    return part[length] == '=' && key_path_find(table, name, &path) ? id_rank(&path) : 0;
}

const char *id_with(const char *id, const struct key *table, const char *name, const char *label,
                    struct arena *arena)
{
    struct key_path path;
    const uint64_t rank = key_path_find(table, name, &path) ? id_rank(&path) : UINT64_MAX;
    const size_t name_length = strlen(name);
    struct strbuf before = {0};
    struct strbuf after = {0};
    for (const char *part = id; *part;) {
        const int length = (int)strcspn(part, "/");
        const uint64_t part_rank = rank_of_part(part, table);
        const bool replaced = part_rank > 0 && strncmp(part, name, name_length) == 0 &&
                              (part[name_length] == '=' || part[name_length] == '.');
        if (!replaced && part_rank < rank)
            strbuf_printf(&before, "%.*s/", length, part);
        else if (!replaced)
            strbuf_printf(&after, "/%.*s", length, part);
        part += length + (part[length] == '/');
    }
    const char *result =
        arena_printf(arena, "%s%s=%s%s", strbuf_text(&before), name, label, strbuf_text(&after));
    strbuf_release(&before);
    strbuf_release(&after);
    return result;
}
