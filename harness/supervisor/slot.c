#include "supervisor/slot.h"

#include "base/clock.h"
#include "model/judge.h"
#include "supervisor/failure_data.h"
#include "supervisor/fuzz.h"
#include "supervisor/records.h"
#include "supervisor/triage/signature.h"

#include <stdlib.h>

enum {
    LONGEST_HISTORY = 20000, /* a worker is replaced then, so that all it has run can be run again */
    MOST_KEPT_RECORDS = 1000
};

/* Submits the next test of the prelude that can run, or else the sequence's own. */
static void submit_step(struct slot *slot)
{
    const struct job_sequence *sequence = &slot->sequence;
    const struct prelude *prelude = &sequence->prelude;
    struct pool_job job;
    for (; slot->position < prelude->count; slot->position++) {
        arena_release(&slot->step_arena);
        const struct spec *spec = plan_spec(prelude->plan, prelude->tests[slot->position], &slot->step_arena);
        struct result *obstacle =
            job_prepare(&job, spec, sequence->job.device, sequence->job.seed, slot->run->limits.memory);
        if (!obstacle)
            break;
        result_free(obstacle);
    }
    if (slot->position == prelude->count) {
        job = sequence->job;
        reference_attach(&slot->reference, slot->run, &job);
    }
    job.continues = slot->has_begun;
    job.demand.fresh |= prelude->count > 0;
    slot->has_begun = true;
    pool_submit(slot->pool, slot->number, &job);
}

static void begin_sequence(struct slot *slot)
{
    slot->position = 0;
    slot->has_begun = false;
    slot->began = clock_now();
    /* What triage has run is in no history, so no test of the plan may follow it in that worker. */
    slot->needs_fresh_worker = slot->stage != STAGE_FIRST_JOB;
    struct pool_job first;
    if (reference_prepare(&slot->reference, slot->run, &slot->sequence.job, &first))
        pool_submit(slot->pool, slot->number, &first);
    else
        submit_step(slot);
}

static void become_free(struct slot *slot)
{
    slot->stage = STAGE_FREE;
    reference_release(&slot->reference);
    arena_release(&slot->arena);
    arena_release(&slot->step_arena);
}

/* Returns the test's result where it cannot run. */
static struct result *prepare(struct slot *slot, struct pick pick)
{
    struct run *run = slot->run;
    struct planned_test *test = &slot->test;
    *test = (struct planned_test){
        .target = &run->targets[pick.target], .index = pick.test, .fuzz_round = pick.round};
    if (pick.round)
        return fuzz_prepare(&test->job, run, pick, &slot->arena);
    return job_prepare(&test->job, plan_spec(run->plan, pick.test, &slot->arena), test->target->device,
                       run_seed(run), run->limits.memory);
}

void slot_take(struct slot *slot, struct pick pick)
{
    struct run *run = slot->run;
    struct planned_test *test = &slot->test;
    struct result *obstacle = prepare(slot, pick);
    const struct baseline_entry *listed = baseline_find(&test->target->baseline, test->job.spec->id);
    slot->has_run = false;
    if (!obstacle && !listed && !test->fuzz_round) {
        obstacle = pool_rule_out(slot->pool, &test->job);
        test->target->left_out += obstacle != NULL;
    }
    if (obstacle) {
        record_result(run, test, obstacle, run->after);
        result_free(obstacle);
        become_free(slot);
        return;
    }
    slot->sequence = (struct job_sequence){.job = test->job, .prelude = run->after};
    slot->sequence.job.exchange.failure_file = failure_data_prepare(&slot->failure_data, test);
    slot->sequence.job.expects_hang = listed && listed->verdict == VERDICT_TIMEOUT;
    slot->sequence.job.demand.fresh |= slot->needs_fresh_worker || slot->history_count >= LONGEST_HISTORY;
    slot->stage = STAGE_FIRST_JOB;
    begin_sequence(slot);
}

