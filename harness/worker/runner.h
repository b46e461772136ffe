/* Runs one test in a worker: binds it to the device, applies its retry policy and injection, and judges it.
 */
#pragma once

#include "device/session.h"
#include "model/spec.h"

struct job {
    const struct spec *spec;
    uint64_t seed;
    uint64_t budget;  /* bytes of host memory */
    bool unoptimised; /* build with -cl-opt-disable */
    /* Receives each `retry` and `measurement` record as it happens, without id and device, and does not keep
     * it. Calls never overlap. */
    void (*record)(void *listener, json_t *record);
    void *listener;
};

/* Returns the fields of judge_to_json(), and also:
 *   details        further lines
 *   bytes_checked
 *   retries        {real, injected}, where there were any
 *   size, group    the test's `size` where it has one, and the largest work-group that it launched
 *   tainted        true where the worker must be replaced whatever the verdict
 * A `retry` record has call, error, injected, attempt (from 1), remedy, and outcome: "recovered", "refused"
 * or "failed". A `measurement` has name and unit, and value, or advertised and achieved, or rounds and
 * values. */
json_t *run_test(struct session *session, const struct job *job);
