#include "supervisor/triage/finding.h"

#include "base/clock.h"
#include "model/result.h"
#include "repro/repro.h"
#include "supervisor/records.h"
#include "supervisor/triage/rerun_line.h"
#include "supervisor/triage/shrink_numbers.h"
#include "supervisor/triage/signature.h"
#include "worker/message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each candidate of a generated test costs a build, and shrinking is what tells its defects apart. Such tests
 * therefore get more time, and from an account of their own. */
static bool is_generated(const struct planned_test *test)
{
    return test->job.spec->kind->describe != NULL;
}

static double *seconds_spent(const struct planned_test *test)
{
    return is_generated(test) ? &test->target->generated_shrink_seconds : &test->target->shrink_seconds;
}

/* All findings of a device share a total, so that a badly broken driver costs a bounded multiple of a run. */
static double seconds_allowed(const struct run *run, const struct planned_test *test)
{
    const struct run_request *request = run->request;
    const bool generated = is_generated(test);
    double total = 3 * request->shrink_time + test->target->test_seconds * (generated ? 1 : 0.5);
    if (request->time_limit > 0)
        total = fmin(total, request->time_limit / 4 / (double)run->target_count);
    return fmin(request->shrink_time * (generated ? 3 : 1), total - *seconds_spent(test));
}

/* A hang is slow to try, so it is shrunk only where nothing else would show its cause. */
static bool is_shrinkable(const struct run *run, const struct planned_test *test, const json_t *result)
{
    return result_went_wrong(result) && (result_verdict(result) != VERDICT_TIMEOUT || is_generated(test)) &&
           !field_flag(result, "after_earlier") && !field_flag(result, "over_budget") &&
           run->request->shrink_time > 0;
}

static bool is_unexpected(const struct run *run, const struct planned_test *test, const json_t *result)
{
    const enum verdict verdict = result_verdict(result);
    return verdict_severity(verdict) > 0 && verdict != VERDICT_ERROR && !result_was_injected(result) &&
           standing_in_run(run, test, result) != STANDING_KNOWN;
}

/* After --resume, the result may be a record of the journal already. */
static void record_once(struct run *run, const struct planned_test *test, json_t *result,
                        struct prelude prelude)
{
    if (message_is(result, "result"))
        json_decref(result);
    else
        record_result(run, test, result, prelude);
}

/* Records the result. Unless it is the first with its signature, the finding is dropped. */
static void file_result(struct finding *finding)
{
    const struct planned_test *test = finding->test;
    json_t *result = finding->unrecorded;
    char *signature = signature_of(result, &test->job);
    if (json_object_get(test->target->findings, signature)) {
        json_decref(finding->record);
        finding->record = NULL;
        finding->step = STEP_DONE;
    } else {
        count_one(test->target->findings, signature);
        result_set_text(finding->record, "signature", signature);
    }
    free(signature);
    finding->unrecorded = NULL;
    record_once(finding->run, test, result, finding->prelude);
}

static void offer_known_causes(struct finding *finding)
{
    struct shrink *shrink = &finding->shrinker.shrink;
    json_t *findings = finding->test->target->findings;
    const char **causes = arena_alloc(shrink->arena, json_object_size(findings), sizeof *causes);
    char *prefix = signature_with_cause(finding->unrecorded, &finding->test->job, "");
    const char *signature = NULL;
    json_t *unused = NULL;
    json_object_foreach(findings, signature, unused)
        if (strncmp(signature, prefix, strlen(prefix)) == 0)
            causes[shrink->known_count++] = arena_strdup(shrink->arena, signature + strlen(prefix));
    shrink->known_causes = causes;
    free(prefix);
}

