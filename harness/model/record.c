#include "model/record.h"

#include <stdlib.h>

#define ALWAYS(owner, member, type) FIELD(owner, member, type), .flags = FIELD_ALWAYS
#define LINES LIST_OF(const char *, text_item)

static const char *const type_names[] = {"",        "run",   "device", "start",  "retry",   "measurement",
                                         "pending", "rerun", "shrink", "result", "finding", "stale",
                                         "resume",  "end",   "survey", "ready",  NULL};

static const struct field common_fields[] = {
    {FIELD(struct record, type, NAME), .flags = FROM_WORKER, .names = type_names},
    {FIELD(struct record, id, TEXT)},
    {FIELD(struct record, device, TEXT)},
    {FIELD(struct record, round, NUMBER)},
    {0},
};

static const struct field library_fields[] = {
    {ALWAYS(struct library, path, TEXT)},
    {ALWAYS(struct library, build, TEXT)},
    {0},
};
static const struct field library_item = {.type = FIELD_STRUCT, .inner = library_fields};

static const struct field run_fields[] = {
    {ALWAYS(struct run_record, format, NUMBER)},
    {ALWAYS(struct run_record, version, TEXT)},
    {ALWAYS(struct run_record, started, TEXT)},
    {ALWAYS(struct run_record, host, TEXT)},
    {ALWAYS(struct run_record, command, LIST), LINES},
    {ALWAYS(struct run_record, seed, NUMBER)},
    {ALWAYS(struct run_record, profile, TEXT)},
    {ALWAYS(struct run_record, strict, FLAG)},
    {ALWAYS(struct run_record, plan, TEXT)},
    {ALWAYS(struct run_record, loader, TEXT)},
    {ALWAYS(struct run_record, environment, PAIRS)},
    {ALWAYS(struct run_record, max_memory, NUMBER)},
    {ALWAYS(struct run_record, jobs, NUMBER)},
    {ALWAYS(struct run_record, limits, VALUES)},
    {FIELD(struct run_record, edition, NUMBER)},
    {FIELD(struct run_record, shard, NUMBER)},
    {FIELD(struct run_record, shards, NUMBER)},
    {FIELD(struct run_record, baseline, TEXT)},
    {FIELD(struct run_record, baselines, LIST), LINES},
    {FIELD(struct run_record, repeat, NUMBER)},
    {FIELD(struct run_record, duration, REAL)},
    {FIELD(struct run_record, time_limit, REAL)},
    {FIELD(struct run_record, fuzz, FLAG)},
    {FIELD(struct run_record, reference, TEXT)},
    {FIELD(struct run_record, other_devices, LIST), LINES},
    {0},
};

static const struct field device_fields[] = {
    {ALWAYS(struct device_record, icd, TEXT)},
    {ALWAYS(struct device_record, library, TEXT)},
    {ALWAYS(struct device_record, info, STRUCT), .inner = device_info_fields},
    {ALWAYS(struct device_record, planned, NUMBER)},
    {FIELD(struct device_record, libraries, LIST), LIST_OF(struct library, library_item)},
    {FIELD(struct device_record, baseline, TEXT)},
    {FIELD(struct device_record, baseline_hash, TEXT)},
    {FIELD(struct device_record, baseline_edition, NUMBER)},
    {FIELD(struct device_record, baseline_to_extend, TEXT)},
    {0},
};

static const struct field retry_fields[] = {
    {ALWAYS(struct retry_record, call, TEXT)},      {ALWAYS(struct retry_record, error, TEXT)},
    {ALWAYS(struct retry_record, injected, FLAG)},  {ALWAYS(struct retry_record, in_event, FLAG)},
    {ALWAYS(struct retry_record, attempt, NUMBER)}, {ALWAYS(struct retry_record, remedy, TEXT)},
    {ALWAYS(struct retry_record, outcome, TEXT)},   {0},
};

static const struct field measurement_fields[] = {
    {ALWAYS(struct measurement, name, TEXT)},
    {ALWAYS(struct measurement, unit, TEXT)},
    {FIELD(struct measurement, value, REAL), .flags = FIELD_GIVEN, GIVEN_BY(struct measurement, has_value)},
    {FIELD(struct measurement, advertised, NUMBER), .flags = FIELD_GIVEN,
     GIVEN_BY(struct measurement, is_limit)},
    {FIELD(struct measurement, achieved, NUMBER), .flags = FIELD_GIVEN,
     GIVEN_BY(struct measurement, is_limit)},
    {FIELD(struct measurement, rounds, LIST), LIST_OF(double, real_item)},
    {FIELD(struct measurement, values, LIST), LIST_OF(double, real_item)},
    {0},
};

static const struct field step_fields[] = {
    {FIELD(struct triage_step, how, TEXT)},
    {FIELD(struct triage_step, set, VALUES)},
    {ALWAYS(struct triage_step, verdict, NAME), .names = verdict_names, .unknown = VERDICT_ERROR},
    {0},
};

