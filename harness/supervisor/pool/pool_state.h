/* What the parts of the pool share: pool.c moves tasks along, admission.c decides when one may start, and
 * watch.c ends those that hang or take too much memory. */
#pragma once

#include "supervisor/pool/pool.h"
#include "supervisor/pool/speed.h"

enum seat_state {
    SEAT_VACANT,
    SEAT_WAITING,
    SEAT_ADMITTED, /* its memory is reserved, and its worker is being made ready */
    SEAT_RUNNING
};

struct pool_seat {
    enum seat_state state;
    struct task task;
    uint64_t ticket; /* the lowest is served first */
    uint64_t reserved;
    uint64_t resident; /* when last looked at */
    struct worker worker;
};

/* What the run has learned of a device. */
struct device_record {
    double slowness;        /* 0 until measured */
    double longest_stall;   /* in a test that then ended well */
    uint32_t failed_starts; /* workers lost since a task was last sent to one */
    json_t *loss;           /* the result of every further task, once no worker will start */
};

struct pool {
    struct pool_limits limits;
    struct signals *signals;
    struct pool_seat *seats;
    struct device_record *devices; /* by the inventory's index */
    size_t device_count;
    struct speed_test speed_test;
    uint64_t tickets;
    double memory_watched; /* when */
    struct pollfd *entries;
    struct pool_event *events;
    size_t event_count;
    size_t event_capacity;
};

static inline bool is_admitted(const struct pool_seat *seat)
{
    return seat->state == SEAT_ADMITTED || seat->state == SEAT_RUNNING;
}

/* Admits the waiting tasks that can start, and retires the idle workers that are in their way. */
void admit_waiting(struct pool *pool);
/* The memory that the seat's test is told it has. */
uint64_t test_memory(const struct pool *pool, const struct pool_seat *seat);

/* NEWS_NONE unless the seat's worker has hung. */
struct news watch_progress(struct pool *pool, struct pool_seat *seat);
/* NEWS_NONE unless a worker had to be killed, whose seat is then in `*culprit`. */
struct news watch_memory(struct pool *pool, struct pool_seat **culprit);
