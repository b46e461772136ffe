#include "supervisor/seat.h"

#include "base/clock.h"
#include "supervisor/records.h"
#include "supervisor/triage/hangs.h"

#include <stdlib.h>

enum {
    LONGEST_HISTORY = 20000, /* a worker is replaced then, so that all it has run can be run again */
    MOST_KEPT_RECORDS = 1000
};

/* Submits the next test of the prelude that can run, or else the experiment's own. */
static void submit_step(struct seat *seat)
{
    const struct experiment *experiment = &seat->experiment;
    const struct prelude *prelude = &experiment->prelude;
    struct task task;
    for (; seat->position < prelude->count; seat->position++) {
        arena_release(&seat->step_arena);
        const struct spec *spec = plan_spec(prelude->plan, prelude->tests[seat->position], &seat->step_arena);
        json_t *obstacle = task_prepare(&task, spec, experiment->task.device, experiment->task.seed,
                                        seat->run->limits.memory);
        if (!obstacle)
            break;
        json_decref(obstacle);
    }
    if (seat->position == prelude->count)
        task = experiment->task;
    task.continues = seat->has_begun;
    task.demand.fresh |= prelude->count > 0;
    seat->has_begun = true;
    pool_submit(seat->pool, seat->number, &task);
}

static void begin_experiment(struct seat *seat)
{
    seat->position = 0;
    seat->has_begun = false;
    seat->began = clock_now();
    seat->records = json_array();
    /* What triage has run is in no history, so no test of the plan may follow it in that worker. */
    seat->needs_fresh_worker = seat->stage != STAGE_TESTING;
    submit_step(seat);
}

static void become_free(struct seat *seat)
{
    seat->stage = STAGE_FREE;
    arena_release(&seat->arena);
    arena_release(&seat->step_arena);
}

void seat_take(struct seat *seat, struct pick pick)
{
    struct run *run = seat->run;
    struct subject *subject = &seat->subject;
    *subject = (struct subject){.target = &run->targets[pick.target], .test = pick.test};
    struct task *task = &subject->task;
    json_t *obstacle = task_prepare(task, plan_spec(run->plan, pick.test, &seat->arena),
                                    subject->target->device, run_seed(run), run->limits.memory);
    if (!obstacle)
        obstacle = hangs_rule_out(subject->target, task);
    if (obstacle) {
        record_result(run, subject, obstacle, run->after);
        become_free(seat);
        return;
    }
    task->hurried = hangs_justify_hurry(run, subject->target, task);
    seat->experiment = (struct experiment){.task = *task, .prelude = run->after};
    seat->experiment.task.demand.fresh |= seat->needs_fresh_worker || seat->history_count >= LONGEST_HISTORY;
    seat->stage = STAGE_TESTING;
    begin_experiment(seat);
}

static void continue_finding(struct seat *seat, bool may_go_on)
{
    if (may_go_on && finding_next(&seat->finding, &seat->experiment)) {
        begin_experiment(seat);
        return;
    }
    finding_end(&seat->finding);
    become_free(seat);
}

static void continue_verification(struct seat *seat, bool may_go_on)
{
    if (may_go_on && verification_next(&seat->verification, &seat->experiment)) {
        begin_experiment(seat);
        return;
    }
    const struct experiment_outcome outcome = verification_end(&seat->verification);
    const struct prelude prelude = seat->verification.prelude;
    if (!outcome.result) {
        record_not_run(seat->run, &seat->subject);
        become_free(seat);
        return;
    }
    seat->stage = STAGE_STUDYING;
    if (finding_begin(&seat->finding, seat->run, &seat->subject, outcome, prelude))
        continue_finding(seat, may_go_on);
    else
        become_free(seat);
}

static void end_first_run(struct seat *seat, struct experiment_outcome outcome)
{
    seat->subject.target->test_seconds += field_real(outcome.result, "seconds");
    /* The newest entry is the test itself. */
    const struct prelude history = {seat->run->plan, seat->history,
                                    seat->history_count ? seat->history_count - 1 : 0};
    verification_begin(&seat->verification, seat->run, &seat->subject, outcome, history);
    seat->stage = STAGE_VERIFYING;
}

/* `result` is NULL where the experiment was dropped. */
static void end_experiment(struct seat *seat, json_t *result)
{
    const struct experiment_outcome outcome = {result, seat->records};
    const double seconds = clock_now() - seat->began;
    seat->records = NULL;
    if (seat->stage == STAGE_STUDYING) {
        finding_learn(&seat->finding, outcome, seconds);
        continue_finding(seat, true);
        return;
    }
    if (seat->stage == STAGE_TESTING)
        end_first_run(seat, outcome);
    else
        verification_learn(&seat->verification, outcome, seconds);
    continue_verification(seat, true);
}

static void note_start(struct seat *seat, bool fresh_worker)
{
    const struct task *task = &seat->subject.task;
    record_about(seat->run, &seat->subject, "start", json_object());
    /* These are the tests that can take a machine down. */
    if (task->demand.alone || task->demand.device_bytes >= GIB)
        journal_flush(&seat->run->journal, true);
    if (fresh_worker || seat->run->after.count)
        seat->history_count = 0;
    seat->history = grow(seat->history, seat->history_count, &seat->history_capacity, sizeof *seat->history);
    seat->history[seat->history_count++] = (uint32_t)seat->subject.test;
}

static void keep_record(struct seat *seat, json_t *record)
{
    if (json_array_size(seat->records) < MOST_KEPT_RECORDS)
        json_array_append(seat->records, record);
    if (seat->stage == STAGE_TESTING)
        record_about(seat->run, &seat->subject, field_text(record, "type"), json_incref(record));
}

void seat_handle(struct seat *seat, const struct pool_event *event)
{
    const bool in_prelude = seat->position < seat->experiment.prelude.count;
    if (event->type == POOL_RESULT && !in_prelude) {
        end_experiment(seat, event->body);
        return;
    }
    if (event->type == POOL_RESULT) {
        seat->position++;
        submit_step(seat);
    } else if (event->type == POOL_RECORD && !in_prelude) {
        keep_record(seat, event->body);
    } else if (event->type == POOL_STARTED && !in_prelude && seat->stage == STAGE_TESTING) {
        note_start(seat, event->fresh_worker);
    }
    json_decref(event->body);
}

void seat_tick(struct seat *seat)
{
    if (seat->stage == STAGE_STUDYING && clock_now() > seat->experiment.deadline) {
        pool_cancel(seat->pool, seat->number);
        end_experiment(seat, NULL);
    }
}

void seat_stop(struct seat *seat)
{
    if (seat->stage == STAGE_FREE)
        return;
    pool_cancel(seat->pool, seat->number);
    json_decref(seat->records);
    seat->records = NULL;
    if (seat->stage == STAGE_VERIFYING) {
        continue_verification(seat, false);
    } else if (seat->stage == STAGE_STUDYING) {
        continue_finding(seat, false);
    } else {
        record_not_run(seat->run, &seat->subject);
        become_free(seat);
    }
}

void seat_release(struct seat *seat)
{
    free(seat->history);
}
