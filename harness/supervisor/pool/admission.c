#include "supervisor/pool/pool_state.h"

enum admission {
    ADMITTED,
    WAITS_FOR_DEVICE,
    WAITS_FOR_MEMORY
};

static bool conflict(const struct pool_job *a, const struct pool_job *b)
{
    return job_excludes(a, b->device) || job_excludes(b, a->device);
}

static uint64_t memory_needed(const struct pool *pool, const struct pool_job *job)
{
    return job->demand.alone && job->device->info.host_memory ? usable_memory(pool->limits.memory)
                                                              : job->memory;
}

uint64_t test_memory(const struct pool *pool, const struct pool_slot *slot)
{
    const uint64_t usable = usable_memory(pool->limits.memory);
    return slot->job.demand.alone ? usable : max_u64(slot->job.memory, usable / pool->limits.slots);
}

static uint64_t memory_held(const struct pool_slot *slot)
{
    const uint64_t resident = slot->worker.state == WORKER_ABSENT ? 0 : slot->resident;
    return is_admitted(slot) ? max_u64(slot->reserved, resident) : resident;
}

/* Jobs that came earlier go first, or a stream of small ones would keep a large one waiting for ever. */
static bool device_is_free(const struct pool *pool, const struct pool_slot *slot)
{
    for (size_t i = 0; i < pool->limits.slots; i++) {
        const struct pool_slot *other = &pool->slots[i];
        const bool is_ahead =
            is_admitted(other) || (other->state == SLOT_WAITING && other->ticket < slot->ticket);
        if (other != slot && is_ahead && conflict(&slot->job, &other->job))
            return false;
    }
    return true;
}

/* Retires the workers that the job excludes, or with `all` every one that is idle. Returns whether none of
 * those is left. */
static bool clear_away(struct pool *pool, const struct pool_slot *slot, bool all)
{
    bool clear = true;
    for (size_t i = 0; i < pool->limits.slots; i++) {
        struct pool_slot *other = &pool->slots[i];
        if (other == slot || other->worker.state == WORKER_ABSENT || is_admitted(other))
            continue;
        if (all || job_excludes(&slot->job, other->worker.device)) {
            worker_retire(&other->worker);
            clear = false;
        }
    }
    return clear;
}

static enum admission reserve_memory(struct pool *pool, struct pool_slot *slot)
{
    const uint64_t overhead = worker_overhead(pool->limits.memory);
    const uint64_t own = max_u64(overhead, slot->worker.state == WORKER_IDLE ? slot->resident : 0);
    slot->reserved = own + memory_needed(pool, &slot->job);
    uint64_t total = slot->reserved;
    bool others_run = false;
    for (size_t i = 0; i < pool->limits.slots; i++) {
        total += &pool->slots[i] == slot ? 0 : memory_held(&pool->slots[i]);
        others_run |= is_admitted(&pool->slots[i]);
    }
    if (total <= pool->limits.memory)
        return ADMITTED;
    if (others_run || !clear_away(pool, slot, true))
        return WAITS_FOR_MEMORY;
    /* Only what its own worker has kept from earlier tests is in the way. */
    if (!slot->job.continues)
        worker_retire(&slot->worker);
    return ADMITTED;
}

static enum admission consider(struct pool *pool, struct pool_slot *slot)
{
    if (!device_is_free(pool, slot) || !clear_away(pool, slot, false))
        return WAITS_FOR_DEVICE;
    return reserve_memory(pool, slot);
}

static struct pool_slot *next_in_line(struct pool *pool, uint64_t after)
{
    struct pool_slot *next = NULL;
    for (size_t i = 0; i < pool->limits.slots; i++) {
        struct pool_slot *slot = &pool->slots[i];
        if (slot->state == SLOT_WAITING && slot->ticket > after && (!next || slot->ticket < next->ticket))
            next = slot;
    }
    return next;
}

void admit_waiting(struct pool *pool)
{
    for (struct pool_slot *slot = next_in_line(pool, 0); slot; slot = next_in_line(pool, slot->ticket)) {
        const enum admission admission = consider(pool, slot);
        if (admission == WAITS_FOR_MEMORY)
            return;
        if (admission == ADMITTED)
            slot->state = SLOT_ADMITTED;
    }
}
