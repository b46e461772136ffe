#include "supervisor/resume.h"

#include "model/result.h"
#include "reports/report.h"
#include "supervisor/records.h"
#include "supervisor/triage/interrupted.h"
#include "worker/message.h"

#include <stdio.h>
#include <string.h>

struct comparison {
    const struct run *run;
    size_t devices;
    bool has_tests;
    json_t *environment;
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

static void compare_variables(struct comparison *comparison, json_t *names)
{
    const json_t *then = comparison->environment;
    const json_t *now = comparison->run->environment;
    const char *name = NULL;
    json_t *unused = NULL;
    json_object_foreach(names, name, unused)
        expect_text(comparison, name, json_object_get(then, name) ? field_text(then, name) : "not set",
                    json_object_get(now, name) ? field_text(now, name) : "not set");
}

static bool has_fingerprint(const json_t *record, uint64_t fingerprint)
{
    char text[sizeof "0123456789abcdef"];
    (void)snprintf(text, sizeof text, "%016" PRIx64, fingerprint);
    return strcmp(field_text(record, "plan"), text) == 0;
}

static void compare_plan(struct comparison *comparison, const json_t *record)
{
    const struct plan *plan = comparison->run->plan;
    if (strcmp(field_text(record, "version"), "1.0.0") == 0 &&
        has_fingerprint(record, plan_first_fingerprint(plan)))
        return;
    expect_text(comparison, "version of clconform", field_text(record, "version"), CLCONFORM_VERSION);
    if (!has_fingerprint(record, plan_fingerprint(plan)) && !comparison->difference.length)
        strbuf_add(&comparison->difference, "it had other cases, or another selection of tests");
}

static void compare_run(struct comparison *comparison, const json_t *record)
{
    const struct run_request *request = comparison->run->request;
    expect_number(comparison, "seed", field_u64(record, "seed"), request->seed);
    expect_number(comparison, "shard", field_u64(record, "shard"), request->plan.shard);
    expect_number(comparison, "number of shards", field_u64(record, "shards"), request->plan.shards);
    expect_number(comparison, "--repeat", field_u64(record, "repeat"), request->repeat);
    expect_text(comparison, "--strict", field_flag(record, "strict") ? "on" : "off",
                request->strict ? "on" : "off");
    compare_plan(comparison, record);
    json_decref(comparison->environment);
    comparison->environment = json_incref(json_object_get(record, "environment"));
}

/* NULL where the list of a `device` record or a survey has no library at that path. */
static const char *build_of(const json_t *libraries, const char *path)
{
    for (size_t i = 0; i < json_array_size(libraries); i++)
        if (strcmp(field_text(json_array_get(libraries, i), "path"), path) == 0)
            return field_text(json_array_get(libraries, i), "build");
    return NULL;
}

static void expect_libraries(struct comparison *comparison, const json_t *these, const json_t *those,
                             const char *if_missing)
{
    for (size_t i = 0; i < json_array_size(these) && !comparison->difference.length; i++) {
        const char *path = field_text(json_array_get(these, i), "path");
        const char *other = build_of(those, path);
        if (!other || strcmp(other, build_of(these, path)) != 0)
            strbuf_printf(&comparison->difference, "%s %s", path,
                          other ? "has been rebuilt or replaced since" : if_missing);
    }
}

static void compare_libraries(struct comparison *comparison, const json_t *record,
                              const struct driver *driver)
{
    const json_t *then = json_object_get(record, "libraries");
    const json_t *now = json_object_get(driver->survey, "libraries");
    if (!then) /* version 1.0.0 did not record them */
        return;
    expect_libraries(comparison, then, now, "was loaded with its driver, and is not now");
    expect_libraries(comparison, now, then, "was not loaded with its driver, and is now");
}

static void compare_device(struct comparison *comparison, const json_t *record)
{
    if (comparison->devices++ >= comparison->run->target_count)
        return;
    const struct target *target = &comparison->run->targets[comparison->devices - 1];
    const struct device *device = target->device;
    const json_t *info = json_object_get(record, "info");
    expect_text(comparison, "device", field_text(record, "device"), device->label);
    expect_text(comparison, "driver version", field_text(info, "driver_version"),
                device->info.driver_version);
    expect_text(comparison, "driver's platform", field_text(info, "platform_version"),
                device->info.platform_version);
    expect_text(comparison, "device name", field_text(info, "name"), device->info.name);
    expect_text(comparison, "driver's library", field_text(record, "library"), device->driver->icd.library);
    /* Not global memory, which on some drivers follows what is free. */
    expect_number(comparison, "max_alloc", field_u64(info, "max_alloc"), device->info.max_alloc);
    expect_number(comparison, "max_wg", field_u64(info, "max_wg"), device->info.max_wg);
    expect_number(comparison, "local_mem", field_u64(info, "local_mem"), device->info.local_mem);
    compare_libraries(comparison, record, device->driver);
    if (field_u64(record, "baseline_hash") != baseline_hash(&target->baseline) &&
        !comparison->difference.length)
        strbuf_add(&comparison->difference, "its results were judged against another baseline");
}

/* A user's suite may be named "discovery" too. */
static bool is_incident(const json_t *record)
{
    return message_is(record, "result") && is_discovery(field_text(record, "id"), field_text(record, "kind"));
}

static void compare(void *reader, json_t *record)
{
    struct comparison *comparison = reader;
    comparison->has_tests |=
        (message_is(record, "start") || message_is(record, "result")) && !is_incident(record);
    if (message_is(record, "run"))
        compare_run(comparison, record);
    else if (message_is(record, "device"))
        compare_device(comparison, record);
}

bool resume_check(struct run *run, uint64_t *whole_bytes, struct strbuf *error)
{
    struct comparison comparison = {.run = run};
    const bool was_read = journal_read(run->request->out, compare, &comparison, whole_bytes, error);
    expect_number(&comparison, "number of devices", comparison.devices, run->target_count);
    compare_variables(&comparison, comparison.environment);
    compare_variables(&comparison, run->environment);
    json_decref(comparison.environment);
    if (!comparison.has_tests)
        *whole_bytes = 0;
    const bool same = !comparison.difference.length || !comparison.has_tests;
    if (was_read && !same)
        strbuf_printf(error, "clconform: cannot resume the run in %s: %s\n", run->request->out,
                      strbuf_text(&comparison.difference));
    strbuf_release(&comparison.difference);
    return was_read && same;
}

static struct target *target_of(const struct run *run, const json_t *record)
{
    for (size_t i = 0; i < run->target_count; i++)
        if (strcmp(run->targets[i].device->label, field_text(record, "device")) == 0)
            return &run->targets[i];
    return NULL;
}

/* A round ends before the next begins, so only the last one can be unfinished. */
static void enter_round(struct run *run, const json_t *record)
{
    if (field_u64(record, "round") <= run->round)
        return;
    run->round = field_u64(record, "round");
    for (size_t i = 0; i < run->target_count; i++)
        text_table_release(&run->targets[i].resumed);
}

static void restore(void *reader, json_t *record)
{
    struct run *run = reader;
    progress_record(run->journal.progress, record);
    interrupted_note(run, record);
    struct target *target = target_of(run, record);
    const char *id = field_text(record, "id");
    const bool is_result = message_is(record, "result");
    const bool is_pending = message_is(record, "pending");
    if (is_incident(record)) {
        ++*text_table_number(&run->incidents,
                             arena_printf(&run->arena, "%s %s", field_text(record, "device"), id));
    } else if (target && message_is(record, "finding")) {
        count_one(target->findings, field_text(record, "signature"));
    } else if (target && (is_result || is_pending || message_is(record, "start"))) {
        enter_round(run, record);
        if (json_object_get(record, "not_run"))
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
    json_t *result = result_observed(SYMPTOM_MISTAKE, "the test was running when the run was killed or the "
                                                      "machine went down, and was not started again");
    record_result(run, &test, result, run->after);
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
