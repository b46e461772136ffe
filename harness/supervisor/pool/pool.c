#include "model/result.h"
#include "supervisor/pool/pool_state.h"

#include <math.h>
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
        .seats = xcalloc(limits.seats, sizeof *pool->seats),
        .devices = xcalloc(device_count, sizeof *pool->devices),
        .device_count = device_count,
        .entries = xcalloc((limits.seats + 1) * PROCESS_POLL_ENTRIES + 1, sizeof *pool->entries),
    };
    return pool;
}

void pool_submit(struct pool *pool, size_t seat, const struct task *task)
{
    struct pool_seat *taken = &pool->seats[seat];
    taken->state = SEAT_WAITING;
    taken->task = *task;
    if (task->continues)
        return;
    taken->ticket = ++pool->tickets;
    if (taken->worker.device != task->device || (task->demand.fresh && taken->worker.last_test))
        worker_retire(&taken->worker);
}

void pool_cancel(struct pool *pool, size_t seat)
{
    pool->seats[seat].state = SEAT_VACANT;
    worker_retire(&pool->seats[seat].worker);
}

static void emit(struct pool *pool, struct pool_seat *seat, enum pool_event_type type, json_t *body)
{
    pool->events = grow(pool->events, pool->event_count, &pool->event_capacity, sizeof *pool->events);
    pool->events[pool->event_count++] = (struct pool_event){.type = type,
                                                            .seat = (size_t)(seat - pool->seats),
                                                            .device = seat->worker.device,
                                                            .body = body,
                                                            .fresh_worker = !seat->worker.last_test};
    if (type == POOL_RESULT)
        seat->state = SEAT_VACANT;
}

static void emit_incident(struct pool *pool, struct pool_seat *seat, const char *id, json_t *result)
{
    result_set_text(result, "id", id);
    json_object_del(result, "over_budget");
    emit(pool, seat, POOL_INCIDENT, result);
}

static void handle(struct pool *pool, struct pool_seat *seat, struct news news)
{
    struct device_record *record = &pool->devices[seat->worker.device->index];
    switch (news.type) {
    case NEWS_NONE:
        break;
    case NEWS_RECORD:
        emit(pool, seat, POOL_RECORD, news.body);
        break;
    case NEWS_RESULT:
        if (result_verdict(news.body) == VERDICT_PASS)
            record->longest_stall = fmax(record->longest_stall, seat->worker.longest_stall);
        emit(pool, seat, POOL_RESULT, news.body);
        break;
    case NEWS_FAILED_START:
    case NEWS_DIED_IDLE:
        if (++record->failed_starts >= MOST_FAILED_STARTS && !record->loss)
            record->loss = result_observed(SYMPTOM_MISTAKE, "not run: no worker starts on this device: %s",
                                           field_text(news.body, "message"));
        emit_incident(pool, seat,
                      news.type == NEWS_DIED_IDLE ? "discovery/between-tests" : "discovery/worker-start",
                      news.body);
        break;
    }
}

static void dispatch(struct pool *pool, struct pool_seat *seat)
{
    struct worker *worker = &seat->worker;
    struct device_record *record = &pool->devices[seat->task.device->index];
    if (worker->state == WORKER_IDLE) {
        record->failed_starts = 0;
        emit(pool, seat, POOL_STARTED, NULL);
        worker_run(worker, &seat->task, test_memory(pool, seat));
        seat->state = SEAT_RUNNING;
    } else if (worker->state == WORKER_ABSENT && record->loss) {
        emit(pool, seat, POOL_RESULT, json_deep_copy(record->loss));
    } else if (worker->state == WORKER_ABSENT) {
        seat->resident = 0;
        handle(pool, seat, worker_start(worker, seat->task.device));
    }
}

static void wait_for_workers(struct pool *pool)
{
    const size_t seats = pool->limits.seats;
    for (size_t i = 0; i < seats; i++)
        process_poll_entries(&pool->seats[i].worker.process, &pool->entries[i * PROCESS_POLL_ENTRIES]);
    process_poll_entries(&pool->speed_test.worker.process, &pool->entries[seats * PROCESS_POLL_ENTRIES]);
    signals_wait(pool->signals, pool->entries, (seats + 1) * PROCESS_POLL_ENTRIES, tick_seconds);
}

static void attend(struct pool *pool, struct pool_seat *seat)
{
    if (seat->worker.state == WORKER_ABSENT)
        return;
    process_pump(&seat->worker.process);
    for (struct news news = worker_news(&seat->worker); news.type != NEWS_NONE;
         news = worker_news(&seat->worker))
        handle(pool, seat, news);
    handle(pool, seat, watch_progress(pool, seat));
    /* One that has just been killed may be gone already, and then no signal would end the next wait. */
    if (seat->worker.state == WORKER_DYING)
        worker_news(&seat->worker);
}

static void attend_all(struct pool *pool)
{
    for (size_t i = 0; i < pool->limits.seats; i++)
        attend(pool, &pool->seats[i]);

    const struct device *measured = pool->speed_test.device;
    const double slowness = speed_test_advance(&pool->speed_test, pool->limits.timeout);
    if (slowness > 0)
        pool->devices[measured->index].slowness = slowness;

    struct pool_seat *culprit = NULL;
    const struct news news = watch_memory(pool, &culprit);
    if (news.type != NEWS_NONE)
        handle(pool, culprit, news);
}

const struct pool_event *pool_wait(struct pool *pool, size_t *count)
{
    pool->event_count = 0;
    admit_waiting(pool);
    for (size_t i = 0; i < pool->limits.seats; i++)
        if (pool->seats[i].state == SEAT_ADMITTED)
            dispatch(pool, &pool->seats[i]);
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
        for (size_t i = 0; i < pool->limits.seats; i++)
            all_gone &= has_gone(&pool->seats[i].worker);
        if (all_gone)
            break;
        wait_for_workers(pool);
    }
    for (size_t i = 0; i < pool->device_count; i++)
        json_decref(pool->devices[i].loss);
    free(pool->devices);
    free(pool->seats);
    free(pool->entries);
    free(pool->events);
    free(pool);
}
