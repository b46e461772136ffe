/* One slot of the pool, as the run uses it: it takes a test through its first job, its reruns and its
 * finding, and records what comes of them. */
#pragma once

#include "supervisor/reference.h"
#include "supervisor/triage/finding.h"
#include "supervisor/triage/interrupted.h"
#include "supervisor/triage/reruns.h"

enum slot_stage {
    STAGE_FREE,
    STAGE_FIRST_JOB,
    STAGE_RERUNS,
    STAGE_FINDING
};

struct slot {
    struct run *run;
    struct pool *pool;
    size_t number;
    enum slot_stage stage;
    struct arena arena; /* of the test */
    struct planned_test test;
    bool has_run; /* the test, or the last one, was neither a skip nor an error */
    struct reruns reruns;
    struct finding finding;
    struct reference reference;
    struct scratch_file failure_data;

    struct job_sequence sequence;
    size_t position;         /* in its prelude; at the prelude's count, its own job is running */
    struct arena step_arena; /* of the prelude's present test */
    bool has_begun;          /* one of its tests was sent, and the rest must follow in that worker */
    double began;
    struct record_list records;

    uint32_t *history; /* the tests that the worker has run, in order */
    size_t history_count;
    size_t history_capacity;
    bool needs_fresh_worker;
};

/* Both are for a free slot. It may be free again at once, where there is nothing to run. */
void slot_take(struct slot *slot, struct pick pick);
void slot_resume(struct slot *slot, struct interrupted interrupted);
/* For any event of this slot but an incident. */
void slot_handle(struct slot *slot, const struct pool_event *event);
/* To be called regularly. It drops a job that is past its deadline. */
void slot_tick(struct slot *slot);
/* Records what there is of the present test, and frees the slot. */
void slot_stop(struct slot *slot);
void slot_release(struct slot *slot);
