/* The state of one run, which the supervisor's parts share. */
#pragma once

#include "base/text_table.h"
#include "journal/baseline.h"
#include "plan/id_patterns.h"
#include "supervisor/journal.h"
#include "supervisor/request.h"
#include "supervisor/symbols.h"

/* Tests to run first, in the same worker. */
struct prelude {
    const struct plan *plan;
    const uint32_t *tests;
    size_t count;
};

/* How far a test had come when its run was resumed. */
enum progress_before {
    NOT_STARTED,
    STARTED,
    HAS_RESULT /* if only a first one */
};

/* A selected device. */
struct target {
    const struct device *device;
    struct baseline baseline;
    /* id -> `enum progress_before`, for this round. A started test is not run again. */
    struct text_table resumed;
    struct interrupted_tests *interrupted; /* those of them whose triage is not done; may be NULL */
    struct text_table confirmed; /* signature -> how many of its failures came again in a fresh worker */
    struct text_table findings;  /* places: the signatures that have their finding */
    struct text_table finding_impacts; /* signature -> the worst impact that it has a finding for */
    bool has_leftovers;                /* a failure was traced to earlier tests, so any other may be */
    bool has_shrunk_hang;
    uint64_t left_out; /* tests that were not run, because their case kept hanging */
    double test_seconds;
    double rerun_seconds;
    double shrink_seconds;
    double generated_shrink_seconds;
};

struct run {
    const struct run_request *request;
    struct pool_limits limits;
    struct signals signals;
    struct arena arena;
    struct plan *plan;
    struct plan *after_plan;
    struct prelude after; /* from --after */
    struct id_patterns skips;
    struct id_patterns flakes;
    struct inventory inventory;
    struct pairs environment;
    struct target *targets;
    size_t target_count;
    const struct device *reference; /* or NULL */
    uint64_t failure_data_bytes;
    struct output output;
    struct journal journal;
    struct result *shared_process; /* the result of loading all drivers together, or NULL */
    struct text_table incidents;   /* "device id" of each discovery/ result on record */
    struct symbolizer symbolizer;
    struct text_list problems;
    double started;
    uint64_t round; /* from 1 */
    enum stop stop;
};

/* One test of the plan on one target, in this round. */
struct planned_test {
    struct target *target;
    size_t index;        /* in the plan */
    uint64_t fuzz_round; /* 0 unless it is one of fuzz's programs */
    struct pool_job job;
};

/* Runs the request from start to end, reports included, and returns the process's exit status. */
int run_all(const struct run_request *request);

/* The lines of every --baseline for this device, or for this driver's discovery/ results. */
bool load_baseline(const struct run *run, const char *label, const char *version, struct baseline *baseline,
                   struct strbuf *error);

static inline bool run_repeats(const struct run *run)
{
    return run->request->repeat > 1 || run->request->duration > 0;
}

static inline uint64_t run_seed(const struct run *run)
{
    return run->request->seed + run->round - 1;
}
