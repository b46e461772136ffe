#include "base/clock.h"
#include "model/judge.h"
#include "supervisor/pool/pool_state.h"

static const double memory_interval = 0.02;

struct news watch_progress(struct pool *pool, struct pool_slot *slot)
{
    struct worker *worker = &slot->worker;
    if (worker->state == WORKER_STARTING &&
        stall_exceeds(&worker->stall, stall_limit_for_setup(pool->limits.timeout)))
        return worker_give_up(worker);
    if (worker->state != WORKER_BUSY || stall_seconds(&worker->stall) <= 0)
        return (struct news){0};
    slot->job.longest_sleep = allocation_sweep_timeout(&slot->sweep, &worker->process.shared->allocation,
                                                       stall_seconds(&worker->stall));
    const enum timeout_state state =
        timeout_check(&pool->devices[worker->device->index].timing, &pool->limits, &slot->job,
                      call_in_flight(&worker->process).name, &worker->stall);
    if (state == TIMEOUT_NEEDS_SPEED && !pool->speed_test.device &&
        pool->speed_test.worker.state == WORKER_ABSENT)
        speed_test_start(&pool->speed_test, worker->device);
    return state == TIMEOUT_REACHED ? worker_give_up(worker) : (struct news){0};
}

/* Only growth far beyond anything that the test asked for is held against the driver. */
static struct result *over_budget(const struct pool *pool, const struct pool_slot *slot)
{
    const bool is_runaway = slot->resident > capped_sum(capped_product(4, slot->job.most_memory), 2 * GIB);
    struct result *result =
        result_observed(is_runaway ? SYMPTOM_LEAK : SYMPTOM_MISTAKE,
                        "the worker grew to %s of host memory in a test that needs %s, and was "
                        "killed to hold the budget of %s",
                        show_bytes(slot->resident).text, show_bytes(slot->job.memory).text,
                        show_bytes(pool->limits.memory).text);
    if (slot->job.demand.refused_bytes > 0)
        result_add_detail(result, "the test also asks for %s that it expects the driver to refuse",
                          show_bytes(slot->job.demand.refused_bytes).text);
    if (!is_runaway)
        result_add_detail(result, "the budget may be too small for this driver: raise --max-memory");
    result->over_budget = true;
    return result;
}

static bool is_further_over(const struct pool_slot *slot, const struct pool_slot *other)
{
    return !other || slot->resident + other->reserved > other->resident + slot->reserved;
}

struct news watch_memory(struct pool *pool, struct pool_slot **culprit)
{
    const double now = clock_now();
    if (now - pool->memory_watched < memory_interval)
        return (struct news){0};
    pool->memory_watched = now;
    uint64_t total = 0;
    for (size_t i = 0; i < pool->limits.slots; i++) {
        struct pool_slot *slot = &pool->slots[i];
        slot->resident = process_resident(&slot->worker.process);
        total += slot->worker.state == WORKER_DYING ? 0 : slot->resident;
    }
    if (total <= pool->limits.memory)
        return (struct news){0};

    bool relieved = false;
    *culprit = NULL;
    for (size_t i = 0; i < pool->limits.slots; i++) {
        struct pool_slot *slot = &pool->slots[i];
        const enum worker_state state = slot->worker.state;
        if (state == WORKER_IDLE && !is_admitted(slot)) {
            worker_retire(&slot->worker);
            relieved = true;
        } else if ((state == WORKER_STARTING || state == WORKER_BUSY) && is_further_over(slot, *culprit)) {
            *culprit = slot;
        }
    }
    if (relieved || !*culprit)
        return (struct news){0};
    return worker_abort(&(*culprit)->worker, over_budget(pool, *culprit));
}
