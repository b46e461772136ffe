#include "model/judge.h"
#include "supervisor/pool/pool_state.h"

#include <stdlib.h>

enum {
    MOST_FAILED_STARTS = 3
};

static const double tick_seconds = 0.02;

struct pool *pool_open(struct pool_limits limits, size_t device_count, struct signals *signals)
{
    struct pool *pool = xmalloc(sizeof *pool);
    *pool = (struct pool){
        .limits = limits,
        .signals = signals,
        .slots = xcalloc(limits.slots, sizeof *pool->slots),
        .devices = xcalloc(device_count, sizeof *pool->devices),
        .device_count = device_count,
        .entries = xcalloc((limits.slots + 1) * PROCESS_POLL_ENTRIES + 1, sizeof *pool->entries),
    };
    return pool;
}

void pool_submit(struct pool *pool, size_t slot, const struct pool_job *job)
{
    struct pool_slot *taken = &pool->slots[slot];
    taken->state = SLOT_WAITING;
    taken->job = *job;
    allocation_sweep_begin(&taken->sweep, job);
    if (job->continues)
        return;
    taken->ticket = ++pool->tickets;
    if (taken->worker.device != job->device || (job->demand.fresh && taken->worker.last_test))
        worker_retire(&taken->worker);
}

void pool_cancel(struct pool *pool, size_t slot)
{
    pool->slots[slot].state = SLOT_VACANT;
    worker_retire(&pool->slots[slot].worker);
}

struct result *pool_rule_out(const struct pool *pool, const struct pool_job *job)
{
    return timing_rule_out(&pool->devices[job->device->index].timing, job);
}

static void emit(struct pool *pool, struct pool_slot *slot, struct pool_event event)
{
    event.slot = (size_t)(slot - pool->slots);
    event.device = slot->worker.device;
    event.fresh_worker = !slot->worker.last_test;
    pool->events = grow(pool->events, pool->event_count, &pool->event_capacity, sizeof *pool->events);
    pool->events[pool->event_count++] = event;
    if (event.type == POOL_RESULT)
        slot->state = SLOT_VACANT;
}

static void take_result(struct pool *pool, struct pool_slot *slot, struct result *result)
{
    struct worker *worker = &slot->worker;
    const bool in_sweep = slot->sweep.is_active;
    const bool passed = result->verdict == VERDICT_PASS;
    if (!in_sweep)
        timing_learn(&pool->devices[worker->device->index].timing, &slot->job, result, worker->longest_stall);
    result = allocation_sweep_learn(&slot->sweep, &slot->job, result, &worker->process.shared->allocation);
    /* No other test is to meet what a failed allocation has left behind. */
    if (in_sweep && (result || !passed))
        worker_retire(worker);
    if (result)
        emit(pool, slot, (struct pool_event){.type = POOL_RESULT, .result = result});
    else
        slot->state = SLOT_ADMITTED;
}

static void handle(struct pool *pool, struct pool_slot *slot, struct news news)
{
    struct pool_device *device = &pool->devices[slot->worker.device->index];
    switch (news.type) {
    case NEWS_NONE:
        break;
    case NEWS_RECORD:
        /* The retries that follow a failed allocation are of our own making. */
        if (slot->sweep.allocation)
            record_release(news.record);
        else
            emit(pool, slot, (struct pool_event){.type = POOL_RECORD, .record = news.record});
        break;
    case NEWS_RESULT:
        take_result(pool, slot, news.result);
        break;
    case NEWS_CHECKER_AT_START:
        emit(pool, slot,
             (struct pool_event){.type = POOL_INCIDENT, .result = news.result, .id = "discovery/checker"});
        break;
    case NEWS_FAILED_START:
    case NEWS_DIED_IDLE:
        if (++device->failed_starts >= MOST_FAILED_STARTS && !device->loss)
            device->loss = result_observed(SYMPTOM_MISTAKE, "not run: no worker starts on this device: %s",
                                           news.result->message);
        emit(pool, slot,
             (struct pool_event){.type = POOL_INCIDENT,
                                 .result = news.result,
                                 .id = news.type == NEWS_DIED_IDLE ? "discovery/between-tests"
                                                                   : "discovery/worker-start"});
        break;
    }
}

