#include "supervisor/triage/verification.h"

#include "base/clock.h"
#include "model/result.h"
#include "supervisor/records.h"
#include "supervisor/triage/hangs.h"
#include "supervisor/triage/signature.h"

#include <stdlib.h>

enum {
    CONFIRMED_ENOUGH = 3, /* further failures with that signature are taken as they come */
    RERUNS_OF_FIRST = 2,
    RERUNS_OF_KNOWN_FLAKE = 5,
    RERUN_SECONDS = 60 /* for each device, beside as much time as its tests have taken */
};

static bool has_time(const struct target *target)
{
    return target->rerun_seconds < RERUN_SECONDS + target->test_seconds;
}

static bool is_refusal(const struct verification *verification)
{
    return result_symptom(verification->outcome.result) == SYMPTOM_REFUSED;
}

static bool is_hang(const struct verification *verification)
{
    return result_verdict(verification->outcome.result) == VERDICT_TIMEOUT;
}

static bool is_known_flake(const struct subject *subject)
{
    const struct baseline_entry *entry = baseline_find(&subject->target->baseline, subject->task.spec->id);
    return entry && entry->verdict == VERDICT_FLAKY;
}

static uint64_t times_confirmed(const struct verification *verification)
{
    char *signature = signature_of(verification->outcome.result, &verification->subject->task);
    const uint64_t times = field_u64(verification->subject->target->confirmed, signature);
    free(signature);
    return times;
}

/* How many fresh workers the failure gets. Where that is none, a detail says why. */
static uint32_t reruns_due(const struct verification *verification)
{
    const struct subject *subject = verification->subject;
    json_t *result = verification->outcome.result;
    const uint64_t confirmed = times_confirmed(verification);
    if (is_known_flake(subject))
        return RERUNS_OF_KNOWN_FLAKE;
    const bool is_familiar = is_hang(verification) ? confirmed > 0 || hangs_explain(subject->target, result)
                                                   : confirmed >= CONFIRMED_ENOUGH;
    if (is_familiar && !(subject->target->has_leftovers && verification->history.count)) {
        result_add_detail(result, "not run again: others like it failed again in a fresh worker");
        return 0;
    }
    /* A refusal is no failure until it has been seen alone, so it gets its rerun whatever that costs. */
    if (!has_time(subject->target) && !is_refusal(verification)) {
        result_add_detail(result, "not run again: the time for reruns was used up");
        return 0;
    }
    return confirmed || is_hang(verification) ? 1 : RERUNS_OF_FIRST;
}

static void weigh_first_result(struct verification *verification)
{
    const struct subject *subject = verification->subject;
    const json_t *result = verification->outcome.result;
    verification->stage = VERIFY_DONE;
    if (subject_standing(verification->run, subject, result) == STANDING_FIXED && has_time(subject->target)) {
        verification->stage = VERIFY_FIXED;
        verification->reruns_left = RERUNS_OF_FIRST;
    }
    if (!result_went_wrong(result) || result_was_injected(result))
        return;
    const bool known = subject_standing(verification->run, subject, result) == STANDING_KNOWN;
    verification->failures = 1;
    verification->reruns_left = known ? 0 : reruns_due(verification);
    if (verification->reruns_left)
        verification->stage = VERIFY_FRESH;
    else if (is_hang(verification) && !known)
        hangs_note(subject->target, &subject->task, result, false);
}

void verification_begin(struct verification *verification, struct run *run, const struct subject *subject,
                        struct experiment_outcome first, struct prelude history)
{
    *verification = (struct verification){
        .run = run, .subject = subject, .outcome = first, .history = history, .prelude = run->after};
    const bool was_hurried =
        is_hang(verification) && subject->task.hurried && !hangs_explain(subject->target, first.result);
    const bool was_crowded = field_flag(first.result, "over_budget") && has_time(subject->target) &&
                             (run->limits.seats > 1 || history.count > 0);
    if ((was_hurried || was_crowded) && subject_standing(run, subject, first.result) != STANDING_KNOWN)
        verification->stage = VERIFY_UNHINDERED;
    else
        weigh_first_result(verification);
}

static struct prelude newest(struct prelude history, size_t count)
{
    return (struct prelude){history.plan, history.tests + history.count - count, count};
}

static struct prelude prelude_for_stage(const struct verification *verification)
{
    switch (verification->stage) {
    case VERIFY_AFTER_LAST:
        return newest(verification->history, 1);
    case VERIFY_AFTER_ALL:
        return verification->history;
    case VERIFY_AFTER_FEWER:
        return newest(verification->history, search_next(&verification->search));
    case VERIFY_AFTER_FIRST:
        return (struct prelude){verification->prelude.plan, verification->prelude.tests, 1};
    default:
        return verification->prelude;
    }
}