static void continue_finding(struct slot *slot, bool may_go_on)
{
    if (may_go_on && finding_next(&slot->finding, &slot->sequence)) {
        begin_sequence(slot);
        return;
    }
    finding_end(&slot->finding);
    become_free(slot);
}

static void begin_finding(struct slot *slot, struct job_outcome outcome, struct prelude prelude,
                          bool may_go_on)
{
    slot->stage = STAGE_FINDING;
    if (finding_begin(&slot->finding, slot->run, &slot->test, outcome, prelude))
        continue_finding(slot, may_go_on);
    else
        become_free(slot);
}

static void continue_reruns(struct slot *slot, bool may_go_on)
{
    if (may_go_on && reruns_next(&slot->reruns, &slot->sequence)) {
        begin_sequence(slot);
        return;
    }
    struct job_outcome outcome = reruns_end(&slot->reruns);
    if (!outcome.result && slot->run->stop) {
        record_not_run(slot->run, &slot->test);
        become_free(slot);
        return;
    }
    if (!outcome.result)
        outcome.result =
            result_observed(SYMPTOM_MISTAKE, "the run was killed twice, or the machine went down, "
                                             "during the rerun that this test needs");
    for (size_t i = 0; slot->reruns.replaced && i < outcome.records.count; i++)
        record_about(slot->run, &slot->test, *outcome.records.items[i]);
    begin_finding(slot, outcome, slot->reruns.prelude, may_go_on);
}

void slot_resume(struct slot *slot, struct interrupted interrupted)
{
    struct result *obstacle = prepare(slot, interrupted.pick);
    const bool may_go_on = !obstacle && !interrupted.twice;
    result_free(obstacle);
    if (interrupted.outcome.result->is_recorded) {
        begin_finding(slot, interrupted.outcome, slot->run->after, may_go_on);
        return;
    }
    if (result_went_wrong(interrupted.outcome.result))
        result_add_detail(interrupted.outcome.result,
                          "the run was killed after this result, so the test is not run "
                          "again after the earlier tests of its worker");
    reruns_begin(&slot->reruns, slot->run, &slot->test, interrupted.outcome, (struct prelude){0});
    slot->stage = STAGE_RERUNS;
    continue_reruns(slot, may_go_on);
}

static void end_first_job(struct slot *slot, struct job_outcome outcome)
{
    struct planned_test *test = &slot->test;
    test->job.suspect = (struct suspect){outcome.result->allocations.worst, outcome.result->verdict};
    failure_data_keep(&slot->failure_data, slot->run, test, outcome.result);
    test->target->test_seconds += outcome.result->seconds;
    slot->has_run = outcome.result->verdict != VERDICT_SKIP && outcome.result->verdict != VERDICT_ERROR;
    /* The newest entry is the test itself. */
    const struct prelude history = {slot->run->plan, slot->history,
                                    slot->history_count ? slot->history_count - 1 : 0};
    reruns_begin(&slot->reruns, slot->run, test, outcome, history);
    slot->stage = STAGE_RERUNS;
    /* Further jobs come before the final result, and a kill among them must not lose this one. */
    const bool awaits_shrinking = result_went_wrong(outcome.result) &&
                                  signature_needs_shrinking(outcome.result, &test->job) &&
                                  standing_in_run(slot->run, test, outcome.result) != STANDING_KNOWN;
    if (slot->reruns.stage != RERUN_DONE || awaits_shrinking)
        record_about(slot->run, test, (struct record){.type = RECORD_PENDING, .result = outcome.result});
}

static void end_rerun(struct slot *slot, struct job_outcome outcome, double seconds)
{
    const struct triage_step step = {.how = slot->reruns.stage == RERUN_FRESH ? "fresh" : "after-earlier",
                                     .verdict = outcome.result->verdict};
    record_about(slot->run, &slot->test, (struct record){.type = RECORD_RERUN, .step = step});
    reruns_learn(&slot->reruns, outcome, seconds);
}

