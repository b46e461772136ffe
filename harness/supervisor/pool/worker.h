/* The supervisor's handle on one worker process, which runs jobs on one device, one at a time. */
#pragma once

#include "supervisor/pool/job.h"
#include "supervisor/process/stall.h"

enum worker_state {
    WORKER_ABSENT,
    WORKER_STARTING,
    WORKER_IDLE,
    WORKER_BUSY,
    WORKER_DYING
};

/* Zeroed, it is absent. */
struct worker {
    enum worker_state state;
    struct process process;
    const struct device *device;
    struct pool_job job;   /* the present or the last one; its spec is valid only while busy */
    char *last_test;       /* that job's id; NULL in a worker that has run nothing */
    uint64_t calls_before; /* trace.begun when the job was sent */
    double since;          /* when it became busy, or began to die */
    struct stall stall;
    double longest_stall; /* in this job, outside builds */
};

enum news_type {
    NEWS_NONE,
    NEWS_RECORD,          /* a `retry` or a `measurement` */
    NEWS_RESULT,          /* of the job, which may be the worker's death */
    NEWS_FAILED_START,    /* with a result that says how */
    NEWS_DIED_IDLE,       /* likewise */
    NEWS_CHECKER_AT_START /* it is ready, and the result has what a checker said meanwhile */
};

/* The receiver owns the record or the result. */
struct news {
    enum news_type type;
    struct result *result;
    struct record *record;
};

/* Each function that returns news retires the worker where it is not fit for another job. */
struct news worker_start(struct worker *worker, const struct device *device);
/* For an idle worker. `memory` is the test's budget. */
void worker_run(struct worker *worker, const struct pool_job *job, uint64_t memory);
/* After process_pump(), until it gives NEWS_NONE. */
struct news worker_news(struct worker *worker);
/* For one that is starting or busy, and has stalled for too long. */
struct news worker_give_up(struct worker *worker);
/* Ends the present job with the caller's result, to which it adds the evidence. */
struct news worker_abort(struct worker *worker, struct result *result);
/* Kills it. It is absent once worker_news() has seen it go. */
void worker_retire(struct worker *worker);
