#include "supervisor/pool/pool_state.h"

enum admission {
    ADMITTED,
    WAITS_FOR_DEVICE,
    WAITS_FOR_MEMORY
};

static bool conflict(const struct task *a, const struct task *b)
{
    return task_excludes(a, b->device) || task_excludes(b, a->device);
}

static uint64_t memory_needed(const struct pool *pool, const struct task *task)
{
    return task->demand.alone && task->device->info.host_memory ? usable_memory(pool->limits.memory)
                                                                : task->memory;
}

uint64_t test_memory(const struct pool *pool, const struct pool_seat *seat)
{
    const uint64_t usable = usable_memory(pool->limits.memory);
    return seat->task.demand.alone ? usable : max_u64(seat->task.memory, usable / pool->limits.seats);
}

static uint64_t memory_held(const struct pool_seat *seat)
{
    const uint64_t resident = seat->worker.state == WORKER_ABSENT ? 0 : seat->resident;
    return is_admitted(seat) ? max_u64(seat->reserved, resident) : resident;
}

/* Tasks that came earlier go first, or a stream of small ones would keep a large one waiting for ever. */
static bool device_is_free(const struct pool *pool, const struct pool_seat *seat)
{
    for (size_t i = 0; i < pool->limits.seats; i++) {
        const struct pool_seat *other = &pool->seats[i];
        const bool is_ahead =
            is_admitted(other) || (other->state == SEAT_WAITING && other->ticket < seat->ticket);
        if (other != seat && is_ahead && conflict(&seat->task, &other->task))
            return false;
    }
    return true;
}

/* Retires the workers that the task excludes, or with `all` every one that is idle. Returns whether none of
 * those is left. */
static bool clear_away(struct pool *pool, const struct pool_seat *seat, bool all)
{
    bool clear = true;
    for (size_t i = 0; i < pool->limits.seats; i++) {
        struct pool_seat *other = &pool->seats[i];
        if (other == seat || other->worker.state == WORKER_ABSENT || is_admitted(other))
            continue;
        if (all || task_excludes(&seat->task, other->worker.device)) {
            worker_retire(&other->worker);
            clear = false;
        }
    }
    return clear;
}

static enum admission reserve_memory(struct pool *pool, struct pool_seat *seat)
{
    const uint64_t overhead = worker_overhead(pool->limits.memory);
    const uint64_t own = max_u64(overhead, seat->worker.state == WORKER_IDLE ? seat->resident : 0);
    seat->reserved = own + memory_needed(pool, &seat->task);
    uint64_t total = seat->reserved;
    bool others_run = false;
    for (size_t i = 0; i < pool->limits.seats; i++) {
        total += &pool->seats[i] == seat ? 0 : memory_held(&pool->seats[i]);
        others_run |= is_admitted(&pool->seats[i]);
    }
    if (total <= pool->limits.memory)
        return ADMITTED;
    if (others_run || !clear_away(pool, seat, true))
        return WAITS_FOR_MEMORY;
    /* Only what its own worker has kept from earlier tests is in the way. */
    if (!seat->task.continues)
        worker_retire(&seat->worker);
    return ADMITTED;
}

static enum admission consider(struct pool *pool, struct pool_seat *seat)
{
    if (!device_is_free(pool, seat) || !clear_away(pool, seat, false))
        return WAITS_FOR_DEVICE;
    return reserve_memory(pool, seat);
}

static struct pool_seat *next_in_line(struct pool *pool, uint64_t after)
{
    struct pool_seat *next = NULL;
    for (size_t i = 0; i < pool->limits.seats; i++) {
        struct pool_seat *seat = &pool->seats[i];
        if (seat->state == SEAT_WAITING && seat->ticket > after && (!next || seat->ticket < next->ticket))
            next = seat;
    }
    return next;
}

void admit_waiting(struct pool *pool)
{
    for (struct pool_seat *seat = next_in_line(pool, 0); seat; seat = next_in_line(pool, seat->ticket)) {
        const enum admission admission = consider(pool, seat);
        if (admission == WAITS_FOR_MEMORY)
            return;
        if (admission == ADMITTED)
            seat->state = SEAT_ADMITTED;
    }
}
