#include "supervisor/triage/reruns.h"

#include "base/clock.h"
#include "supervisor/records.h"
#include "supervisor/triage/signature.h"

#include <stdlib.h>

enum {
    CONFIRMED_ENOUGH = 3, /* further failures with that signature are taken as they come */
    RERUNS_OF_FIRST = 2,
    RERUNS_OF_LISTED_FLAKE = 5,
    RERUN_SECONDS = 60 /* for each device, beside as much time as its tests have taken */
};

static bool has_time(const struct reruns *reruns)
{
    const struct target *target = reruns->test->target;
    return target->rerun_seconds < RERUN_SECONDS + target->test_seconds;
}

static enum standing standing_of(const struct reruns *reruns, const struct result *result)
{
    return standing_in_run(reruns->run, reruns->test, result);
}

static enum verdict listed_verdict(const struct reruns *reruns)
{
    const struct planned_test *test = reruns->test;
    const struct baseline_entry *entry = baseline_find(&test->target->baseline, test->job.spec->id);
    return entry ? entry->verdict : VERDICT_PASS;
}

static bool is_refusal(const struct reruns *reruns)
{
    return reruns->outcome.result->symptom == SYMPTOM_REFUSED;
}

/* The worker was killed to hold the memory budget, which other tests may have had a part in. */
static bool was_crowded(const struct reruns *reruns)
{
    return reruns->outcome.result->over_budget && !reruns->replaced &&
           (reruns->run->limits.slots > 1 || reruns->history.count > 0);
}

static uint32_t reruns_of_failure(const struct reruns *reruns)
{
    const struct target *target = reruns->test->target;
    struct result *result = reruns->outcome.result;
    if (listed_verdict(reruns) == VERDICT_FLAKY)
        return RERUNS_OF_LISTED_FLAKE;
    char *signature = signature_of(result, &reruns->test->job, NULL);
    const uint64_t confirmed = text_table_get_number(&target->confirmed, signature);
    free(signature);
    const bool is_hang = result->verdict == VERDICT_TIMEOUT;
    if (confirmed >= (is_hang ? 1 : CONFIRMED_ENOUGH) && !(target->has_leftovers && reruns->history.count)) {
        result_add_detail(result, "not run again: others like it failed again in a fresh worker");
        return 0;
    }
    /* A refusal is no failure until it has been seen alone, so it gets its rerun whatever that costs. */
    if (!has_time(reruns) && !is_refusal(reruns)) {
        result_add_detail(result, "not run again: the time for reruns was used up");
        return 0;
    }
    return confirmed || is_hang ? 1 : RERUNS_OF_FIRST;
}

/* Decides how often the outcome is run again in a fresh worker. */
static void plan_reruns(struct reruns *reruns)
{
    const struct result *result = reruns->outcome.result;
    const enum standing standing = standing_of(reruns, result);
    reruns->failures = result_went_wrong(result);
    if (standing == STANDING_KNOWN || result_was_injected(result))
        reruns->left = 0;
    else if (was_crowded(reruns) && has_time(reruns))
        reruns->left = 1;
    else if (result_went_wrong(result))
        reruns->left = reruns_of_failure(reruns);
    else /* a race can pass by chance */
        reruns->left = standing == STANDING_FIXED && has_time(reruns) ? RERUNS_OF_FIRST : 0;
    reruns->stage = reruns->left ? RERUN_FRESH : RERUN_DONE;
}

void reruns_begin(struct reruns *reruns, const struct run *run, const struct planned_test *test,
                  struct job_outcome first, struct prelude history)
{
    *reruns = (struct reruns){.run = run,
                              .test = test,
                              .outcome = first,
                              .history = history,
                              .prelude = run->after,
                              .tried = run->after};
    plan_reruns(reruns);
}

