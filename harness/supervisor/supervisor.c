#include "supervisor/supervisor.h"

#include "base/clock.h"
#include "supervisor/fuzz.h"
#include "supervisor/lists.h"
#include "supervisor/records.h"
#include "supervisor/slot.h"

#include <math.h>
#include <unistd.h>

static const double display_interval = 0.1;

struct supervisor {
    struct run *run;
    struct pool *pool;
    struct slot *slots;
    double *taken;       /* by slot: when it took its test */
    bool *may_run_alone; /* by target */
    struct schedule *schedule;
    struct fuzz *fuzz; /* or NULL. It takes the tests that the schedule would have */
    double displayed;
};

static double elapsed(const struct run *run)
{
    return clock_now() - run->started;
}

static void notice_stop(struct run *run)
{
    const double limit = run->request->time_limit;
    /* Tests that skip need no worker, so a run may never come to wait for one. */
    signals_check(&run->signals);
    if (run->journal.failure)
        run->stop = STOP_ERROR;
    else if (run->signals.stop)
        run->stop = STOP_SIGNAL;
    else if (!run->stop && limit > 0 && elapsed(run) >= limit)
        run->stop = STOP_TIME_LIMIT;
}

static bool is_past_duration(const struct run *run, double by)
{
    return run->request->duration > 0 && elapsed(run) >= run->request->duration + by;
}

/* Returns the result of a test that is not to run, or NULL. */
static struct result *prepare(const struct run *run, struct planned_test *test, const struct spec *spec)
{
    test->job = (struct pool_job){.device = test->target->device, .spec = spec, .seed = run_seed(run)};
    struct result *skip = lists_skip(run, spec->id);
    return skip ? skip
                : job_prepare(&test->job, spec, test->target->device, run_seed(run), run->limits.memory);
}

/* Records the tests that cannot run, schedules the others, and returns whether there are any. */
static bool plan_round(struct supervisor *supervisor)
{
    struct run *run = supervisor->run;
    const double limit = run->request->time_limit;
    supervisor->schedule =
        schedule_open(run->target_count, run->limits.slots, limit > 0 ? fmax(limit - elapsed(run), 1e-3) : 0);
    bool any = false;
    for (size_t index = 0; index < plan_count(run->plan); index++) {
        struct arena arena = {0};
        const struct spec *spec = plan_spec(run->plan, index, &arena);
        for (size_t t = 0; t < run->target_count; t++) {
            struct planned_test test = {.target = &run->targets[t], .index = index};
            const struct pick pick = {.target = t, .test = index};
            const bool finished = text_table_get_number(&test.target->resumed, spec->id) != NOT_STARTED;
            struct result *obstacle = finished ? NULL : prepare(run, &test, spec);
            if (obstacle)
                record_result(run, &test, obstacle, run->after);
            else if (supervisor->fuzz)
                fuzz_add(supervisor->fuzz, pick, spec->suite);
            else if (!finished)
                schedule_add(supervisor->schedule, pick, spec->suite, &test.job.demand);
            any |= !obstacle;
            result_free(obstacle);
        }
        arena_release(&arena);
    }
    for (size_t t = 0; t < run->target_count; t++)
        text_table_release(&run->targets[t].resumed);
    return any;
}

/* Two slots that took turns at running alone would keep killing each other's workers. */
static const bool *where_alone_is_free(struct supervisor *supervisor)
{
    const struct run *run = supervisor->run;
    for (size_t t = 0; t < run->target_count; t++) {
        const struct pool_job alone = {.device = run->targets[t].device, .demand.alone = true};
        bool is_free = true;
        for (size_t i = 0; i < run->limits.slots; i++) {
            const struct slot *slot = &supervisor->slots[i];
            const struct pool_job *held = &slot->test.job;
            if (slot->stage != STAGE_FREE && held->demand.alone)
                is_free &= !job_excludes(held, alone.device) && !job_excludes(&alone, held->device);
        }
        supervisor->may_run_alone[t] = is_free;
    }
    return supervisor->may_run_alone;
}

static bool take_next(struct supervisor *supervisor, struct slot *slot, struct pick *pick)
{
    const bool time_is_up = is_past_duration(supervisor->run, 0);
    if (supervisor->fuzz)
        return fuzz_take(supervisor->fuzz, slot->number, time_is_up, pick, &slot->needs_fresh_worker);
    /* The first round is always finished, so that every test has a result. */
    return !(time_is_up && supervisor->run->round > 1) &&
           schedule_take(supervisor->schedule, slot->number, where_alone_is_free(supervisor), pick);
}

static void charge_last_test(struct supervisor *supervisor, const struct slot *slot)
{
    double *taken = &supervisor->taken[slot->number];
    if (*taken > 0 && supervisor->fuzz)
        fuzz_charge(supervisor->fuzz, slot->number, clock_now() - *taken, slot->has_run);
    else if (*taken > 0)
        schedule_charge(supervisor->schedule, slot->number, clock_now() - *taken);
    *taken = 0;
}

