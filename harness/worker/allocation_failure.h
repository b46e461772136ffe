/* `fail_allocation` in a worker: one job counts the allocations that a call makes on its calling thread, or
 * fails one of them. supervisor/pool/allocation_sweep.h makes a test of such jobs. */
#pragma once

#include "testlib/common_keys.h"
#include "worker/attempts.h"
#include "worker/crash_note.h"

/* What the job leaves for the supervisor, in memory that outlasts a crash. Allocations count from 1. */
struct allocation_note {
    /* From a job that counts. */
    uint64_t count;
    uint64_t chosen_count;
    uint64_t chosen[MOST_FAILED_ALLOCATIONS];

    /* From one that fails an allocation. */
    _Atomic uint64_t failed; /* 0 until then */
    uint64_t size;
    char call[sizeof((struct trace_call *)0)->name];
    struct stack_note stack;
};

/* Runs the test for a warm-up, then with `job->allocation` failing, and then once more, since a lock that was
 * left held may stop only later work. Where that is 0, the second run counts and is the last. */
struct outcome run_with_failed_allocation(struct session *session, const struct job *job, struct param key,
                                          struct execution *execution);
