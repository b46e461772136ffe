#include "supervisor/triage/study.h"

#include "base/clock.h"
#include "model/result.h"
#include "plan/spec_json.h"
#include "repro/repro.h"
#include "supervisor/records.h"
#include "supervisor/triage/rerun_line.h"
#include "supervisor/triage/signature.h"
#include "worker/message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A smaller group often lets the size shrink further. Each group size costs a build, so its strides are
 * short: they then keep to powers of two, which every kernel takes. */
static const struct {
    const char *key;
    uint64_t stride;
} passes[] = {{"size", 16}, {"group", 2}, {"size", 16}};

/* All findings of a device share this, so that a badly broken driver costs a bounded multiple of a run. */
static double seconds_left(const struct run *run, const struct target *target)
{
    const struct run_request *request = run->request;
    double total = 3 * request->shrink_time + target->test_seconds / 2;
    if (request->time_limit > 0)
        total = fmin(total, request->time_limit / 4 / (double)run->target_count);
    return fmin(request->shrink_time, total - target->study_seconds);
}

static void plan_study(struct study *study)
{
    const json_t *result = study->failure.result;
    const enum verdict verdict = result_verdict(result);
    const enum symptom symptom = result_symptom(result);
    if ((verdict != VERDICT_FAIL && verdict != VERDICT_CRASH) || field_flag(result, "after_earlier") ||
        field_flag(result, "over_budget") || study->run->request->shrink_time == 0)
        return;
    const double seconds = seconds_left(study->run, study->subject->target);
    if (seconds <= 0) {
        result_add_detail(study->finding, "not shrunk: the time for shrinking was used up");
        return;
    }
    const bool builds =
        study->smallest.demand.program || field_u64(result, "group") || symptom == SYMPTOM_BUILD;
    study->tries_unoptimised =
        builds && (symptom == SYMPTOM_WRONG_DATA || symptom == SYMPTOM_CRASH || symptom == SYMPTOM_BUILD);
    study->shrinks = true;
    study->deadline = clock_now() + seconds;
}

static bool runs_users_kernel(const struct task *task)
{
    return task->spec->file && task->demand.own_kernel;
}

bool study_begin(struct study *study, struct run *run, const struct subject *subject,
                 struct experiment_outcome outcome, struct prelude prelude)
{
    const enum verdict verdict = result_verdict(outcome.result);
    const bool concerns_driver =
        verdict_severity(verdict) > 0 && verdict != VERDICT_ERROR && !result_was_injected(outcome.result);
    char *signature = concerns_driver && subject_standing(run, subject, outcome.result) != STANDING_KNOWN
                          ? signature_of(outcome.result, &subject->task)
                          : NULL;
    const bool is_new = signature && !json_object_get(subject->target->findings, signature);
    if (is_new) {
        count_one(subject->target->findings, signature);
        *study =
            (struct study){.run = run,
                           .subject = subject,
                           .prelude = prelude,
                           .finding = json_pack("{so s[]}", "signature", json_text(signature), "details"),
                           .settings = json_object(),
                           .smallest = subject->task,
                           .failure = outcome};
        if (verdict == VERDICT_CRASH && runs_users_kernel(&subject->task))
            result_add_detail(study->finding,
                              "the case's own kernel may be at fault: Oclgrind finds accesses out of bounds");
        plan_study(study);
    } else {
        experiment_outcome_release(&outcome);
    }
    free(signature);
    return is_new;
}

static bool scales(const struct task *task, const char *key)
{
    struct symbols symbols;
    struct param keys;
    struct strbuf error = {0};
    const struct kind *kind = task->spec->kind;
    const bool can = kind->scales &&
                     spec_bind(task->spec, &task->device->info, task->seed, &symbols, &keys, &error) &&
                     kind->scales(keys, key);
    strbuf_release(&error);
    return can;
}

static bool is_repeat(const struct study *study)
{
    return study->pass > 0 && strcmp(passes[study->pass].key, passes[0].key) == 0;
}

/* For a group of `auto` or the like it is what the test launched. A crash leaves no word of that, and then
 * the search covers the usual sizes. */
static void find_first_number(struct study *study, const char *key)
{
    study->first_number = field_u64(study->failure.result, key);
    study->first_is_guess = !task_number(&study->smallest, key, &study->first_number) &&
                            !study->first_number && strcmp(key, "group") == 0;
    if (study->first_is_guess)
        study->first_number = min_u64(256, study->smallest.device->info.max_wg) + 1;
}

static bool begin_pass(struct study *study)
{
    const char *key = passes[study->pass].key;
    if (!scales(&study->smallest, key) || (is_repeat(study) && !json_object_get(study->settings, "group")))
        return false;
    find_first_number(study, key);
    study->search = (struct search){.failing = study->first_number, .stride = passes[study->pass].stride};
    study->searching = true;
    return true;
}

static void end_pass(struct study *study)
{
    const struct search *search = &study->search;
    const char *key = passes[study->pass].key;
    const bool shrank = search->failing < study->first_number;
    study->searching = false;
    if (!shrank && (!search->floor || study->first_is_guess || is_repeat(study)))
        return;
    struct strbuf line = {0};
    strbuf_printf(&line, "smallest failing %s %" PRIu64, key, search->failing);
    if (search->passing)
        strbuf_printf(&line, " (%" PRIu64 " passes)", search->passing);
    uint64_t other = 0;
    const char *other_key = strcmp(key, "size") == 0 ? "group" : "size";
    if (study->pass > 0 && task_number(&study->smallest, other_key, &other))
        strbuf_printf(&line, " at %s %" PRIu64, other_key, other);
    if (search_next(search))
        strbuf_printf(&line, "; the search was cut short (--shrink-time is %s)",
                      show_seconds(study->run->request->shrink_time).text);
    result_add_detail(study->finding, "%s", strbuf_text(&line));
    strbuf_release(&line);
}