static const struct field finding_fields[] = {
    {ALWAYS(struct finding_record, signature, TEXT)},
    {FIELD(struct finding_record, impact, NAME), .names = impact_names},
    {ALWAYS(struct finding_record, details, LIST), LINES},
    {FIELD(struct finding_record, program, TEXT)},
    {FIELD(struct finding_record, case_file, TEXT)},
    {FIELD(struct finding_record, rerun, TEXT)},
    {FIELD(struct finding_record, debug, TEXT)},
    {FIELD(struct finding_record, reproducer, TEXT)},
    {FIELD(struct finding_record, files, LIST), LINES},
    {0},
};

static const struct field stale_fields[] = {
    {ALWAYS(struct stale_record, file, TEXT)},
    {ALWAYS(struct stale_record, line, NUMBER)},
    {0},
};

static const struct field resume_fields[] = {
    {ALWAYS(struct resume_record, started, TEXT)},
    {0},
};

static const struct field end_fields[] = {
    {ALWAYS(struct end_record, seconds, REAL)},
    {FIELD(struct end_record, stopped, NAME), .names = stop_names, .unknown = STOP_ERROR},
    {FIELD(struct end_record, signal, TEXT)},
    {FIELD(struct end_record, problems, LIST), LINES},
    {0},
};

static const struct field device_item = {.type = FIELD_STRUCT, .inner = device_info_fields};
static const struct field platform_fields[] = {
    {FIELD(struct platform, name, TEXT)},
    {FIELD(struct platform, vendor, TEXT)},
    {FIELD(struct platform, version, TEXT)},
    {FIELD(struct platform, error, TEXT)},
    {FIELD(struct platform, devices, LIST), LIST_OF(struct device_info, device_item)},
    {0},
};
static const struct field platform_item = {.type = FIELD_STRUCT, .inner = platform_fields};

static const struct field survey_fields[] = {
    {FIELD(struct survey, platforms, LIST), LIST_OF(struct platform, platform_item)},
    {FIELD(struct survey, path, TEXT)},
    {FIELD(struct survey, load_error, TEXT)},
    {FIELD(struct survey, libraries, LIST), LIST_OF(struct library, library_item)},
    {0},
};

static const struct field ready_fields[] = {
    {FIELD(struct ready_message, error, TEXT)},
    {0},
};

/* The fields of the union's member, which starts where `run` does. */
static const struct field *fields_of(enum record_type type)
{
    static const struct field none[] = {{0}};
    static const struct field *const tables[] = {
        [RECORD_RUN] = run_fields,         [RECORD_DEVICE] = device_fields,
        [RECORD_RETRY] = retry_fields,     [RECORD_MEASUREMENT] = measurement_fields,
        [RECORD_RERUN] = step_fields,      [RECORD_SHRINK] = step_fields,
        [RECORD_FINDING] = finding_fields, [RECORD_STALE] = stale_fields,
        [RECORD_RESUME] = resume_fields,   [RECORD_END] = end_fields,
        [RECORD_SURVEY] = survey_fields,   [RECORD_READY] = ready_fields,
    };
    return tables[type] ? tables[type] : none;
}

json_t *record_body_to_json(const struct record *record)
{
    if (record->type == RECORD_RESULT)
        return result_to_json(record->result);
    if (record->type == RECORD_PENDING)
        return json_pack("{so}", "result", result_to_json(record->result));
    return fields_to_json(fields_of(record->type), 0, &record->run);
}

json_t *record_to_json(const struct record *record)
{
    json_t *json = fields_to_json(common_fields, 0, record);
    json_t *body = record_body_to_json(record);
    json_object_update(json, body);
    json_decref(body);
    return json;
}

struct record *record_from_json(const json_t *json, uint32_t view)
{
    struct record *record = xcalloc(1, sizeof *record);
    record->references = 1;
    fields_from_json(common_fields, view, json, &record->arena, record);
    fields_from_json(fields_of(record->type), 0, json, &record->arena, &record->run);
    if (record->type == RECORD_RESULT || record->type == RECORD_PENDING)
        record->result =
            result_from_json(record->type == RECORD_RESULT ? json : json_object_get(json, "result"), view);
    return record;
}

struct record *record_new(enum record_type type)
{
    json_t *json = fields_to_json(common_fields, 0, &(struct record){.type = type});
    struct record *record = record_from_json(json, 0);
    json_decref(json);
    return record;
}

struct record *record_keep(struct record *record)
{
    if (record)
        record->references++;
    return record;
}

void record_release(struct record *record)
{
    if (!record || --record->references > 0)
        return;
    result_free(record->result);
    arena_release(&record->arena);
    free(record);
}

void record_list_add(struct record_list *list, struct record *record)
{
    list->items = grow(list->items, list->count, &list->capacity, sizeof(struct record *));
    list->items[list->count++] = record_keep(record);
}

void record_list_release(struct record_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        record_release(list->items[i]);
    free(list->items);
    *list = (struct record_list){0};
}
