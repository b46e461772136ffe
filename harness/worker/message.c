#include "worker/message.h"

#include "base/escape.h"
#include "model/verdict.h"

#include <string.h>

enum {
    LONGEST_TEXT = 16 * 1024,
    LONGEST_LIST = 4096,
    MOST_FIELDS = 128,
    MOST_VALUES = 64 * 1024, /* in one message */
    DEEPEST = 5
};

enum shape {
    TEXT,
    NUMBER,
    FLAG,
    LIST,
    TABLE
};

struct field {
    const char *type;
    const char *name;
    enum shape shape;
};

static const struct field fields[] = {
    {"survey", "platforms", LIST},
    {"survey", "error", TEXT},
    {"survey", "path", TEXT},
    {"survey", "load_error", TEXT},
    {"survey", "libraries", LIST},
    {"ready", "error", TEXT},
    {"retry", "call", TEXT},
    {"retry", "error", TEXT},
    {"retry", "injected", FLAG},
    {"retry", "in_event", FLAG},
    {"retry", "attempt", NUMBER},
    {"retry", "remedy", TEXT},
    {"retry", "outcome", TEXT},
    {"measurement", "name", TEXT},
    {"measurement", "unit", TEXT},
    {"measurement", "value", NUMBER},
    {"measurement", "advertised", NUMBER},
    {"measurement", "achieved", NUMBER},
    {"measurement", "rounds", LIST},
    {"measurement", "values", LIST},
    {"result", "verdict", TEXT},
    {"result", "message", TEXT},
    {"result", "symptom", TEXT},
    {"result", "call", TEXT},
    {"result", "code", TEXT},
    {"result", "rule", TABLE},
    {"result", "details", LIST},
    {"result", "bytes_checked", NUMBER},
    {"result", "retries", TABLE},
    {"result", "size", NUMBER},
    {"result", "group", NUMBER},
    {"result", "tainted", FLAG},
};

/* json_u64() writes the largest numbers as text. */
static bool is_decimal_text(const json_t *value)
{
    const size_t length = json_string_length(value);
    return length > 0 && length <= 20 && strspn(json_string_value(value), "0123456789") == length;
}

static bool has_shape(const json_t *value, enum shape shape)
{
    switch (shape) {
    case TEXT:
        return json_is_string(value);
    case NUMBER:
        return json_is_number(value) || is_decimal_text(value);
    case FLAG:
        return json_is_boolean(value);
    case LIST:
        return json_is_array(value);
    case TABLE:
        return json_is_object(value);
    }
    return false;
}

static json_t *clean_text(const json_t *text)
{
    const size_t length = json_string_length(text);
    struct strbuf clean = {0};
    escape_printable(&clean, json_string_value(text), min_u64(length, LONGEST_TEXT));
    if (length > LONGEST_TEXT)
        strbuf_printf(&clean, " [and %zu more bytes]", length - LONGEST_TEXT);
    json_t *copy = json_string_nocheck(strbuf_text(&clean));
    strbuf_release(&clean);
    return copy;
}

static bool is_field_name(const char *name)
{
    const size_t length = strlen(name);
    return length <= 64 && strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

/* `room` counts down the values that the message may still have. */
static json_t *clean_copy(json_t *value, size_t depth, size_t *room) /* NOLINT(misc-no-recursion) */
{
    if (depth > DEEPEST || *room == 0)
        return json_null();
    --*room;
    if (json_is_string(value))
        return clean_text(value);
    if (json_is_array(value)) {
        json_t *list = json_array();
        for (size_t i = 0; i < min_u64(json_array_size(value), LONGEST_LIST) && *room; i++)
            json_array_append_new(list, clean_copy(json_array_get(value, i), depth + 1, room));
        return list;
    }
    if (!json_is_object(value))
        return json_incref(value);
    json_t *table = json_object();
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach(value, name, item)
        if (json_object_size(table) < MOST_FIELDS && is_field_name(name))
            json_object_set_new(table, name, clean_copy(item, depth + 1, room));
    return table;
}

static bool names_a_verdict(const json_t *message)
{
    const char *name = field_text(message, "verdict");
    return strcmp(verdict_name(verdict_named(name)), name) == 0;
}

json_t *message_parse(const char *line, size_t length)
{
    json_t *sent = length <= MESSAGE_LIMIT ? json_loadb(line, length, 0, NULL) : NULL;
    json_t *message = NULL;
    size_t room = MOST_VALUES;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!message_is(sent, fields[i].type))
            continue;
        if (!message)
            message = json_pack("{ss}", "type", fields[i].type);
        json_t *value = json_object_get(sent, fields[i].name);
        if (has_shape(value, fields[i].shape) && room > 0)
            json_object_set_new(message, fields[i].name, clean_copy(value, 0, &room));
    }
    json_decref(sent);
    if (message_is(message, "result") && !names_a_verdict(message)) {
        json_decref(message);
        return NULL;
    }
    return message;
}

bool message_is(const json_t *message, const char *type)
{
    return strcmp(field_text(message, "type"), type) == 0;
}
