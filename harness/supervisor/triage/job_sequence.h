/* A job with the tests that must run before it in the same worker, and what came of it. */
#pragma once

#include "supervisor/run.h"

struct job_sequence {
    struct pool_job job;
    struct prelude prelude; /* where it has tests, they start in a fresh worker */
    double deadline;        /* by clock_now(), or 0; past it the sequence is dropped without an outcome */
};

/* Whoever is given one releases both. */
struct job_outcome {
    struct result *result;
    struct record_list records; /* its `retry` and `measurement` records */
};

static inline void job_outcome_release(struct job_outcome *outcome)
{
    result_free(outcome->result);
    record_list_release(&outcome->records);
    *outcome = (struct job_outcome){0};
}
