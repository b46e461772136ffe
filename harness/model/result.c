#include "model/result.h"

#include <stdlib.h>

#define RESULT(member, type) FIELD(struct result, member, type)
#define LINES LIST_OF(const char *, text_item)

const char *const stop_names[] = {"", "fail-fast", "time-limit", "signal", "error", NULL};

static const struct field rule_fields[] = {
    {FIELD(struct rule, type, NAME), .flags = FIELD_ALWAYS, .names = rule_class_names,
     .unknown = RULE_ROBUSTNESS},
    {FIELD(struct rule, text, TEXT), .flags = FIELD_ALWAYS},
    {FIELD(struct rule, link, TEXT)},
    {0},
};

static const struct field retry_count_fields[] = {
    {FIELD(struct retry_counts, real, NUMBER), .flags = FIELD_ALWAYS},
    {FIELD(struct retry_counts, injected, NUMBER), .flags = FIELD_ALWAYS},
    {0},
};

static const struct field allocation_count_fields[] = {
    {FIELD(struct allocation_counts, made, NUMBER)},
    {FIELD(struct allocation_counts, worst, NUMBER)},
    {FIELD(struct allocation_counts, recovered, NUMBER)},
    {FIELD(struct allocation_counts, other_error, NUMBER)},
    {FIELD(struct allocation_counts, crashed, NUMBER)},
    {FIELD(struct allocation_counts, hung, NUMBER)},
    {FIELD(struct allocation_counts, wrong_result, NUMBER)},
    {0},
};

static const struct field listing_fields[] = {
    {FIELD(struct listing, file, TEXT), .flags = FIELD_ALWAYS},
    {FIELD(struct listing, line, NUMBER), .flags = FIELD_ALWAYS},
    {FIELD(struct listing, status, TEXT), .flags = FIELD_ALWAYS},
    {FIELD(struct listing, reason, TEXT), .flags = FIELD_ALWAYS},
    {0},
};

static const struct field result_fields[] = {
    {RESULT(verdict, NAME), .flags = FROM_WORKER | FIELD_ALWAYS, .names = verdict_names,
     .unknown = VERDICT_ERROR},
    {RESULT(message, TEXT), .flags = FROM_WORKER | FIELD_ALWAYS},
    {RESULT(symptom, NAME), .flags = FROM_WORKER, .names = symptom_names},
    {RESULT(call, TEXT), .flags = FROM_WORKER},
    {RESULT(code, TEXT), .flags = FROM_WORKER},
    {RESULT(rule, STRUCT), .flags = FROM_WORKER | FIELD_GIVEN, GIVEN_BY(struct result, has_rule),
     .inner = rule_fields},
    {RESULT(details, LIST), .flags = FROM_WORKER, LINES},
    {RESULT(bytes_checked, NUMBER), .flags = FROM_WORKER | FIELD_ALWAYS},
    {RESULT(retries, STRUCT), .flags = FROM_WORKER, .inner = retry_count_fields},
    {RESULT(group, NUMBER), .flags = FROM_WORKER},
    {RESULT(size, NUMBER), .flags = FROM_WORKER | FIELD_GIVEN, GIVEN_BY(struct result, has_size)},
    {RESULT(tainted, FLAG), .flags = FROM_WORKER},
    {RESULT(differs_from_reference, FLAG), .flags = FROM_WORKER},
    {RESULT(seconds, REAL), .flags = FIELD_ALWAYS},
    {RESULT(signal, TEXT)},
    {RESULT(calls, LIST), LINES},
    {RESULT(backtrace, LIST), LINES},
    {RESULT(output, TEXT)},
    {RESULT(host_trouble, TEXT)},
    {RESULT(allocations, STRUCT), .inner = allocation_count_fields},
    {RESULT(over_budget, FLAG)},
    {RESULT(other_thread, FLAG)},
    {RESULT(after_earlier, FLAG)},
    {RESULT(not_run, NAME), .names = stop_names, .unknown = STOP_ERROR},
    {RESULT(kind, TEXT)},
    {RESULT(about, TEXT)},
    {RESULT(cause, TEXT)},
    {RESULT(impact, NAME), .names = impact_names},
    {RESULT(edition, NUMBER)},
    {RESULT(seed, NUMBER), .flags = FIELD_GIVEN, GIVEN_BY(struct result, has_seed)},
    {RESULT(rerun, TEXT)},
    {RESULT(data_file, TEXT)},
    {RESULT(signature, TEXT)},
    {RESULT(standing, NAME), .flags = FIELD_ALWAYS, .names = standing_names},
    {RESULT(baseline, STRUCT), .flags = FIELD_GIVEN, GIVEN_BY(struct result, is_listed),
     .inner = listing_fields},
    {0},
};

json_t *result_to_json(const struct result *result)
{
    return fields_to_json(result_fields, 0, result);
}

struct result *result_from_json(const json_t *json, uint32_t view)
{
    struct result *result = xcalloc(1, sizeof *result);
    fields_from_json(result_fields, view, json, &result->arena, result);
    return result;
}

struct result *result_copy(const struct result *result)
{
    json_t *json = result_to_json(result);
    struct result *copy = result_from_json(json, 0);
    json_decref(json);
    return copy;
}

void result_free(struct result *result)
{
    if (result)
        arena_release(&result->arena);
    free(result);
}

void result_add_detail(struct result *result, const char *format, ...)
{
    struct strbuf line = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&line, format, arguments);
    va_end(arguments);
    text_list_add(&result->details, &result->arena, strbuf_text(&line));
    strbuf_release(&line);
}

void result_copy_evidence(struct result *to, const struct result *from)
{
    for (size_t i = 0; i < from->calls.count; i++)
        text_list_add(&to->calls, &to->arena, from->calls.items[i]);
    to->output = arena_strdup(&to->arena, from->output);
}

bool result_went_wrong(const struct result *result)
{
    return result->verdict == VERDICT_FAIL || result->verdict == VERDICT_CRASH ||
           result->verdict == VERDICT_TIMEOUT;
}

bool result_was_injected(const struct result *result)
{
    return result->has_rule && result->rule.type == RULE_INJECTED;
}