bool finding_begin(struct finding *finding, struct run *run, const struct planned_test *test,
                   struct job_outcome outcome, struct prelude prelude)
{
    json_t *result = json_incref(outcome.result);
    if (!is_unexpected(run, test, result)) {
        record_once(run, test, result, prelude);
        job_outcome_release(&outcome);
        return false;
    }
    const double seconds = seconds_allowed(run, test);
    const bool shrinkable = is_shrinkable(run, test, result);
    *finding = (struct finding){.run = run,
                                .test = test,
                                .prelude = prelude,
                                .step = shrinkable && seconds > 0 ? STEP_SHRINK : STEP_DONE,
                                .unrecorded = result,
                                .record = json_pack("{ss s[]}", "signature", "", "details"),
                                .deadline = clock_now() + seconds};
    shrinker_init(&finding->shrinker, &test->job, outcome, run->limits.memory);
    if (result_verdict(result) == VERDICT_CRASH && test->job.spec->file && test->job.demand.own_kernel)
        result_add_detail(finding->record, "the case's own kernel may be at fault: run it under Oclgrind to "
                                           "check it for accesses out of bounds");
    if (shrinkable && seconds <= 0)
        result_add_detail(finding->record, "not shrunk: the time for shrinking was used up");
    if (finding->step == STEP_SHRINK && signature_needs_shrinking(result, &test->job))
        offer_known_causes(finding);
    else
        file_result(finding);
    return true;
}

static struct description describe(const struct pool_job *job)
{
    struct description description = {0};
    struct symbols symbols;
    struct param keys;
    if (job->spec->kind->describe && job_bind(job, &symbols, &keys))
        job->spec->kind->describe(&description, keys, &job->device->info);
    return description;
}

static void description_release(struct description *description)
{
    strbuf_release(&description->program);
    strbuf_release(&description->case_file);
    strbuf_release(&description->cause);
}

/* What is left of a test that was not shrunk to the end says little, so that one is filed under its case. */
static void file_by_cause(struct finding *finding)
{
    const struct shrinker *shrinker = &finding->shrinker;
    struct description description = describe(&shrinker->smallest);
    const char *same_cause = shrinker->shrink.same_cause;
    const char *cause = same_cause ? same_cause : strbuf_text(&description.cause);
    if (shrinker->exhausted && cause[0]) {
        char *signature = signature_with_cause(finding->unrecorded, &finding->test->job, cause);
        result_set_text(finding->unrecorded, "signature", signature);
        free(signature);
    }
    description_release(&description);
    file_result(finding);
}

static bool optimisation_may_matter(const struct shrinker *shrinker)
{
    const json_t *result = shrinker->failure.result;
    const enum symptom symptom = result_symptom(result);
    const bool builds = shrinker->smallest.demand.program || field_u64(result, "group");
    return symptom == SYMPTOM_BUILD ||
           (builds && (symptom == SYMPTOM_WRONG_DATA || symptom == SYMPTOM_CRASH));
}

static void end_shrinking(struct finding *finding)
{
    const struct shrinker *shrinker = &finding->shrinker;
    if (!shrinker->smallest.spec->kind->shrink)
        shrink_numbers_report(&shrinker->shrink, finding->record);
    if (!shrinker->exhausted)
        result_add_detail(finding->record, "shrinking was cut short (--shrink-time is %s)",
                          show_seconds(finding->run->request->shrink_time).text);
    if (json_object_size(shrinker->settings))
        result_add_detail(finding->record, "once shrunk: %s",
                          field_text(shrinker->failure.result, "message"));
    finding->step = optimisation_may_matter(shrinker) ? STEP_UNOPTIMISED : STEP_DONE;
    /* The steps that follow get some time even where shrinking took all of it. */
    finding->deadline = fmax(finding->deadline, clock_now() + finding->run->request->shrink_time / 4);
    if (finding->unrecorded)
        file_by_cause(finding);
}

