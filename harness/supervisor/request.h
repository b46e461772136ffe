/* What the user asked of a run. A limit of 0 means that none was given. */
#pragma once

#include "plan/plan.h"
#include "supervisor/pool/pool.h"

enum {
    DEFAULT_SEED = 1,
    DEFAULT_TIMEOUT = 30,
    DEFAULT_SHRINK_TIME = 20,
    MOST_JOBS = 256
};

struct run_request {
    struct text_list command; /* the program's name and its arguments */
    struct plan_request plan;
    struct text_list after; /* ids, or @FILE for a file of them */
    struct text_list icds;
    struct text_list devices;
    bool all_devices;
    const char *reference;
    uint64_t seed;
    uint64_t jobs;
    uint64_t max_memory;
    double timeout;
    double time_limit;
    double shrink_time; /* for one finding; here 0 means no shrinking */
    uint64_t repeat;
    double duration;
    struct text_list baselines;
    bool update_baseline;
    struct text_list skips;
    struct text_list flakes;
    bool strict;
    bool verbose;
    bool fail_fast;
    bool resume;
    bool in_process;
    const char *wrapper;
    const char *out;
    const char *junit;
};

/* The request's limits, with this machine's defaults for those that it leaves open. */
struct pool_limits request_limits(const struct run_request *request);
struct inventory_request request_inventory(const struct run_request *request, struct signals *signals);
