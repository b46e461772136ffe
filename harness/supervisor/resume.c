#include "supervisor/resume.h"

#include "base/escape.h"
#include "model/judge.h"
#include "reports/report.h"
#include "supervisor/records.h"
#include "supervisor/triage/interrupted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct comparison {
    const struct run *run;
    size_t devices;
    bool has_tests;
    struct record *header;
    struct strbuf difference; /* the first */
};

static void expect_text(struct comparison *comparison, const char *what, const char *then, const char *now)
{
    if (strcmp(then, now) != 0 && !comparison->difference.length)
        strbuf_printf(&comparison->difference, "its %s was %s, and is now %s", what, then, now);
}

static void expect_number(struct comparison *comparison, const char *what, uint64_t then, uint64_t now)
{
    if (then != now && !comparison->difference.length)
        strbuf_printf(&comparison->difference, "its %s was %" PRIu64 ", and is now %" PRIu64, what, then,
                      now);
}

static void compare_variables(struct comparison *comparison, struct pairs names)
{
    for (size_t i = 0; i < names.count; i++) {
        const char *then = pairs_get(comparison->header->run.environment, names.items[i].key);
        const char *now = pairs_get(comparison->run->environment, names.items[i].key);
        struct strbuf as_recorded = {0};
        escape_printable(&as_recorded, now, now ? strlen(now) : 0);
        expect_text(comparison, names.items[i].key, then ? then : "not set",
                    now ? strbuf_text(&as_recorded) : "not set");
        strbuf_release(&as_recorded);
    }
}

static bool has_fingerprint(const struct run_record *record, uint64_t fingerprint)
{
    char text[sizeof "0123456789abcdef"];
    (void)snprintf(text, sizeof text, "%016" PRIx64, fingerprint);
    return strcmp(record->plan, text) == 0;
}

static void compare_plan(struct comparison *comparison, const struct run_record *record)
{
    const struct plan *plan = comparison->run->plan;
    if (strcmp(record->version, "1.0.0") == 0) {
        if (!has_fingerprint(record, plan_first_fingerprint(plan)) && !comparison->difference.length)
            strbuf_add(&comparison->difference, "it had other cases, another selection of tests, or built-in "
                                                "cases that have changed since version 1.0.0");
        return;
    }
    expect_text(comparison, "version of clconform", record->version, CLCONFORM_VERSION);
    if (!has_fingerprint(record, plan_fingerprint(plan)) && !comparison->difference.length)
        strbuf_add(&comparison->difference, "it had other cases, or another selection of tests");
}

static void compare_run(struct comparison *comparison, const struct run_record *record)
{
    const struct run_request *request = comparison->run->request;
    expect_text(comparison, "command", record->fuzz ? "fuzz" : "run", request->plan.fuzz ? "fuzz" : "run");
    expect_number(comparison, "seed", record->seed, request->seed);
    expect_number(comparison, "shard", record->shard, request->plan.shard);
    expect_number(comparison, "number of shards", record->shards, request->plan.shards);
    expect_number(comparison, "--repeat", record->repeat, request->repeat);
    expect_text(comparison, "--strict", record->strict ? "on" : "off", request->strict ? "on" : "off");
    const struct device *reference = comparison->run->reference;
    expect_text(comparison, "--reference", *record->reference ? record->reference : "not set",
                reference ? reference->label : "not set");
    compare_plan(comparison, record);
}

/* NULL where the list of a `device` record or a survey has no library at that path. */
static const char *build_of(struct library_list libraries, const char *path)
{
    for (size_t i = 0; i < libraries.count; i++)
        if (strcmp(libraries.items[i].path, path) == 0)
            return libraries.items[i].build;
    return NULL;
}

static void expect_libraries(struct comparison *comparison, struct library_list these,
                             struct library_list those, const char *if_missing)
{
    for (size_t i = 0; i < these.count && !comparison->difference.length; i++) {
        const char *path = these.items[i].path;
        const char *other = build_of(those, path);
        if (!other || strcmp(other, these.items[i].build) != 0)
            strbuf_printf(&comparison->difference, "%s %s", path,
                          other ? "has been rebuilt or replaced since" : if_missing);
    }
}

static void compare_libraries(struct comparison *comparison, struct library_list then,
                              struct library_list now)
{
    if (!then.count) /* version 1.0.0 did not record them */
        return;
    expect_libraries(comparison, then, now, "was loaded with its driver, and is not now");
    expect_libraries(comparison, now, then, "was not loaded with its driver, and is now");
}

static void compare_device(struct comparison *comparison, const char *label,
                           const struct device_record *record)
{
    if (comparison->devices++ >= comparison->run->target_count)
        return;
    const struct target *target = &comparison->run->targets[comparison->devices - 1];
    const struct device *device = target->device;
    const struct device_info *info = &record->info;
    expect_text(comparison, "device", label, device->label);
    expect_text(comparison, "driver version", info->driver_version, device->info.driver_version);
    expect_text(comparison, "driver's platform", info->platform_version, device->info.platform_version);
    expect_text(comparison, "device name", info->name, device->info.name);
    expect_text(comparison, "driver's library", record->library, device->driver->icd.library);
    /* Not global memory, which on some drivers follows what is free. */
    expect_number(comparison, "max_alloc", info->max_alloc, device->info.max_alloc);
    expect_number(comparison, "max_wg", info->max_wg, device->info.max_wg);
    expect_number(comparison, "local_mem", info->local_mem, device->info.local_mem);
    compare_libraries(comparison, record->libraries, device->driver->survey->libraries);
    if (strtoull(record->baseline_hash, NULL, 10) != baseline_hash(&target->baseline) &&
        !comparison->difference.length)
        strbuf_add(&comparison->difference, "its results were judged against another baseline");
}

