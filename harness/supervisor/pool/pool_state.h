/* What the parts of the pool share: pool.c moves jobs along, admission.c decides when one may start, and
 * watch.c ends those that hang or take too much memory. */
#pragma once

#include "supervisor/pool/allocation_sweep.h"
#include "supervisor/pool/pool.h"
#include "supervisor/pool/speed.h"
#include "supervisor/pool/timeout.h"

enum slot_state {
    SLOT_VACANT,
    SLOT_WAITING,
    SLOT_ADMITTED, /* its memory is reserved, and its worker is being made ready */
    SLOT_RUNNING
};

struct pool_slot {
    enum slot_state state;
    struct pool_job job;
    uint64_t ticket; /* the lowest is served first */
    uint64_t reserved;
    uint64_t resident; /* when last looked at */
    struct worker worker;
    struct allocation_sweep sweep;
};

/* What the run has learned of a device. */
struct pool_device {
    struct timing timing;
    uint32_t failed_starts; /* workers lost since a job was last sent to one */
    struct result *loss;    /* the result of every further job, once no worker will start */
};

struct pool {
    struct pool_limits limits;
    struct signals *signals;
    struct pool_slot *slots;
    struct pool_device *devices; /* by the inventory's index */
    size_t device_count;
    struct speed_test speed_test;
    uint64_t tickets;
    double memory_watched; /* when */
    struct pollfd *entries;
    struct pool_event *events;
    size_t event_count;
    size_t event_capacity;
};

static inline bool is_admitted(const struct pool_slot *slot)
{
    return slot->state == SLOT_ADMITTED || slot->state == SLOT_RUNNING;
}

/* Admits the waiting jobs that can start, and retires the idle workers that are in their way. */
void admit_waiting(struct pool *pool);
/* The memory that the slot's test is told it has. */
uint64_t test_memory(const struct pool *pool, const struct pool_slot *slot);

/* NEWS_NONE unless the slot's worker has hung. */
struct news watch_progress(struct pool *pool, struct pool_slot *slot);
/* NEWS_NONE unless a worker had to be killed, whose slot is then in `*culprit`. */
struct news watch_memory(struct pool *pool, struct pool_slot **culprit);
