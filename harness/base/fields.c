#include "base/fields.h"

#include "base/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Any FIELD_LIST. It is copied in and out, since its items have a type of their own. */
struct list {
    char *items;
    size_t count;
};

const struct field text_item = {.type = FIELD_TEXT};
const struct field real_item = {.type = FIELD_REAL};

static json_t *real_to_json(double value)
{
    if (!isfinite(value))
        return json_null();
    return fabs(value) < 0x1p63 && value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *pairs_to_json(const struct pairs *pairs, bool has_numbers)
{
    json_t *object = json_object();
    for (const struct pair *pair = pairs->items; pair && pair < pairs->items + pairs->count; pair++) {
        json_t *number = has_numbers ? json_loads(pair->value, JSON_DECODE_ANY, NULL) : NULL;
        json_object_set_new(object, pair->key,
                            json_is_integer(number) ? json_incref(number) : json_text(pair->value));
        json_decref(number);
    }
    return object;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than the tables are */

static json_t *value_to_json(const struct field *field, const void *place)
{
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_ONE_LINE:
        return json_text(*(const char *const *)place);
    case FIELD_NUMBER:
        return json_u64(*(const uint64_t *)place);
    case FIELD_REAL:
        return real_to_json(*(const double *)place);
    case FIELD_FLAG:
        return json_boolean(*(const bool *)place);
    case FIELD_NAME:
        return json_string(field->names[*(const unsigned *)place]);
    case FIELD_STRUCT:
        return fields_to_json(field->inner, 0, place);
    case FIELD_PAIRS:
    case FIELD_VALUES:
        return pairs_to_json(place, field->type == FIELD_VALUES);
    case FIELD_LIST:
        break;
    }
    struct list list;
    memcpy(&list, place, sizeof list);
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(array, value_to_json(field->inner, list.items + i * field->item_size));
    return array;
}

static bool is_empty(const struct field *field, const char *place)
{
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_ONE_LINE:
        return !*(const char *const *)place || !**(const char *const *)place;
    case FIELD_NUMBER:
        return *(const uint64_t *)place == 0;
    case FIELD_REAL:
        return *(const double *)place == 0;
    case FIELD_FLAG:
        return !*(const bool *)place;
    case FIELD_NAME:
        return *(const unsigned *)place == 0;
    case FIELD_STRUCT:
        for (const struct field *inner = field->inner; inner->name; inner++)
            if (!is_empty(inner, place + inner->offset))
                return false;
        return true;
    default:
        return *(const size_t *)(place + offsetof(struct list, count)) == 0;
    }
}

json_t *fields_to_json(const struct field *fields, uint32_t view, const void *object)
{
    const char *base = object;
    json_t *json = json_object();
    for (const struct field *field = fields; field->name; field++) {
        const bool is_written = field->flags & FIELD_GIVEN
                                    ? *(const bool *)(base + field->given)
                                    : field->flags & FIELD_ALWAYS || !is_empty(field, base + field->offset);
        if (is_written && (field->flags & view) == view)
            json_object_set_new_nocheck(json, field->name, value_to_json(field, base + field->offset));
    }
    return json;
}

static const char *text_from_json(const json_t *json, bool is_line, struct arena *arena)
{
    if (!json_string_length(json))
        return "";
    if (!is_line)
        return arena_strdup(arena, json_string_value(json));
    struct strbuf line = {0};
    escape_line(&line, json_string_value(json));
    const char *text = arena_strdup(arena, strbuf_text(&line));
    strbuf_release(&line);
    return text;
}

static unsigned name_from_json(const struct field *field, const json_t *json)
{
    for (unsigned i = 0; json_is_string(json) && field->names[i]; i++)
        if (strcmp(field->names[i], json_string_value(json)) == 0)
            return i;
    return json || field->flags & FIELD_ALWAYS ? field->unknown : 0;
}

static struct pairs pairs_from_json(const json_t *json, struct arena *arena)
{
    struct pair *items = arena_alloc(arena, json_object_size(json), sizeof *items);
    size_t count = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)json, key, value) {
        const char *text = json_is_integer(value)
                               ? arena_printf(arena, "%" JSON_INTEGER_FORMAT, json_integer_value(value))
                               : text_from_json(value, false, arena);
        items[count++] = (struct pair){arena_strdup(arena, key), text};
    }
    return (struct pairs){items, count};
}

static void value_from_json(const struct field *field, const json_t *json, struct arena *arena, void *place)
{
    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_ONE_LINE:
        *(const char **)place = text_from_json(json, field->type == FIELD_ONE_LINE, arena);
        return;
    case FIELD_NUMBER:
        *(uint64_t *)place = json_u64_value(json);
        return;
    case FIELD_REAL:
        *(double *)place = json_is_null(json) ? NAN : json_number_value(json);
        return;
    case FIELD_FLAG:
        *(bool *)place = json_is_true(json);
        return;
    case FIELD_NAME:
        *(unsigned *)place = name_from_json(field, json);
        return;
    case FIELD_STRUCT:
        fields_from_json(field->inner, 0, json, arena, place);
        return;
    case FIELD_PAIRS:
    case FIELD_VALUES:
        *(struct pairs *)place = pairs_from_json(json, arena);
        return;
    case FIELD_LIST:
        break;
    }
    struct list list = {.count = json_array_size(json)};
    list.items = list.count ? arena_alloc(arena, list.count, field->item_size) : NULL;
    for (size_t i = 0; i < list.count; i++)
        value_from_json(field->inner, json_array_get(json, i), arena, list.items + i * field->item_size);
    memcpy(place, &list, sizeof list);
}

void fields_from_json(const struct field *fields, uint32_t view, const json_t *json, struct arena *arena,
                      void *object)
{
    char *base = object;
    for (const struct field *field = fields; field->name; field++) {
        const json_t *value = (field->flags & view) == view ? json_object_get(json, field->name) : NULL;
        value_from_json(field, value, arena, base + field->offset);
        if (field->flags & FIELD_GIVEN)
            *(bool *)(base + field->given) = value != NULL;
    }
}

/* NOLINTEND(misc-no-recursion) */

static void *with_room_for_one(const void *items, size_t count, size_t size, struct arena *arena)
{
    void *copy = arena_alloc(arena, count + 1, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void text_list_add(struct text_list *list, struct arena *arena, const char *text)
{
    list->items = with_room_for_one(list->items, list->count, sizeof *list->items, arena);
    list->items[list->count++] = arena_strdup(arena, text);
}

static size_t place_of_key(struct pairs pairs, const char *key)
{
    size_t place = 0;
    while (place < pairs.count && strcmp(pairs.items[place].key, key) != 0)
        place++;
    return place;
}

void pairs_set(struct pairs *pairs, struct arena *arena, const char *key, const char *value)
{
    const size_t place = place_of_key(*pairs, key);
    struct pair *items = with_room_for_one(pairs->items, pairs->count, sizeof *items, arena);
    items[place] = (struct pair){arena_strdup(arena, key), arena_strdup(arena, value)};
    *pairs = (struct pairs){items, max_u64(pairs->count, place + 1)};
}

const char *pairs_get(struct pairs pairs, const char *key)
{
    const size_t place = place_of_key(pairs, key);
    return place < pairs.count ? pairs.items[place].value : NULL;
}
