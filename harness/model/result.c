#include "model/result.h"

#include "base/strbuf.h"
#include "model/judge.h"

#include <string.h>

json_t *result_observed(enum symptom symptom, const char *format, ...)
{
    struct strbuf message = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&message, format, arguments);
    va_end(arguments);
    const struct observation observation = {
        .symptom = symptom,
        .rule = {.type = RULE_ROBUSTNESS, .text = "A driver must not take down the process that uses it."},
        .message = strbuf_text(&message),
    };
    json_t *result = judge_to_json(&observation, 0);
    strbuf_release(&message);
    return result;
}

void result_add_detail(json_t *result, const char *format, ...)
{
    struct strbuf line = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&line, format, arguments);
    va_end(arguments);
    if (!json_is_array(json_object_get(result, "details")))
        json_object_set_new(result, "details", json_array());
    json_array_append_new(json_object_get(result, "details"), json_text(strbuf_text(&line)));
    strbuf_release(&line);
}

void result_set_text(json_t *result, const char *name, const char *text)
{
    json_object_set_new(result, name, json_text(text));
}

enum verdict result_verdict(const json_t *result)
{
    return verdict_named(field_text(result, "verdict"));
}

enum symptom result_symptom(const json_t *result)
{
    return symptom_named(field_text(result, "symptom"));
}

bool result_went_wrong(const json_t *result)
{
    const enum verdict verdict = result_verdict(result);
    return verdict == VERDICT_FAIL || verdict == VERDICT_CRASH || verdict == VERDICT_TIMEOUT;
}

bool result_was_injected(const json_t *result)
{
    return strcmp(field_text(json_object_get(result, "rule"), "type"), rule_class_names[RULE_INJECTED]) == 0;
}
