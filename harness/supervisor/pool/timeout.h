/* When a worker has hung, and what hangs may cost a run (docs/running.md, "Hangs"). All of that policy is
 * here, and none of it reads a clock or a process. */
#pragma once

#include "base/text_table.h"
#include "supervisor/pool/pool.h"
#include "supervisor/process/stall.h"

/* What the run has seen of one device. Zeroed, that is nothing. */
struct timing {
    double slowness;      /* how many times slower than two CPU cores it is; 0 until measured */
    double longest_stall; /* outside builds, in a test that then passed */
    double hang_seconds;
    struct text_table hangs_by_call;
    struct text_table hangs_by_case;
};

enum timeout_state {
    TIMEOUT_NOT_REACHED,
    TIMEOUT_NEEDS_SPEED, /* it has computed for its whole timeout: measure the device, and ask again */
    TIMEOUT_REACHED
};

/* For a running job. `call` is the OpenCL call in flight, or "". */
enum timeout_state timeout_check(const struct timing *timing, const struct pool_limits *limits,
                                 const struct pool_job *job, const char *call, const struct stall *stall);
/* Whether the call makes a context, a program or a kernel. */
bool is_setup_call(const char *call);

/* To be told of the result of every job. */
void timing_learn(struct timing *timing, const struct pool_job *job, const struct result *result,
                  double longest_stall);
/* A `skip` where hangs have cost the device too much time and the job's case keeps hanging, or else NULL. */
struct result *timing_rule_out(const struct timing *timing, const struct pool_job *job);
void timing_release(struct timing *timing);
