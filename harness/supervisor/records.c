#include "supervisor/records.h"

#include "base/clock.h"
#include "model/result.h"
#include "supervisor/triage/rerun_line.h"
#include "supervisor/triage/signature.h"

#include <stdlib.h>

static json_t *about(const struct run *run, const struct planned_test *test, json_t *fields)
{
    json_t *record =
        json_pack("{so ss}", "id", json_text(test->job.spec->id), "device", test->target->device->label);
    if (run_repeats(run))
        json_object_set_new(record, "round", json_u64(run->round));
    json_object_update_missing(record, fields);
    json_decref(fields);
    return record;
}

void record_about(struct run *run, const struct planned_test *test, const char *type, json_t *fields)
{
    journal_add(&run->journal, type, about(run, test, fields));
}

enum standing standing_in_run(const struct run *run, const struct planned_test *test, const json_t *result)
{
    return baseline_standing(baseline_find(&test->target->baseline, test->job.spec->id),
                             result_verdict(result), run->request->strict);
}

static void set_default(json_t *result, const char *name, json_t *value)
{
    if (json_object_get(result, name))
        json_decref(value);
    else
        json_object_set_new(result, name, value);
}

static void add_standing(struct run *run, const struct baseline *baseline, json_t *result)
{
    const struct baseline_entry *entry = baseline_find(baseline, field_text(result, "id"));
    const enum standing standing = baseline_standing(entry, result_verdict(result), run->request->strict);
    result_set_text(result, "standing", standing_name(standing));
    if (entry)
        json_object_set_new(result, "baseline",
                            json_pack("{so so so so}", "file", json_text(entry->file), "line",
                                      json_u64(entry->line), "status",
                                      json_text(baseline_status(entry->verdict)), "reason",
                                      json_text(entry->reason)));
    if (run->request->fail_fast && !run->stop && standing_fails(standing))
        run->stop = STOP_FAIL_FAST;
}

/* `result` has its id and device. */
static void write_result(struct run *run, const struct baseline *baseline, const struct pool_job *job,
                         json_t *result)
{
    if (verdict_severity(result_verdict(result)) > 0) {
        char *signature = signature_of(result, job);
        result_set_text(result, "signature", signature);
        free(signature);
    }
    json_object_del(result, "other_thread");
    json_object_del(result, "over_budget");
    set_default(result, "message", json_string(""));
    set_default(result, "seconds", json_real(0));
    set_default(result, "bytes_checked", json_integer(0));
    add_standing(run, baseline, result);
    journal_add(&run->journal, "result", result);
}

void record_result(struct run *run, const struct planned_test *test, json_t *result, struct prelude prelude)
{
    const struct pool_job *job = &test->job;
    json_t *record = about(run, test, result);
    result_set_text(record, "kind", job->spec->kind->name);
    if (job->spec->about[0])
        result_set_text(record, "about", job->spec->about);
    if (job->spec->edition > FIRST_EDITION)
        json_object_set_new(record, "edition", json_u64(job->spec->edition));
    json_object_set_new(record, "seed", json_u64(job->seed));
    uint64_t size = 0;
    if (!json_object_get(record, "size") && job_number(job, "size", &size))
        json_object_set_new(record, "size", json_u64(size));
    if (verdict_severity(result_verdict(record)) > 0 ||
        standing_in_run(run, test, record) == STANDING_FIXED) {
        char *line = rerun_line(run, test, prelude, NULL);
        result_set_text(record, "rerun", line);
        free(line);
    }
    write_result(run, &test->target->baseline, job, record);
}

static const char *stop_name(enum stop stop)
{
    static const char *const names[] = {
        [STOP_FAIL_FAST] = "fail-fast", [STOP_TIME_LIMIT] = "time-limit", [STOP_SIGNAL] = "signal"};
    return stop < COUNT_OF(names) ? names[stop] : NULL;
}

void record_not_run(struct run *run, const struct planned_test *test)
{
    static const char *const causes[] = {[STOP_FAIL_FAST] = "--fail-fast stopped the run",
                                         [STOP_TIME_LIMIT] = "the time limit was reached",
                                         [STOP_SIGNAL] = "a signal stopped the run"};
    if (!stop_name(run->stop))
        return;
    json_t *result = result_observed(SYMPTOM_UNSUPPORTED, "not run: %s", causes[run->stop]);
    json_object_del(result, "symptom");
    result_set_text(result, "not_run", stop_name(run->stop));
    record_result(run, test, result, run->after);
}

void record_incident(struct run *run, const char *device, const struct baseline *baseline, json_t *result)
{
    struct strbuf key = {0};
    strbuf_printf(&key, "%s %s", device, field_text(result, "id"));
    if (++*text_table_number(&run->incidents, strbuf_text(&key)) == 1) {
        json_t *record = json_pack("{sO ss}", "id", json_object_get(result, "id"), "device", device);
        json_object_update_missing(record, result);
        write_result(run, baseline, NULL, record);
    }
    json_decref(result);
    strbuf_release(&key);
}

void record_end(struct run *run)
{
    for (size_t i = 0; i < run->target_count; i++) {
        const struct target *target = &run->targets[i];
        if (target->left_out)
            json_array_append_new(run->problems,
                                  json_sprintf("%s: %" PRIu64
                                               " tests were left out, because their cases kept hanging",
                                               target->device->label, target->left_out));
    }
    json_t *end = json_pack("{sf}", "seconds", clock_now() - run->started);
    if (stop_name(run->stop))
        result_set_text(end, "stopped", stop_name(run->stop));
    if (run->stop == STOP_SIGNAL)
        result_set_text(end, "signal", show_signal(run->signals.stop).text);
    if (json_array_size(run->problems))
        json_object_set(end, "problems", run->problems);
    journal_add(&run->journal, "end", end);
}