/* A user's suite may be named "discovery" too. */
static bool is_incident(const struct record *record)
{
    return record->type == RECORD_RESULT && is_discovery(record->id, record->result->kind);
}

static void compare(void *reader, struct record *record)
{
    struct comparison *comparison = reader;
    comparison->has_tests |=
        (record->type == RECORD_START || record->type == RECORD_RESULT) && !is_incident(record);
    if (record->type == RECORD_RUN) {
        compare_run(comparison, &record->run);
        record_release(comparison->header);
        comparison->header = record_keep(record);
    } else if (record->type == RECORD_DEVICE) {
        compare_device(comparison, record->device, &record->tested);
    }
}

bool resume_check(struct run *run, uint64_t *whole_bytes, struct strbuf *error)
{
    struct comparison comparison = {.run = run, .header = record_new(RECORD_RUN)};
    const bool was_read = journal_read(run->request->out, compare, &comparison, whole_bytes, error);
    expect_number(&comparison, "number of devices", comparison.devices, run->target_count);
    compare_variables(&comparison, comparison.header->run.environment);
    compare_variables(&comparison, run->environment);
    record_release(comparison.header);
    if (!comparison.has_tests)
        *whole_bytes = 0;
    const bool same = !comparison.difference.length || !comparison.has_tests;
    if (was_read && !same)
        strbuf_printf(error, "clconform: cannot resume the run in %s: %s\n", run->request->out,
                      strbuf_text(&comparison.difference));
    strbuf_release(&comparison.difference);
    return was_read && same;
}

static struct target *target_of(const struct run *run, const struct record *record)
{
    for (size_t i = 0; i < run->target_count; i++)
        if (strcmp(run->targets[i].device->label, record->device) == 0)
            return &run->targets[i];
    return NULL;
}

/* A round ends before the next begins, so only the last one can be unfinished. */
static void enter_round(struct run *run, const struct record *record)
{
    if (record->round <= run->round)
        return;
    run->round = record->round;
    for (size_t i = 0; i < run->target_count; i++)
        text_table_release(&run->targets[i].resumed);
}

static void restore(void *reader, struct record *record)
{
    struct run *run = reader;
    progress_record(run->journal.progress, record);
    if (!run->request->plan.fuzz)
        interrupted_note(run, record);
    struct target *target = target_of(run, record);
    const char *id = record->id;
    const bool is_result = record->type == RECORD_RESULT;
    const bool is_pending = record->type == RECORD_PENDING;
    if (is_incident(record)) {
        ++*text_table_number(&run->incidents, arena_printf(&run->arena, "%s %s", record->device, id));
    } else if (target && record->type == RECORD_FINDING) {
        text_table_place(&target->findings, record->finding.signature);
        *text_table_number(&target->finding_impacts, record->finding.signature) =
            record->finding.impact ? record->finding.impact : IMPACT_WRONG_RESULT;
    } else if (run->request->plan.fuzz) {
        /* No program is taken up again: every suite goes on with a round that none has begun. */
        run->round = max_u64(run->round, record->round + 1);
    } else if (target && (is_result || is_pending || record->type == RECORD_START)) {
        enter_round(run, record);
        if (is_result && record->result->not_run)
            *text_table_number(&target->resumed, id) = NOT_STARTED;
        else
            *text_table_number(&target->resumed, id) = is_result || is_pending ? HAS_RESULT : STARTED;
    }
}

static void mark_cut_off(struct run *run, struct target *target, size_t index)
{
    struct arena arena = {0};
    const struct planned_test test = {.target = target,
                                      .index = index,
                                      .job = {.device = target->device,
                                              .spec = plan_spec(run->plan, index, &arena),
                                              .seed = run_seed(run)}};
    struct result *result =
        result_observed(SYMPTOM_MISTAKE, "the test was running when the run was killed or the "
                                         "machine went down, and was not started again");
    record_result(run, &test, result, run->after);
    result_free(result);
    arena_release(&arena);
}

void resume_restore(struct run *run)
{
    uint64_t whole_bytes = 0;
    struct strbuf error = {0};
    if (!journal_read(run->request->out, restore, run, &whole_bytes, &error))
        die("%s", strbuf_text(&error));
    record_header(run, true);
    for (size_t t = 0; t < run->target_count; t++)
        for (size_t test = 0; test < plan_count(run->plan); test++)
            if (text_table_get_number(&run->targets[t].resumed, plan_id(run->plan, test)) == STARTED)
                mark_cut_off(run, &run->targets[t], test);
}