bool verification_next(struct verification *verification, struct experiment *experiment)
{
    if (verification->stage == VERIFY_DONE)
        return false;
    verification->tried = prelude_for_stage(verification);
    *experiment = (struct experiment){.task = verification->subject->task, .prelude = verification->tried};
    experiment->task.hurried &= hangs_explain(verification->subject->target, verification->outcome.result);
    experiment->task.demand.fresh = true;
    if (is_refusal(verification) || field_flag(verification->outcome.result, "over_budget") ||
        verification->stage == VERIFY_FIXED)
        experiment->task.demand.alone = true;
    return true;
}

/* The rerun's result replaces the first one, which stays on record as a detail. */
static void adopt(struct verification *verification, struct experiment_outcome *rerun, const char *why)
{
    const json_t *first = verification->outcome.result;
    result_add_detail(rerun->result, "%s; at first: %s", why,
                      field_text(first, *field_text(first, "message") ? "message" : "verdict"));
    for (size_t i = 0; i < json_array_size(rerun->records); i++) {
        json_t *record = json_array_get(rerun->records, i);
        record_about(verification->run, verification->subject, field_text(record, "type"),
                     json_incref(record));
    }
    experiment_outcome_release(&verification->outcome);
    verification->outcome = *rerun;
    *rerun = (struct experiment_outcome){0};
}

/* It passed in a fresh worker, and earlier tests do not explain the failure. */
static void conclude_intermittent(struct verification *verification)
{
    verification->stage = VERIFY_DONE;
    verification->prelude = verification->run->after;
    if (is_refusal(verification)) {
        adopt(verification, &verification->passed,
              "it ran alone in a fresh worker, so the refusal was lawful");
        return;
    }
    json_t *result = verification->outcome.result;
    result_add_detail(
        result, "it ended as %s, then passed with the same seed in a fresh worker; failed %u of %u times",
        field_text(result, "verdict"), verification->failures, verification->failures + 1);
    result_set_text(result, "verdict", verdict_name(VERDICT_FLAKY));
}

static void conclude_confirmed(struct verification *verification)
{
    const struct subject *subject = verification->subject;
    json_t *result = verification->outcome.result;
    verification->stage = VERIFY_DONE;
    result_add_detail(result, "failed %u of %u times", verification->failures, verification->failures);
    char *signature = signature_of(result, &subject->task);
    count_one(subject->target->confirmed, signature);
    free(signature);
    if (is_hang(verification))
        hangs_note(subject->target, &subject->task, result, true);
}

static void conclude_after_earlier(struct verification *verification)
{
    const struct prelude prelude = verification->prelude;
    json_t *result = verification->outcome.result;
    verification->stage = VERIFY_DONE;
    verification->subject->target->has_leftovers = true;
    if (is_hang(verification))
        hangs_note(verification->subject->target, &verification->subject->task, result, true);
    json_object_set_new(result, "after_earlier", json_true());
    const char *oldest = plan_id(prelude.plan, prelude.tests[0]);
    struct strbuf message = {0};
    strbuf_printf(&message, "only after earlier tests: %s", field_text(result, "message"));
    result_set_text(result, "message", strbuf_text(&message));
    strbuf_release(&message);
    if (prelude.count == 1)
        result_add_detail(result, "it passes in a fresh worker, so the cause is what %s leaves behind",
                          oldest);
    else
        result_add_detail(
            result,
            "it passes in a fresh worker, so the cause is what %zu earlier tests leave behind, from %s on",
            prelude.count, oldest);
}

static void learn_unhindered(struct verification *verification, struct experiment_outcome *rerun)
{
    const struct subject *subject = verification->subject;
    const bool hangs_again = is_hang(verification) && result_verdict(rerun->result) == VERDICT_TIMEOUT;
    adopt(verification, rerun,
          is_hang(verification) ? "run again with the full timeout" : "run again alone in a fresh worker");
    verification->history.count = 0;
    if (!hangs_again) {
        weigh_first_result(verification);
        return;
    }
    verification->stage = VERIFY_DONE;
    hangs_note(subject->target, &subject->task, verification->outcome.result, true);
}

static void learn_fixed(struct verification *verification, struct experiment_outcome *rerun)
{
    if (--verification->reruns_left == 0)
        verification->stage = VERIFY_DONE;
    if (!result_went_wrong(rerun->result))
        return;
    verification->stage = VERIFY_DONE;
    adopt(verification, rerun, "it is not fixed: this is a rerun in a fresh worker");
    result_set_text(verification->outcome.result, "verdict", verdict_name(VERDICT_FLAKY));
}

