#include "supervisor/records.h"

#include "base/clock.h"
#include "model/backtrace.h"
#include "model/judge.h"
#include "supervisor/triage/rerun_line.h"
#include "supervisor/triage/signature.h"

#include <stdlib.h>

static struct record about(const struct run *run, const struct planned_test *test, struct record record)
{
    record.id = test->job.spec->id;
    record.device = test->target->device->label;
    record.round = test->fuzz_round ? test->fuzz_round : run_repeats(run) ? run->round : 0;
    return record;
}

void record_about(struct run *run, const struct planned_test *test, struct record record)
{
    record = about(run, test, record);
    journal_add(&run->journal, &record);
}

enum standing standing_in_run(const struct run *run, const struct planned_test *test,
                              const struct result *result)
{
    return baseline_standing(baseline_find(&test->target->baseline, test->job.spec->id), result->verdict,
                             run->request->strict);
}

/* Completes the record's result, which is the caller's shallow copy. */
static void write_result(struct run *run, const struct baseline *baseline, const struct pool_job *job,
                         struct record record)
{
    struct result *result = record.result;
    const struct baseline_entry *entry = baseline_find(baseline, record.id);
    char *signature = verdict_severity(result->verdict) > 0 ? signature_of(result, job, record.id) : NULL;
    result->signature = signature ? signature : "";
    result->impact = impact_of(result, job ? job->spec : NULL);
    struct arena arena = {0};
    result->backtrace = backtrace_of_driver(result->backtrace);
    if (job && result->backtrace.count)
        result->backtrace =
            symbolize(&run->symbolizer, result->backtrace, job->device->driver->survey->libraries, &arena);
    result->other_thread = false;
    result->over_budget = false;
    result->standing = baseline_standing(entry, result->verdict, run->request->strict);
    result->is_listed = entry != NULL;
    if (entry)
        result->baseline = (struct listing){
            entry->file, entry->line, entry->is_from_flakes ? FLAKES_STATUS : baseline_status(entry->verdict),
            entry->reason};
    if (run->request->fail_fast && !run->stop && standing_fails(result->standing))
        run->stop = STOP_FAIL_FAST;
    journal_add(&run->journal, &record);
    arena_release(&arena);
    free(signature);
}

void record_result(struct run *run, const struct planned_test *test, const struct result *result,
                   struct prelude prelude)
{
    const struct pool_job *job = &test->job;
    const bool needs_line =
        verdict_severity(result->verdict) > 0 || standing_in_run(run, test, result) == STANDING_FIXED;
    char *line = needs_line ? rerun_line(run, test, prelude, (struct pairs){0}) : NULL;
    struct result final = *result;
    final.kind = job->spec->kind->name;
    final.about = job->spec->about;
    final.cause = needs_line ? job->spec->cause : "";
    final.edition = job->spec->edition > FIRST_EDITION ? job->spec->edition : 0;
    final.seed = job->seed;
    final.has_seed = true;
    final.has_size = final.has_size || job_number(job, "size", &final.size);
    final.rerun = line ? line : "";
    write_result(run, &test->target->baseline, job,
                 about(run, test, (struct record){.type = RECORD_RESULT, .result = &final}));
    free(line);
}

void record_not_run(struct run *run, const struct planned_test *test)
{
    static const char *const causes[] = {[STOP_FAIL_FAST] = "--fail-fast stopped the run",
                                         [STOP_TIME_LIMIT] = "the time limit was reached",
                                         [STOP_SIGNAL] = "a signal stopped the run"};
    if (run->stop == STOP_NONE || run->stop == STOP_ERROR)
        return;
    struct result *result = result_observed(SYMPTOM_UNSUPPORTED, "not run: %s", causes[run->stop]);
    result->symptom = SYMPTOM_NONE;
    result->not_run = run->stop;
    record_result(run, test, result, run->after);
    result_free(result);
}

void record_incident(struct run *run, const char *device, const struct baseline *baseline, const char *id,
                     const struct result *result)
{
    struct result final = *result;
    if (++*text_table_number(&run->incidents, arena_printf(&run->arena, "%s %s", device, id)) == 1)
        write_result(run, baseline, NULL,
                     (struct record){.type = RECORD_RESULT, .id = id, .device = device, .result = &final});
}

void record_end(struct run *run)
{
    for (size_t i = 0; i < run->target_count; i++) {
        const struct target *target = &run->targets[i];
        if (target->left_out)
            text_list_add(&run->problems, &run->arena,
                          arena_printf(&run->arena,
                                       "%s: %" PRIu64
                                       " tests were left out, because their cases kept hanging",
                                       target->device->label, target->left_out));
    }
    const struct shown signal =
        run->stop == STOP_SIGNAL ? show_signal(run->signals.stop) : (struct shown){""};
    journal_add(&run->journal,
                &(struct record){.type = RECORD_END,
                                 .end = {clock_now() - run->started, run->stop, signal.text, run->problems}});
}