bool reruns_next(const struct reruns *reruns, struct job_sequence *sequence)
{
    const struct result *result = reruns->outcome.result;
    *sequence = (struct job_sequence){.job = reruns->test->job, .prelude = reruns->tried};
    sequence->job.expects_hang = false;
    sequence->job.demand.fresh = true;
    sequence->job.demand.alone |=
        is_refusal(reruns) || result->over_budget || result->verdict == VERDICT_PASS;
    return reruns->stage != RERUN_DONE;
}

/* The rerun's outcome takes the place of the first one, which stays on record as a detail. */
static void replace(struct reruns *reruns, struct job_outcome *rerun, const char *why)
{
    const struct result *first = reruns->outcome.result;
    result_add_detail(rerun->result, "%s; at first: %s", why,
                      *first->message ? first->message : verdict_name(first->verdict));
    job_outcome_release(&reruns->outcome);
    reruns->outcome = *rerun;
    reruns->replaced = true;
    *rerun = (struct job_outcome){0};
}

/* A line of `Fail` covers `flaky`, and must not come to cover a crash that way. */
static void mark_flaky(struct reruns *reruns)
{
    struct result *result = reruns->outcome.result;
    const bool is_listed_failure = verdict_severity(listed_verdict(reruns)) > verdict_severity(VERDICT_FLAKY);
    if (!is_listed_failure || standing_of(reruns, result) != STANDING_WORSE)
        result->verdict = VERDICT_FLAKY;
}

/* It passed in a fresh worker, and earlier tests do not explain the failure. */
static void conclude_intermittent(struct reruns *reruns)
{
    reruns->stage = RERUN_DONE;
    reruns->prelude = reruns->run->after;
    if (is_refusal(reruns)) {
        replace(reruns, &reruns->passed, "it ran alone in a fresh worker, so the refusal was lawful");
        return;
    }
    struct result *result = reruns->outcome.result;
    result_add_detail(
        result, "it ended as %s, then passed with the same seed in a fresh worker; failed %u of %u times",
        verdict_name(result->verdict), reruns->failures, reruns->failures + 1);
    mark_flaky(reruns);
}

static void conclude_confirmed(struct reruns *reruns)
{
    struct result *result = reruns->outcome.result;
    reruns->stage = RERUN_DONE;
    result_add_detail(result, "failed %u of %u times", reruns->failures, reruns->failures);
    char *signature = signature_of(result, &reruns->test->job, NULL);
    ++*text_table_number(&reruns->test->target->confirmed, signature);
    free(signature);
}

static void conclude_after_earlier(struct reruns *reruns)
{
    const struct prelude prelude = reruns->prelude;
    struct result *result = reruns->outcome.result;
    reruns->stage = RERUN_DONE;
    reruns->test->target->has_leftovers = true;
    result->after_earlier = true;
    const char *oldest = plan_id(prelude.plan, prelude.tests[0]);
    result->message = arena_printf(&result->arena, "only after earlier tests: %s", result->message);
    if (prelude.count == 1)
        result_add_detail(result, "it passes in a fresh worker, so the cause is what %s leaves behind",
                          oldest);
    else
        result_add_detail(
            result,
            "it passes in a fresh worker, so the cause is what %zu earlier tests leave behind, from %s on",
            prelude.count, oldest);
}

static struct prelude newest(struct prelude history, size_t count)
{
    return (struct prelude){history.plan, history.tests + history.count - count, count};
}

/* The failure did not come again in a fresh worker. */
static void begin_search(struct reruns *reruns)
{
    const bool may_explain =
        reruns->failures == 1 && reruns->history.count && listed_verdict(reruns) != VERDICT_FLAKY;
    if (may_explain && has_time(reruns)) {
        reruns->stage = RERUN_SEARCH;
        reruns->tried = newest(reruns->history, 1);
        return;
    }
    conclude_intermittent(reruns);
    if (may_explain)
        result_add_detail(reruns->outcome.result,
                          "not run after the earlier tests of its worker: the time for reruns was used up");
}

