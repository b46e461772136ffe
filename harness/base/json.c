#include "base/json.h"

#include "base/escape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *json_text(const char *text)
{
    struct strbuf clean = {0};
    if (text)
        escape_printable(&clean, text, strlen(text));
    json_t *string = json_string_nocheck(strbuf_text(&clean));
    strbuf_release(&clean);
    return string;
}

json_t *json_u64(uint64_t value)
{
    return value <= INT64_MAX ? json_integer((json_int_t)value) : json_sprintf("%" PRIu64, value);
}

static int add_piece(const char *bytes, size_t length, void *out)
{
    strbuf_add_bytes(out, bytes, length);
    return 0;
}

void json_write(struct strbuf *out, const json_t *value, size_t flags)
{
    json_dump_callback(value, add_piece, out, flags);
}

const char *field_text(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

uint64_t json_u64_value(const json_t *json)
{
    if (json_is_string(json))
        return strtoull(json_string_value(json), NULL, 10);
    return json_integer_value(json) > 0 ? (uint64_t)json_integer_value(json) : 0;
}

uint64_t field_u64(const json_t *object, const char *name)
{
    return json_u64_value(json_object_get(object, name));
}

bool field_flag(const json_t *object, const char *name)
{
    return json_is_true(json_object_get(object, name));
}
