/* Runs one test in a worker: binds it to the device, applies its retry policy and injection, and judges it.
 */
#pragma once

#include "device/recording.h"
#include "device/session.h"
#include "model/exchange.h"
#include "model/result.h"
#include "model/spec.h"

/* One run of a test in a worker. */
struct job {
    const struct spec *spec;
    uint64_t seed;
    uint64_t budget;     /* bytes of host memory */
    bool unoptimised;    /* build with -cl-opt-disable */
    uint64_t allocation; /* for `fail_allocation`, as is the note */
    struct allocation_note *allocation_note;
    const char *recording;       /* a file to record the test in, or NULL or "" */
    struct replay_choice replay; /* with entries, that part of the file is replayed in place of the test */
    struct data_exchange exchange;
    /* Receives each `retry` and `measurement` record as it happens, without id and device, and does not keep
     * it. Calls never overlap. */
    void (*record)(void *listener, const struct record *record);
    void *listener;
};

/* The caller frees the result. */
struct result *run_test(struct session *session, const struct job *job);
