#include "supervisor/triage/finding.h"

#include "base/clock.h"
#include "supervisor/records.h"
#include "supervisor/triage/rerun_line.h"
#include "supervisor/triage/shrink_numbers.h"
#include "supervisor/triage/signature.h"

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
    const double share = test->fuzz_round ? 3 : generated ? 1 : 0.5;
    double total = 3 * request->shrink_time + test->target->test_seconds * share;
    if (request->time_limit > 0)
        total = fmin(total, request->time_limit / 4 / (double)run->target_count);
    return fmin(request->shrink_time * (generated ? 3 : 1), total - *seconds_spent(test));
}

/* A hang is slow to try, so it is shrunk only where nothing else would show its cause, and by `fuzz` only
 * once. */
static bool is_shrinkable(const struct run *run, const struct planned_test *test, const struct result *result)
{
    const bool shrinks_hang = is_generated(test) && !(test->fuzz_round && test->target->has_shrunk_hang);
    return result_went_wrong(result) && (result->verdict != VERDICT_TIMEOUT || shrinks_hang) &&
           !result->after_earlier && !result->over_budget && run->request->shrink_time > 0;
}

static bool is_unexpected(const struct run *run, const struct planned_test *test, const struct result *result)
{
    const enum verdict verdict = result->verdict;
    return verdict_severity(verdict) > 0 && verdict != VERDICT_ERROR && !result_was_injected(result) &&
           standing_in_run(run, test, result) != STANDING_KNOWN;
}

/* After --resume, the result may be a record of the journal already. */
static void record_once(struct run *run, const struct planned_test *test, const struct result *result,
                        struct prelude prelude)
{
    if (!result->is_recorded)
        record_result(run, test, result, prelude);
}

PRINTF_LIKE(2) static void add_detail(struct record *record, const char *format, ...)
{
    struct strbuf line = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&line, format, arguments);
    va_end(arguments);
    text_list_add(&record->finding.details, &record->arena, strbuf_text(&line));
    strbuf_release(&line);
}

/* Records the result. The finding is dropped unless it is the first with its signature, or has a worse impact
 * than those before it. */
static void file_result(struct finding *finding)
{
    const struct planned_test *test = finding->test;
    struct result *result = finding->unrecorded;
    char *signature = signature_of(result, &test->job, NULL);
    const enum impact impact = impact_of(result, test->job.spec);
    uint64_t *worst = text_table_number(&test->target->finding_impacts, signature);
    if (text_table_get(&test->target->findings, signature) && impact <= *worst) {
        record_release(finding->record);
        finding->record = NULL;
        finding->step = STEP_DONE;
    } else {
        text_table_place(&test->target->findings, signature);
        *worst = impact;
        finding->record->finding.impact = impact;
        finding->record->finding.signature = arena_strdup(&finding->record->arena, signature);
    }
    free(signature);
    finding->unrecorded = NULL;
    record_once(finding->run, test, result, finding->prelude);
    result_free(result);
}

/* Other slots may have found more since the last candidate. */
static void offer_known_causes(struct finding *finding)
{
    struct shrink *shrink = &finding->shrinker.shrink;
    const struct text_table *findings = &finding->test->target->findings;
    const char **causes = arena_alloc(shrink->arena, findings->count, sizeof *causes);
    char *prefix = signature_with_cause(finding->unrecorded, &finding->test->job, "");
    shrink->known_count = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (strncmp(findings->texts[i], prefix, strlen(prefix)) == 0)
            causes[shrink->known_count++] = findings->texts[i] + strlen(prefix);
    shrink->known_causes = causes;
    free(prefix);
}

bool finding_begin(struct finding *finding, struct run *run, const struct planned_test *test,
                   struct job_outcome outcome, struct prelude prelude)
{
    const struct result *result = outcome.result;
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
                                .step = shrinkable && seconds > 0 ? STEP_SHRINK : STEP_REPRODUCER,
                                .unrecorded = result_copy(result),
                                .record = record_new(RECORD_FINDING),
                                .deadline = clock_now() + seconds};
    test->target->has_shrunk_hang |= finding->step == STEP_SHRINK && result->verdict == VERDICT_TIMEOUT;
    finding->unrecorded->is_recorded = result->is_recorded;
    shrinker_init(&finding->shrinker, &test->job, outcome, run->limits.memory);
    if (result->verdict == VERDICT_CRASH && test->job.spec->file && test->job.demand.own_kernel)
        add_detail(finding->record, "hint: an access out of bounds in the case's own kernel would crash too. "
                                    "To rule that out, run the case on Oclgrind");
    if (shrinkable && seconds <= 0)
        add_detail(finding->record, "not shrunk: the time for shrinking was used up");
    if (finding->step != STEP_SHRINK || !signature_needs_shrinking(result, &test->job))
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