/* Makes `tried` the smallest form with one key set. Returns false where that form cannot run. */
static bool try_number(struct study *study, uint64_t number)
{
    const struct task *from = &study->smallest;
    struct strbuf error = {0};
    const struct spec *spec =
        spec_with(from->spec, passes[study->pass].key, arena_printf(&study->arena, "%" PRIu64, number),
                  &study->arena, &error);
    strbuf_release(&error);
    if (!spec)
        return false;
    json_t *obstacle = task_prepare(&study->tried, spec, from->device, from->seed, study->run->limits.memory);
    const bool can_run = !obstacle;
    json_decref(obstacle);
    if (result_symptom(study->failure.result) == SYMPTOM_REFUSED)
        study->tried.demand.alone = true;
    return can_run;
}

static bool next_smaller(struct study *study)
{
    for (; study->pass < COUNT_OF(passes); study->pass++) {
        if (!study->searching && !begin_pass(study))
            continue;
        for (uint64_t number = 0; (number = search_next(&study->search));) {
            if (try_number(study, number))
                return true;
            search_learn(&study->search, number, SEARCH_NEITHER);
        }
        end_pass(study);
    }
    return false;
}

bool study_next(struct study *study, struct experiment *experiment)
{
    if (!study->shrinks || clock_now() >= study->deadline)
        return false;
    if (study->tries_unoptimised) {
        study->tried = study->smallest;
        study->tried.unoptimised = true;
    } else if (!next_smaller(study)) {
        return false;
    }
    *experiment = (struct experiment){study->tried, study->prelude, study->deadline};
    return true;
}

static void learn_unoptimised(struct study *study, const json_t *result)
{
    const char *verdict = field_text(result, "verdict");
    study->tries_unoptimised = false;
    record_about(study->run, study->subject, "rerun",
                 json_pack("{ss ss}", "how", "unoptimised", "verdict", verdict));
    if (result_verdict(result) == VERDICT_PASS && !field_u64(result, "bytes_checked"))
        result_add_detail(study->finding, "with -cl-opt-disable it does not fail, but no data is checked");
    else if (result_verdict(result) == VERDICT_PASS)
        result_add_detail(study->finding, "passes with -cl-opt-disable");
    else if (same_symptom(study->failure.result, result))
        result_add_detail(study->finding, "fails with -cl-opt-disable too");
    else
        result_add_detail(study->finding, "with -cl-opt-disable it ends as %s: %s", verdict,
                          field_text(result, "message"));
}

static void learn_smaller(struct study *study, struct experiment_outcome *outcome)
{
    const char *key = passes[study->pass].key;
    const uint64_t number = search_next(&study->search);
    json_t *settings = json_deep_copy(study->settings);
    json_object_set_new(settings, key, json_u64(number));
    record_about(study->run, study->subject, "shrink",
                 json_pack("{so ss}", "set", settings, "verdict", field_text(outcome->result, "verdict")));
    if (!same_symptom(study->failure.result, outcome->result)) {
        search_learn(&study->search, number,
                     result_verdict(outcome->result) == VERDICT_PASS ? SEARCH_PASSES : SEARCH_NEITHER);
        return;
    }
    search_learn(&study->search, number, SEARCH_FAILS);
    json_object_set_new(study->settings, key, json_u64(number));
    study->smallest = study->tried;
    experiment_outcome_release(&study->failure);
    study->failure = *outcome;
    *outcome = (struct experiment_outcome){0};
}

void study_learn(struct study *study, struct experiment_outcome outcome, double seconds)
{
    study->subject->target->study_seconds += seconds;
    if (study->tries_unoptimised && outcome.result)
        learn_unoptimised(study, outcome.result);
    else if (outcome.result)
        learn_smaller(study, &outcome);
    experiment_outcome_release(&outcome);
}

static json_t *measurements_in(const json_t *records)
{
    json_t *numbers = json_object();
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        json_t *value = json_object_get(record, json_object_get(record, "value") ? "value" : "achieved");
        if (message_is(record, "measurement") && value)
            json_object_set(numbers, field_text(record, "name"), value);
    }
    return numbers;
}

static void add_reproducer(struct study *study)
{
    const struct task *task = &study->smallest;
    if (study->prelude.count) {
        result_add_detail(study->finding,
                          "no standalone reproducer: the test needs earlier ones, as in the rerun line");
        return;
    }
    json_t *measurements = measurements_in(study->failure.records);
    const struct repro_failure failure = {.message = field_text(study->failure.result, "message"),
                                          .call = field_text(study->failure.result, "call"),
                                          .measurements = measurements};
    char *source = repro_write(task->spec, &task->device->info, task->seed, &failure);
    if (source)
        result_set_text(study->finding, "reproducer", source);
    free(source);
    json_decref(measurements);
}

void study_end(struct study *study)
{
    if (study->searching)
        end_pass(study);
    if (json_object_size(study->settings))
        result_add_detail(study->finding, "once shrunk: %s", field_text(study->failure.result, "message"));
    char *line = rerun_line(study->run, study->subject, study->prelude, study->settings);
    result_set_text(study->finding, "rerun", line);
    free(line);
    add_reproducer(study);
    record_about(study->run, study->subject, "finding", study->finding);
    json_decref(study->settings);
    experiment_outcome_release(&study->failure);
    arena_release(&study->arena);
}
