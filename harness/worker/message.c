#include "worker/message.h"

#include "base/escape.h"
#include "plan/spec_json.h"

#include <string.h>

enum {
    LONGEST_TEXT = 16 * 1024,
    LONGEST_LIST = 4096,
    MOST_FIELDS = 128,
    MOST_VALUES = 64 * 1024, /* in one message */
    DEEPEST = 6
};

static const struct field job_fields[] = {
    {FIELD(struct job, seed, NUMBER)},
    {FIELD(struct job, budget, NUMBER)},
    {FIELD(struct job, unoptimised, FLAG)},
    {FIELD(struct job, recording, TEXT)},
    {FIELD(struct job, replay.entries, TEXT)},
    {FIELD(struct job, replay.symptom, NUMBER)},
    {FIELD(struct job, replay.is_shortened, FLAG)},
    {FIELD(struct job, replay.is_builtin, FLAG)},
    {FIELD(struct job, allocation, NUMBER)},
    {FIELD(struct job, exchange.reference_file, TEXT)},
    {FIELD(struct job, exchange.reference_label, TEXT)},
    {FIELD(struct job, exchange.no_reference, TEXT)},
    {FIELD(struct job, exchange.is_on_reference, FLAG)},
    {FIELD(struct job, exchange.stores_results, FLAG)},
    {FIELD(struct job, exchange.failure_file, TEXT)},
    {0},
};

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

static bool is_message(const struct record *record, const json_t *json)
{
    /* An unknown verdict reads as `error`, but here it is a sign of damage. */
    if (record->type == RECORD_RESULT)
        return strcmp(field_text(json, "verdict"), verdict_name(record->result->verdict)) == 0;
    return record->type == RECORD_SURVEY || record->type == RECORD_READY || record->type == RECORD_RETRY ||
           record->type == RECORD_MEASUREMENT;
}

struct record *message_parse(const char *line, size_t length)
{
    json_t *sent = length <= MESSAGE_LIMIT ? json_loadb(line, length, 0, NULL) : NULL;
    size_t room = MOST_VALUES;
    json_t *clean = clean_copy(sent, 0, &room);
    struct record *message = record_from_json(clean, FROM_WORKER);
    if (!is_message(message, clean)) {
        record_release(message);
        message = NULL;
    }
    json_decref(clean);
    json_decref(sent);
    return message;
}

json_t *job_to_json(const struct job *job)
{
    json_t *json = fields_to_json(job_fields, 0, job);
    json_object_set_new(json, "spec", spec_to_json(job->spec));
    return json;
}

void job_from_json(const json_t *json, struct arena *arena, struct job *job, struct strbuf *error)
{
    fields_from_json(job_fields, 0, json, arena, job);
    job->spec = spec_from_json(json_object_get(json, "spec"), arena, error);
}
