/* One seat of the pool, as the run uses it: it takes a test through its first run, its verification and its
 * study, and records what comes of them. */
#pragma once

#include "supervisor/schedule.h"
#include "supervisor/triage/finding.h"
#include "supervisor/triage/verification.h"

enum seat_stage {
    STAGE_FREE,
    STAGE_TESTING,
    STAGE_VERIFYING,
    STAGE_STUDYING
};

struct seat {
    struct run *run;
    struct pool *pool;
    size_t number;
    enum seat_stage stage;
    struct arena arena; /* of the subject */
    struct subject subject;
    struct verification verification;
    struct finding finding;

    struct experiment experiment;
    size_t position;         /* in its prelude; at the prelude's count, its own task is running */
    struct arena step_arena; /* of the prelude's present test */
    bool has_begun;          /* one of its tests was sent, and the rest must follow in that worker */
    double began;
    json_t *records;

    uint32_t *history; /* the tests that the worker has run, in order */
    size_t history_count;
    size_t history_capacity;
    bool needs_fresh_worker;
};

/* For a free seat. It may be free again at once, where the test is not to be run. */
void seat_take(struct seat *seat, struct pick pick);
/* For any event of this seat but an incident. */
void seat_handle(struct seat *seat, const struct pool_event *event);
/* To be called regularly. It drops an experiment that is past its deadline. */
void seat_tick(struct seat *seat);
/* Records what there is of the present test, and frees the seat. */
void seat_stop(struct seat *seat);
void seat_release(struct seat *seat);