/* `result` is NULL where the sequence was dropped. */
static void end_sequence(struct slot *slot, struct result *result)
{
    const struct job_outcome outcome = {result, slot->records};
    const double seconds = clock_now() - slot->began;
    slot->records = (struct record_list){0};
    if (slot->stage == STAGE_FINDING) {
        reference_cancel(&slot->reference);
        finding_learn(&slot->finding, outcome, seconds);
        continue_finding(slot, true);
        return;
    }
    if (slot->stage == STAGE_FIRST_JOB)
        end_first_job(slot, outcome);
    else
        end_rerun(slot, outcome, seconds);
    continue_reruns(slot, true);
}

static void note_start(struct slot *slot, bool fresh_worker)
{
    record_about(slot->run, &slot->test, (struct record){.type = RECORD_START});
    /* The plan does not have fuzz's programs, so they cannot be run again as a prelude. */
    if (fresh_worker || slot->run->after.count || slot->test.fuzz_round)
        slot->history_count = 0;
    slot->history = grow(slot->history, slot->history_count, &slot->history_capacity, sizeof *slot->history);
    slot->history[slot->history_count++] = (uint32_t)slot->test.index;
}

static void keep_record(struct slot *slot, struct record *record)
{
    if (slot->records.count < MOST_KEPT_RECORDS)
        record_list_add(&slot->records, record);
    if (slot->stage == STAGE_FIRST_JOB)
        record_about(slot->run, &slot->test, *record);
}

/* Of the sequence's own job, or of one on the reference device. */
static void take_result(struct slot *slot, struct result *result)
{
    struct pool_job next;
    result = reference_learn(&slot->reference, slot->run, &slot->sequence.job, result, &next);
    if (result)
        end_sequence(slot, result);
    else if (slot->reference.stage != REFERENCE_IDLE)
        pool_submit(slot->pool, slot->number, &next);
    else
        submit_step(slot);
}

void slot_handle(struct slot *slot, const struct pool_event *event)
{
    const bool on_reference = slot->reference.stage != REFERENCE_IDLE;
    const bool is_own = !on_reference && slot->position >= slot->sequence.prelude.count;
    /* A worker of the reference is in no history. */
    slot->needs_fresh_worker |= on_reference;
    if (event->type == POOL_RESULT && (is_own || on_reference)) {
        take_result(slot, event->result);
        return;
    }
    if (event->type == POOL_RESULT) {
        slot->position++;
        submit_step(slot);
    } else if (event->type == POOL_RECORD && is_own) {
        keep_record(slot, event->record);
    } else if (event->type == POOL_STARTED && is_own) {
        const struct demand *demand = &slot->sequence.job.demand;
        if (slot->stage == STAGE_FIRST_JOB)
            note_start(slot, event->fresh_worker);
        /* These are the jobs that can take a machine down. */
        if (demand->alone || demand->device_bytes >= GIB)
            journal_flush(&slot->run->journal, true);
    }
    result_free(event->result);
    record_release(event->record);
}

void slot_tick(struct slot *slot)
{
    if (slot->stage == STAGE_FINDING && slot->sequence.deadline > 0 &&
        clock_now() > slot->sequence.deadline) {
        pool_cancel(slot->pool, slot->number);
        end_sequence(slot, NULL);
    }
}

void slot_stop(struct slot *slot)
{
    if (slot->stage == STAGE_FREE)
        return;
    pool_cancel(slot->pool, slot->number);
    record_list_release(&slot->records);
    if (slot->stage == STAGE_RERUNS) {
        continue_reruns(slot, false);
    } else if (slot->stage == STAGE_FINDING) {
        continue_finding(slot, false);
    } else {
        record_not_run(slot->run, &slot->test);
        become_free(slot);
    }
}

void slot_release(struct slot *slot)
{
    scratch_file_release(&slot->failure_data);
    free(slot->history);
}