/* What is left of a test that was not shrunk far enough says little, so that one is filed under its case. */
static void file_by_cause(struct finding *finding)
{
    const struct shrinker *shrinker = &finding->shrinker;
    struct description description = describe(&shrinker->smallest);
    const char *same_cause = shrinker->shrink.same_cause;
    const char *cause = same_cause ? same_cause : strbuf_text(&description.cause);
    if ((shrinker->exhausted || shrinker->shrink.cause_is_clear) && cause[0]) {
        char *signature = signature_with_cause(finding->unrecorded, &finding->test->job, cause);
        finding->unrecorded->signature = arena_strdup(&finding->unrecorded->arena, signature);
        free(signature);
    }
    description_release(&description);
    file_result(finding);
}

static bool optimisation_may_matter(const struct shrinker *shrinker)
{
    const struct result *result = shrinker->failure.result;
    const enum symptom symptom = result->symptom;
    const bool builds = shrinker->smallest.demand.program || result->group;
    return symptom == SYMPTOM_BUILD ||
           (builds && (symptom == SYMPTOM_WRONG_DATA || symptom == SYMPTOM_CRASH));
}

static void end_shrinking(struct finding *finding)
{
    const struct shrinker *shrinker = &finding->shrinker;
    if (!shrinker->smallest.spec->kind->shrink)
        shrink_numbers_report(&shrinker->shrink, &finding->record->finding.details, &finding->record->arena);
    if (!shrinker->exhausted)
        add_detail(finding->record, "shrinking was cut short (--shrink-time is %s)",
                   show_seconds(finding->run->request->shrink_time).text);
    if (shrinker->settings.count)
        add_detail(finding->record, "once shrunk: %s", shrinker->failure.result->message);
    finding->step = optimisation_may_matter(shrinker) ? STEP_UNOPTIMISED : STEP_REPRODUCER;
    /* The steps that follow get some time even where shrinking took all of it. */
    finding->deadline = fmax(finding->deadline, clock_now() + finding->run->request->shrink_time / 4);
    if (finding->unrecorded)
        file_by_cause(finding);
}

static bool needs_earlier_tests(const struct finding *finding)
{
    return finding->prelude.count || finding->shrinker.failure.result->after_earlier;
}

/* Recording is no part of shrinking, so it has no deadline. */
static bool next_for_reproducer(struct finding *finding, struct job_sequence *sequence)
{
    const struct result *failure = finding->shrinker.failure.result;
    const bool has_time = finding->run->request->shrink_time > 0 && clock_now() < finding->deadline;
    if (finding->reproducer.stage == REPRODUCER_RECORD)
        sequence->deadline = 0;
    return !needs_earlier_tests(finding) && !failure->over_budget &&
           reproducer_next(&finding->reproducer, &sequence->job, failure, has_time);
}

bool finding_next(struct finding *finding, struct job_sequence *sequence)
{
    struct shrinker *shrinker = &finding->shrinker;
    if (finding->unrecorded)
        offer_known_causes(finding);
    if (finding->step == STEP_SHRINK && (clock_now() >= finding->deadline || !shrinker_next(shrinker)))
        end_shrinking(finding);
    *sequence = (struct job_sequence){shrinker->smallest, finding->prelude, finding->deadline};
    if (finding->step == STEP_SHRINK)
        sequence->job = shrinker->candidate;
    sequence->job.unoptimised = finding->step == STEP_UNOPTIMISED;
    if (finding->step == STEP_REPRODUCER && !next_for_reproducer(finding, sequence))
        finding->step = STEP_DONE;
    return finding->step != STEP_DONE;
}

