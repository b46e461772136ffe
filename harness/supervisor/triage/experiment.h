/* One run of a test that triage asks for, and what came of it. */
#pragma once

#include "supervisor/run.h"

struct experiment {
    struct task task;
    struct prelude prelude; /* where it has tests, they start in a fresh worker */
    double deadline;        /* by clock_now(), or 0; past it the experiment is dropped without an outcome */
};

/* Whoever is given one releases both. */
struct experiment_outcome {
    json_t *result;
    json_t *records; /* its `retry` and `measurement` records */
};

static inline void experiment_outcome_release(struct experiment_outcome *outcome)
{
    json_decref(outcome->result);
    json_decref(outcome->records);
    *outcome = (struct experiment_outcome){0};
}
