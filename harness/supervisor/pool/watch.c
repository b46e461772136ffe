#include "base/clock.h"
#include "model/result.h"
#include "supervisor/pool/pool_state.h"

#include <math.h>

static const double memory_interval = 0.02;
/* What a hurried test may still compute for: a driver can compile for seconds inside a launch. */
static const double compile_seconds = 4;

static bool may_stretch(const struct pool *pool, const struct task *task)
{
    return task->timeout > 0 || !pool->limits.timeout_is_fixed;
}

static struct patience patience_for_test(const struct pool *pool, const struct pool_seat *seat)
{
    const struct task *task = &seat->task;
    const struct device_record *record = &pool->devices[task->device->index];
    const double timeout = task->timeout > 0 ? task->timeout : pool->limits.timeout;
    const double haste = task->hurried ? 1 + 5 * record->longest_stall + 10 * task->demand.seconds : INFINITY;
    struct patience patience = {fmin(timeout, haste), fmin(timeout, haste + compile_seconds)};
    if (record->slowness > 0 && may_stretch(pool, task))
        patience = patience_for_slow_device(patience, record->slowness, task->demand.seconds);
    return patience;
}

static struct patience patience_for_build(const struct pool *pool, const struct pool_seat *seat)
{
    struct patience patience = patience_for_setup(fmax(pool->limits.timeout, seat->task.timeout));
    if (seat->task.hurried)
        patience.asleep = patience_for_test(pool, seat).asleep;
    return patience;
}

/* Whether the verdict must wait for the device's speed, which this sets about measuring. */
static bool awaits_speed(struct pool *pool, const struct pool_seat *seat)
{
    const struct stall *stall = &seat->worker.stall;
    if (!may_stretch(pool, &seat->task) || pool->devices[seat->task.device->index].slowness > 0 ||
        stall->computing < stall->asleep)
        return false;
    if (!pool->speed_test.device && pool->speed_test.worker.state == WORKER_ABSENT)
        speed_test_start(&pool->speed_test, seat->task.device);
    return true;
}

struct news watch_progress(struct pool *pool, struct pool_seat *seat)
{
    struct worker *worker = &seat->worker;
    const bool starting = worker->state == WORKER_STARTING;
    if ((!starting && worker->state != WORKER_BUSY) || stall_seconds(&worker->stall) <= 0)
        return (struct news){0};
    bool hung = false;
    if (starting)
        hung = stall_exceeds(&worker->stall, patience_for_loading(pool->limits.timeout));
    else if (is_in_setup(&worker->process))
        hung = stall_exceeds(&worker->stall, patience_for_build(pool, seat));
    else
        hung = stall_exceeds(&worker->stall, patience_for_test(pool, seat)) && !awaits_speed(pool, seat);
    return hung ? worker_give_up(worker) : (struct news){0};
}

/* Only growth far beyond anything that the test asked for is held against the driver. */
static json_t *over_budget(const struct pool *pool, const struct pool_seat *seat)
{
    const bool is_runaway = seat->resident > capped_sum(capped_product(4, seat->task.most_memory), 2 * GIB);
    json_t *result = result_observed(is_runaway ? SYMPTOM_LEAK : SYMPTOM_MISTAKE,
                                     "the worker grew to %s of host memory in a test that needs %s, and was "
                                     "killed to hold the budget of %s",
                                     show_bytes(seat->resident).text, show_bytes(seat->task.memory).text,
                                     show_bytes(pool->limits.memory).text);
    if (seat->task.demand.refused_bytes > 0)
        result_add_detail(result, "the test also asks for %s that it expects the driver to refuse",
                          show_bytes(seat->task.demand.refused_bytes).text);
    if (!is_runaway)
        result_add_detail(result, "the budget may be too small for this driver: raise --max-memory");
    json_object_set_new(result, "over_budget", json_true());
    return result;
}

static bool is_further_over(const struct pool_seat *seat, const struct pool_seat *other)
{
    return !other || seat->resident + other->reserved > other->resident + seat->reserved;
}

struct news watch_memory(struct pool *pool, struct pool_seat **culprit)
{
    const double now = clock_now();
    if (now - pool->memory_watched < memory_interval)
        return (struct news){0};
    pool->memory_watched = now;
    uint64_t total = 0;
    for (size_t i = 0; i < pool->limits.seats; i++) {
        struct pool_seat *seat = &pool->seats[i];
        seat->resident = process_resident(&seat->worker.process);
        total += seat->worker.state == WORKER_DYING ? 0 : seat->resident;
    }
    if (total <= pool->limits.memory)
        return (struct news){0};

    bool relieved = false;
    *culprit = NULL;
    for (size_t i = 0; i < pool->limits.seats; i++) {
        struct pool_seat *seat = &pool->seats[i];
        const enum worker_state state = seat->worker.state;
        if (state == WORKER_IDLE && !is_admitted(seat)) {
            worker_retire(&seat->worker);
            relieved = true;
        } else if ((state == WORKER_STARTING || state == WORKER_BUSY) && is_further_over(seat, *culprit)) {
            *culprit = seat;
        }
    }
    if (relieved || !*culprit)
        return (struct news){0};
    return worker_abort(&(*culprit)->worker, over_budget(pool, *culprit));
}