static void consider_earlier_tests(struct verification *verification)
{
    const bool may_explain =
        verification->failures == 1 && verification->history.count && !is_known_flake(verification->subject);
    if (may_explain && has_time(verification->subject->target)) {
        verification->stage = VERIFY_AFTER_LAST;
        return;
    }
    conclude_intermittent(verification);
    if (may_explain)
        result_add_detail(verification->outcome.result,
                          "not run after the earlier tests of its worker: the time for reruns was used up");
}

static void learn_fresh(struct verification *verification, struct experiment_outcome *rerun)
{
    const enum verdict verdict = result_verdict(rerun->result);
    if (verdict == VERDICT_PASS || verdict == VERDICT_WARN) {
        verification->passed = *rerun;
        *rerun = (struct experiment_outcome){0};
        consider_earlier_tests(verification);
        return;
    }
    const bool same = same_symptom(verification->outcome.result, rerun->result);
    if (!same && is_refusal(verification))
        adopt(verification, rerun, "run again alone in a fresh worker");
    else if (!same)
        result_add_detail(verification->outcome.result, "run again, it ended as %s: %s",
                          verdict_name(verdict), field_text(rerun->result, "message"));
    if (verdict == VERDICT_SKIP || verdict == VERDICT_ERROR) {
        verification->stage = VERIFY_DONE;
        return;
    }
    verification->failures++;
    if (--verification->reruns_left == 0)
        conclude_confirmed(verification);
}

static void narrow_down(struct verification *verification)
{
    if (search_next(&verification->search) && clock_now() < verification->search_deadline)
        verification->stage = VERIFY_AFTER_FEWER;
    else
        verification->stage = verification->prelude.count > 1 ? VERIFY_AFTER_FIRST : VERIFY_AFTER_AGAIN;
}

static void learn_after_earlier(struct verification *verification, bool failed)
{
    const size_t count = verification->tried.count;
    if (failed)
        verification->prelude = verification->tried;
    switch (verification->stage) {
    case VERIFY_AFTER_LAST:
        verification->stage = failed ? VERIFY_AFTER_AGAIN : VERIFY_AFTER_ALL;
        if (!failed && verification->history.count == 1)
            conclude_intermittent(verification);
        break;
    case VERIFY_AFTER_ALL:
        verification->search = (struct search){.failing = count, .floor = 1, .stride = 4};
        verification->search_deadline = clock_now() + verification->run->request->shrink_time / 2;
        if (failed)
            narrow_down(verification);
        else
            conclude_intermittent(verification);
        break;
    case VERIFY_AFTER_FEWER:
        search_learn(&verification->search, count, failed ? SHRINK_FAILS : SHRINK_PASSES);
        narrow_down(verification);
        break;
    case VERIFY_AFTER_FIRST:
        verification->stage = VERIFY_AFTER_AGAIN;
        break;
    default:
        /* Twice, or a failure that comes by chance would be put down to whatever ran before it. */
        if (failed)
            conclude_after_earlier(verification);
        else
            conclude_intermittent(verification);
    }
}

void verification_learn(struct verification *verification, struct experiment_outcome outcome, double seconds)
{
    const bool after_earlier = verification->stage >= VERIFY_AFTER_LAST;
    verification->subject->target->rerun_seconds += seconds;
    record_about(verification->run, verification->subject, "rerun",
                 json_pack("{ss ss}", "how", after_earlier ? "after-earlier" : "fresh", "verdict",
                           field_text(outcome.result, "verdict")));
    if (after_earlier)
        learn_after_earlier(verification, same_symptom(verification->outcome.result, outcome.result));
    else if (verification->stage == VERIFY_FRESH)
        learn_fresh(verification, &outcome);
    else if (verification->stage == VERIFY_FIXED)
        learn_fixed(verification, &outcome);
    else
        learn_unhindered(verification, &outcome);
    experiment_outcome_release(&outcome);
}

struct experiment_outcome verification_end(struct verification *verification)
{
    if (verification->stage >= VERIFY_AFTER_LAST) {
        conclude_intermittent(verification);
    } else if (verification->stage != VERIFY_DONE && verification->failures <= 1) {
        const bool unproven = is_refusal(verification) || verification->stage == VERIFY_UNHINDERED;
        if (unproven)
            experiment_outcome_release(&verification->outcome);
        else
            result_add_detail(verification->outcome.result, "not run again: the run was stopped");
    }
    experiment_outcome_release(&verification->passed);
    const struct experiment_outcome outcome = verification->outcome;
    verification->outcome = (struct experiment_outcome){0};
    return outcome;
}