bool finding_next(struct finding *finding, struct job_sequence *sequence)
{
    struct shrinker *shrinker = &finding->shrinker;
    if (finding->step == STEP_SHRINK && (clock_now() >= finding->deadline || !shrinker_next(shrinker)))
        end_shrinking(finding);
    *sequence = (struct job_sequence){shrinker->smallest, finding->prelude, finding->deadline};
    if (finding->step == STEP_SHRINK)
        sequence->job = shrinker->candidate;
    sequence->job.unoptimised = finding->step == STEP_UNOPTIMISED;
    return finding->step != STEP_DONE;
}

static void learn_unoptimised(struct finding *finding, const json_t *result)
{
    const char *verdict = field_text(result, "verdict");
    record_about(finding->run, finding->test, "rerun",
                 json_pack("{ss ss}", "how", "unoptimised", "verdict", verdict));
    if (result_verdict(result) == VERDICT_PASS && !field_u64(result, "bytes_checked"))
        result_add_detail(finding->record, "with -cl-opt-disable it does not fail, but no data is checked");
    else if (result_verdict(result) == VERDICT_PASS)
        result_add_detail(finding->record, "passes with -cl-opt-disable");
    else if (same_symptom(finding->shrinker.failure.result, result))
        result_add_detail(finding->record, "fails with -cl-opt-disable too");
    else
        result_add_detail(finding->record, "with -cl-opt-disable it ends as %s: %s", verdict,
                          field_text(result, "message"));
}

void finding_learn(struct finding *finding, struct job_outcome outcome, double seconds)
{
    *seconds_spent(finding->test) += seconds;
    if (finding->step == STEP_SHRINK && outcome.result) {
        record_about(finding->run, finding->test, "shrink",
                     json_pack("{so ss}", "set", shrinker_candidate_settings(&finding->shrinker), "verdict",
                               field_text(outcome.result, "verdict")));
        shrinker_learn(&finding->shrinker, outcome);
        return;
    }
    if (finding->step == STEP_UNOPTIMISED) {
        if (outcome.result)
            learn_unoptimised(finding, outcome.result);
        finding->step = STEP_DONE;
    }
    job_outcome_release(&outcome);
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

static void add_reproducer(struct finding *finding)
{
    const struct pool_job *job = &finding->shrinker.smallest;
    const struct job_outcome *outcome = &finding->shrinker.failure;
    if (finding->prelude.count || field_flag(outcome->result, "after_earlier")) {
        result_add_detail(finding->record,
                          "no standalone reproducer: the test needs earlier ones, as in the rerun line");
        return;
    }
    json_t *measurements = measurements_in(outcome->records);
    const struct repro_failure failure = {.message = field_text(outcome->result, "message"),
                                          .call = field_text(outcome->result, "call"),
                                          .measurements = measurements};
    char *source = repro_write(job->spec, &job->device->info, job->seed, &failure);
    if (source)
        result_set_text(finding->record, "reproducer", source);
    free(source);
    json_decref(measurements);
}

static void record_finding(struct finding *finding)
{
    struct description description = describe(&finding->shrinker.smallest);
    if (description.program.length)
        result_set_text(finding->record, "program", strbuf_text(&description.program));
    if (description.case_file.length)
        result_set_text(finding->record, "case_file", strbuf_text(&description.case_file));
    description_release(&description);
    char *line = rerun_line(finding->run, finding->test, finding->prelude, finding->shrinker.settings);
    /* After --resume, only the result's own line still names the earlier tests. */
    const json_t *result = finding->shrinker.failure.result;
    const bool has_own = field_flag(result, "after_earlier") && message_is(result, "result");
    result_set_text(finding->record, "rerun", has_own ? field_text(result, "rerun") : line);
    free(line);
    add_reproducer(finding);
    record_about(finding->run, finding->test, "finding", finding->record);
}

void finding_end(struct finding *finding)
{
    if (finding->step == STEP_SHRINK)
        end_shrinking(finding);
    if (finding->record)
        record_finding(finding);
    shrinker_release(&finding->shrinker);
}
