/* A test with `fail_allocation` is many jobs (worker/allocation_failure.h): one counts the allocations, and
 * each of the others fails one. A worker that dies or hangs therefore hides nothing. The test's result is the
 * worst of theirs, with the counts. */
#pragma once

#include "supervisor/pool/job.h"
#include "worker/allocation_failure.h"

/* What followed a failed allocation, from best to worst. */
enum aftermath {
    AFTERMATH_RECOVERED,
    AFTERMATH_OTHER_ERROR,
    AFTERMATH_CRASH,
    AFTERMATH_HANG,
    AFTERMATH_WRONG_RESULT,
    AFTERMATH_COUNT
};

/* Zeroed, there is none. */
struct allocation_sweep {
    bool is_active;
    bool has_begun;      /* a job has ended */
    bool tries_suspect;  /* the present job is a rerun's short cut */
    uint64_t allocation; /* that the present job fails; 0 while it counts */
    uint64_t made;
    uint64_t *chosen;
    size_t chosen_count;
    size_t next;
    double longest_stall; /* before an allocation had failed */

    struct strbuf numbers[AFTERMATH_COUNT]; /* of the allocations that ended so */
    uint64_t counts[AFTERMATH_COUNT];
    struct result *worst;
    enum aftermath worst_aftermath;
    uint64_t bytes_checked;
    double seconds;
};

/* For a job without `fail_allocation`, it leaves the sweep inactive. */
void allocation_sweep_begin(struct allocation_sweep *sweep, const struct pool_job *job);
/* Takes the present job's result over. Returns the test's, or NULL where another job is to follow. */
struct result *allocation_sweep_learn(struct allocation_sweep *sweep, const struct pool_job *job,
                                      struct result *result, const struct allocation_note *note);
/* To be called while a job runs, with the seconds since its last progress. Returns for how long it may sleep
 * before it has hung, or 0 for the usual timeout. */
double allocation_sweep_timeout(struct allocation_sweep *sweep, const struct allocation_note *note,
                                double stall);
void allocation_sweep_release(struct allocation_sweep *sweep);