static void dispatch(struct pool *pool, struct pool_slot *slot)
{
    struct worker *worker = &slot->worker;
    struct pool_device *device = &pool->devices[slot->job.device->index];
    if (worker->state == WORKER_IDLE) {
        device->failed_starts = 0;
        if (!slot->sweep.has_begun)
            emit(pool, slot, (struct pool_event){.type = POOL_STARTED});
        slot->job.allocation = slot->sweep.allocation;
        worker_run(worker, &slot->job, test_memory(pool, slot));
        slot->state = SLOT_RUNNING;
    } else if (worker->state == WORKER_ABSENT && device->loss) {
        emit(pool, slot, (struct pool_event){.type = POOL_RESULT, .result = result_copy(device->loss)});
    } else if (worker->state == WORKER_ABSENT) {
        slot->resident = 0;
        handle(pool, slot, worker_start(worker, slot->job.device));
    }
}

static void wait_for_workers(struct pool *pool)
{
    const size_t slots = pool->limits.slots;
    for (size_t i = 0; i < slots; i++)
        process_poll_entries(&pool->slots[i].worker.process, &pool->entries[i * PROCESS_POLL_ENTRIES]);
    process_poll_entries(&pool->speed_test.worker.process, &pool->entries[slots * PROCESS_POLL_ENTRIES]);
    signals_wait(pool->signals, pool->entries, (slots + 1) * PROCESS_POLL_ENTRIES, tick_seconds);
}

static void attend(struct pool *pool, struct pool_slot *slot)
{
    if (slot->worker.state == WORKER_ABSENT)
        return;
    process_pump(&slot->worker.process);
    for (struct news news = worker_news(&slot->worker); news.type != NEWS_NONE;
         news = worker_news(&slot->worker))
        handle(pool, slot, news);
    handle(pool, slot, watch_progress(pool, slot));
    /* One that has just been killed may be gone already, and then no signal would end the next wait. */
    if (slot->worker.state == WORKER_DYING)
        worker_news(&slot->worker);
}

static void attend_all(struct pool *pool)
{
    for (size_t i = 0; i < pool->limits.slots; i++)
        attend(pool, &pool->slots[i]);

    const struct device *measured = pool->speed_test.device;
    const double slowness = speed_test_advance(&pool->speed_test, pool->limits.timeout);
    if (slowness > 0)
        pool->devices[measured->index].timing.slowness = slowness;

    struct pool_slot *culprit = NULL;
    const struct news news = watch_memory(pool, &culprit);
    if (news.type != NEWS_NONE)
        handle(pool, culprit, news);
}

const struct pool_event *pool_wait(struct pool *pool, size_t *count)
{
    pool->event_count = 0;
    admit_waiting(pool);
    for (size_t i = 0; i < pool->limits.slots; i++)
        if (pool->slots[i].state == SLOT_ADMITTED)
            dispatch(pool, &pool->slots[i]);
    if (!pool->event_count) {
        wait_for_workers(pool);
        /* Whoever stops the run may have signalled the workers too, and that is not their result. */
        if (!pool->signals->stop)
            attend_all(pool);
    }
    *count = pool->event_count;
    return pool->events;
}

static bool has_gone(struct worker *worker)
{
    worker_retire(worker);
    process_pump(&worker->process);
    worker_news(worker);
    return worker->state == WORKER_ABSENT;
}

void pool_close(struct pool *pool)
{
    speed_test_stop(&pool->speed_test);
    for (;;) {
        bool all_gone = has_gone(&pool->speed_test.worker);
        for (size_t i = 0; i < pool->limits.slots; i++)
            all_gone &= has_gone(&pool->slots[i].worker);
        if (all_gone)
            break;
        wait_for_workers(pool);
    }
    for (size_t i = 0; i < pool->device_count; i++) {
        result_free(pool->devices[i].loss);
        timing_release(&pool->devices[i].timing);
    }
    for (size_t i = 0; i < pool->limits.slots; i++)
        allocation_sweep_release(&pool->slots[i].sweep);
    free(pool->devices);
    free(pool->slots);
    free(pool->entries);
    free(pool->events);
    free(pool);
}
