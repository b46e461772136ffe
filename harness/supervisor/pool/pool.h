/* The workers of a run. Each slot takes one job at a time. The pool finds it a worker, holds it back until
 * memory and the device are free, and watches it: whatever happens, every job ends in one result. */
#pragma once

#include "supervisor/pool/job.h"

struct pool_limits {
    size_t slots;
    uint64_t memory; /* for all workers together */
    double timeout;
    bool timeout_is_fixed; /* the user chose it, so it is not stretched for a slow device */
};

enum pool_event_type {
    POOL_STARTED, /* the job goes to its worker in the next pool_wait() */
    POOL_RECORD,  /* a `retry` or a `measurement` */
    POOL_RESULT,
    POOL_INCIDENT /* a result that belongs to no job */
};

struct pool_event {
    enum pool_event_type type;
    size_t slot;
    const struct device *device;
    struct record *record; /* the receiver releases whichever of these two it has */
    struct result *result;
    const char *id;    /* of an incident */
    bool fresh_worker; /* POOL_STARTED: the worker has run nothing else */
};

struct pool;

/* `device_count` is the inventory's. */
struct pool *pool_open(struct pool_limits limits, size_t device_count, struct signals *signals);
/* Kills every worker, and waits until they are gone. */
void pool_close(struct pool *pool);

/* For a slot that has no job. The spec must last until the result or pool_cancel(). */
void pool_submit(struct pool *pool, size_t slot, const struct pool_job *job);
/* Drops the slot's job, and its worker. */
void pool_cancel(struct pool *pool, size_t slot);
/* A `skip` where the job is not worth running, because its case keeps hanging. Otherwise NULL. */
struct result *pool_rule_out(const struct pool *pool, const struct pool_job *job);
/* Waits for some hundredths of a second at most. The events are valid until the next call. */
const struct pool_event *pool_wait(struct pool *pool, size_t *count);