static void feed(struct supervisor *supervisor, size_t number)
{
    struct slot *slot = &supervisor->slots[number];
    if (slot->stage != STAGE_FREE)
        return;
    charge_last_test(supervisor, slot);
    struct interrupted interrupted;
    while (slot->stage == STAGE_FREE && interrupted_take(supervisor->run, &interrupted))
        slot_resume(slot, interrupted);
    struct pick pick;
    while (slot->stage == STAGE_FREE && !supervisor->run->stop && take_next(supervisor, slot, &pick)) {
        supervisor->taken[number] = clock_now();
        slot_take(slot, pick);
        if (slot->stage == STAGE_FREE)
            charge_last_test(supervisor, slot);
    }
}

static void handle_incident(struct run *run, const struct pool_event *event)
{
    /* The reference need not be among them. Its trouble shows in the tests that need it. */
    for (const struct target *target = run->targets; target < run->targets + run->target_count; target++)
        if (target->device == event->device)
            record_incident(run, target->device->label, &target->baseline, event->id, event->result);
    result_free(event->result);
}

/* Progress that nobody reads would pile up in memory. */
static bool stdout_has_room(void)
{
    return poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, 0) > 0;
}

static void wait_and_handle(struct supervisor *supervisor)
{
    struct run *run = supervisor->run;
    journal_flush(&run->journal, false);
    size_t count = 0;
    const struct pool_event *events = pool_wait(supervisor->pool, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == POOL_INCIDENT)
            handle_incident(run, &events[i]);
        else
            slot_handle(&supervisor->slots[events[i].slot], &events[i]);
    }
    /* Before the idle slots, so that the next test goes to the worker that is warm. */
    for (size_t i = 0; i < count; i++)
        feed(supervisor, events[i].slot);
    if (clock_now() - supervisor->displayed >= display_interval && stdout_has_room()) {
        supervisor->displayed = clock_now();
        progress_tick(run->journal.progress);
    }
}

/* Returns whether any slot has work. */
static bool attend_slots(struct supervisor *supervisor)
{
    struct run *run = supervisor->run;
    notice_stop(run);
    bool busy = false;
    for (size_t i = 0; i < run->limits.slots; i++) {
        struct slot *slot = &supervisor->slots[i];
        slot_tick(slot);
        feed(supervisor, i);
        /* Under --fail-fast, a failure that has been seen still gets its reruns and its finding. */
        if (run->stop > STOP_FAIL_FAST || (run->stop && slot->stage == STAGE_FIRST_JOB))
            slot_stop(slot);
        if (supervisor->fuzz && slot->stage == STAGE_FINDING &&
            is_past_duration(run, run->request->shrink_time))
            slot_stop(slot);
        busy |= slot->stage != STAGE_FREE;
    }
    return busy;
}

static void record_leftovers(struct supervisor *supervisor)
{
    struct run *run = supervisor->run;
    struct pick pick;
    while (run->stop && run->stop != STOP_ERROR && schedule_take(supervisor->schedule, 0, NULL, &pick)) {
        struct arena arena = {0};
        struct planned_test test = {.target = &run->targets[pick.target], .index = pick.test};
        test.job = (struct pool_job){.device = test.target->device,
                                     .spec = plan_spec(run->plan, pick.test, &arena),
                                     .seed = run_seed(run)};
        record_not_run(run, &test);
        arena_release(&arena);
    }
}

/* Returns whether the round had anything to run. */
static bool run_round(struct supervisor *supervisor)
{
    const bool any = plan_round(supervisor);
    while (attend_slots(supervisor))
        wait_and_handle(supervisor);
    record_leftovers(supervisor);
    for (size_t i = 0; i < supervisor->run->limits.slots; i++)
        supervisor->taken[i] = 0;
    schedule_close(supervisor->schedule);
    return any;
}

static bool has_another_round(const struct run *run, bool ran_anything)
{
    const struct run_request *request = run->request;
    if (run->stop || request->plan.fuzz || (request->repeat && run->round >= request->repeat))
        return false;
    return request->duration > 0 ? ran_anything && elapsed(run) < request->duration : request->repeat > 0;
}

void supervise(struct run *run)
{
    const size_t slots = run->limits.slots;
    struct supervisor supervisor = {
        .run = run,
        .pool = pool_open(run->limits, run->inventory.device_count, &run->signals),
        .slots = arena_alloc(&run->arena, slots, sizeof(struct slot)),
        .taken = arena_alloc(&run->arena, slots, sizeof(double)),
        .fuzz = run->request->plan.fuzz ? fuzz_open(run) : NULL,
        .may_run_alone = arena_alloc(&run->arena, run->target_count, sizeof(bool)),
    };
    for (size_t i = 0; i < slots; i++)
        supervisor.slots[i] = (struct slot){.run = run, .pool = supervisor.pool, .number = i};
    while (has_another_round(run, run_round(&supervisor)))
        run->round++;
    pool_close(supervisor.pool);
    if (supervisor.fuzz)
        fuzz_close(supervisor.fuzz);
    for (size_t i = 0; i < slots; i++)
        slot_release(&supervisor.slots[i]);
}