static void learn_unoptimised(struct finding *finding, const struct result *result)
{
    const char *verdict = verdict_name(result->verdict);
    record_about(
        finding->run, finding->test,
        (struct record){.type = RECORD_RERUN, .step = {.how = "unoptimised", .verdict = result->verdict}});
    if (result->verdict == VERDICT_PASS && !result->bytes_checked)
        add_detail(finding->record, "with -cl-opt-disable it does not fail, but no data is checked");
    else if (result->verdict == VERDICT_PASS)
        add_detail(finding->record, "passes with -cl-opt-disable");
    else if (same_symptom(finding->shrinker.failure.result, result))
        add_detail(finding->record, "fails with -cl-opt-disable too");
    else
        add_detail(finding->record, "with -cl-opt-disable it ends as %s: %s", verdict, result->message);
}

void finding_learn(struct finding *finding, struct job_outcome outcome, double seconds)
{
    *seconds_spent(finding->test) += seconds;
    if (finding->step == STEP_SHRINK && outcome.result) {
        const struct triage_step step = {.set = finding->shrinker.candidate_settings,
                                         .verdict = outcome.result->verdict};
        record_about(finding->run, finding->test, (struct record){.type = RECORD_SHRINK, .step = step});
        shrinker_learn(&finding->shrinker, outcome);
        return;
    }
    if (finding->step == STEP_UNOPTIMISED) {
        if (outcome.result)
            learn_unoptimised(finding, outcome.result);
        finding->step = STEP_REPRODUCER;
    } else if (finding->step == STEP_REPRODUCER) {
        if (finding->reproducer.stage == REPRODUCER_RECORD)
            finding->deadline = fmax(finding->deadline, clock_now() + finding->run->request->shrink_time / 4);
        reproducer_learn(&finding->reproducer, finding->shrinker.failure.result, outcome.result);
    }
    job_outcome_release(&outcome);
}

static void add_reproducer(struct finding *finding)
{
    if (needs_earlier_tests(finding))
        add_detail(finding->record,
                   "no standalone reproducer: the test needs earlier ones, as in the rerun line");
    else if (finding->shrinker.failure.result->over_budget &&
             !finding->shrinker.smallest.spec->kind->reproduce)
        add_detail(finding->record, "no standalone reproducer: nothing would stop it from taking all memory");
    else
        reproducer_write(&finding->reproducer, &finding->shrinker.smallest, &finding->shrinker.failure,
                         &finding->run->output, finding->record);
}

static void add_debug_line(struct finding *finding)
{
    struct arena *arena = &finding->record->arena;
    struct pairs settings = finding->shrinker.settings;
    const uint64_t allocation = finding->shrinker.failure.result->allocations.worst;
    if (allocation)
        pairs_set(&settings, arena, "fail_allocation.nth", arena_printf(arena, "%" PRIu64, allocation));
    char *line = debug_line(finding->run, finding->test, finding->prelude, settings);
    finding->record->finding.debug = arena_strdup(arena, line);
    free(line);
}

static void record_finding(struct finding *finding)
{
    struct description description = describe(&finding->shrinker.smallest);
    finding->record->finding.program =
        arena_strdup(&finding->record->arena, strbuf_text(&description.program));
    finding->record->finding.case_file =
        arena_strdup(&finding->record->arena, strbuf_text(&description.case_file));
    description_release(&description);
    char *line = rerun_line(finding->run, finding->test, finding->prelude, finding->shrinker.settings);
    /* After --resume, only the result's own line still names the earlier tests. */
    const struct result *result = finding->shrinker.failure.result;
    const bool has_own = result->after_earlier && result->is_recorded;
    finding->record->finding.rerun = arena_strdup(&finding->record->arena, has_own ? result->rerun : line);
    free(line);
    if (result->symptom == SYMPTOM_CRASH || result->symptom == SYMPTOM_HANG || result->allocations.worst)
        add_debug_line(finding);
    add_reproducer(finding);
    record_about(finding->run, finding->test, *finding->record);
    record_release(finding->record);
}

void finding_end(struct finding *finding)
{
    if (finding->step == STEP_SHRINK)
        end_shrinking(finding);
    if (finding->record)
        record_finding(finding);
    shrinker_release(&finding->shrinker);
    reproducer_release(&finding->reproducer);
}