/* Tries the last of the earlier tests, then all, then ever fewer, and then the oldest of those alone. */
static void continue_search(struct reruns *reruns, bool failed)
{
    const struct prelude tried = reruns->tried;
    struct search *search = &reruns->search;
    if (!failed && !search->failing) {
        reruns->tried = reruns->history;
        if (tried.count == reruns->history.count)
            conclude_intermittent(reruns);
        return;
    }
    if (!search->failing) {
        *search = (struct search){.floor = 1, .stride = 4};
        reruns->search_deadline = clock_now() + reruns->run->request->shrink_time / 2;
    }
    if (failed)
        reruns->prelude = tried;
    if (tried.count == 1) {
        reruns->stage = RERUN_CONFIRM;
        reruns->tried = reruns->prelude;
        return;
    }
    search_learn(search, tried.count, failed ? SHRINK_FAILS : SHRINK_PASSES);
    const size_t fewer = clock_now() < reruns->search_deadline ? search_next(search) : 0;
    reruns->tried =
        fewer ? newest(reruns->history, fewer) : (struct prelude){tried.plan, reruns->prelude.tests, 1};
}

static void learn_of_listed_pass(struct reruns *reruns, struct job_outcome *rerun)
{
    const bool went_wrong = result_went_wrong(rerun->result);
    if (--reruns->left == 0 || went_wrong)
        reruns->stage = RERUN_DONE;
    if (went_wrong) {
        replace(reruns, rerun, "it is not fixed: this is a rerun in a fresh worker");
        mark_flaky(reruns);
    }
}

static void learn_of_failure(struct reruns *reruns, struct job_outcome *rerun)
{
    const enum verdict verdict = rerun->result->verdict;
    if (verdict == VERDICT_PASS || verdict == VERDICT_WARN) {
        reruns->passed = *rerun;
        *rerun = (struct job_outcome){0};
        begin_search(reruns);
        return;
    }
    const bool same = same_symptom(reruns->outcome.result, rerun->result);
    const bool went_wrong = result_went_wrong(rerun->result);
    if (!same && is_refusal(reruns))
        replace(reruns, rerun, "run again alone in a fresh worker");
    else if (!same)
        result_add_detail(reruns->outcome.result, "run again, it ended as %s: %s", verdict_name(verdict),
                          rerun->result->message);
    reruns->failures += went_wrong;
    if (!went_wrong)
        reruns->stage = RERUN_DONE;
    else if (--reruns->left == 0)
        conclude_confirmed(reruns);
}

void reruns_learn(struct reruns *reruns, struct job_outcome outcome, double seconds)
{
    const bool failed = same_symptom(reruns->outcome.result, outcome.result);
    reruns->test->target->rerun_seconds += seconds;
    if (reruns->stage == RERUN_SEARCH) {
        continue_search(reruns, failed);
    } else if (reruns->stage == RERUN_CONFIRM && failed) {
        conclude_after_earlier(reruns);
    } else if (reruns->stage == RERUN_CONFIRM) {
        conclude_intermittent(reruns);
    } else if (was_crowded(reruns)) {
        replace(reruns, &outcome, "run again alone in a fresh worker");
        reruns->history.count = 0;
        plan_reruns(reruns);
    } else if (reruns->failures == 0) {
        learn_of_listed_pass(reruns, &outcome);
    } else {
        learn_of_failure(reruns, &outcome);
    }
    job_outcome_release(&outcome);
}

struct job_outcome reruns_end(struct reruns *reruns)
{
    const bool awaits_first_rerun = reruns->stage == RERUN_FRESH && reruns->failures <= 1;
    if (reruns->stage == RERUN_SEARCH || reruns->stage == RERUN_CONFIRM)
        conclude_intermittent(reruns);
    else if (awaits_first_rerun && (is_refusal(reruns) || was_crowded(reruns)))
        job_outcome_release(&reruns->outcome);
    else if (awaits_first_rerun)
        result_add_detail(reruns->outcome.result, "not run again: the run was stopped");
    job_outcome_release(&reruns->passed);
    const struct job_outcome outcome = reruns->outcome;
    reruns->outcome = (struct job_outcome){0};
    return outcome;
}
