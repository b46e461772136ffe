/* How long a child has gone without progress, counted so that neither a loaded machine nor a slow device
 * looks like a hang. Time in which all of its threads sleep is kept apart from time in which it computes, and
 * time spent waiting for a core counts for little. */
#pragma once

#include "supervisor/process/process.h"

struct stall {
    uint64_t progress; /* of the trace, when it last moved */
    double since;
    double sampled;
    double cpu_seconds;
    double asleep;
    double computing;
};

/* The seconds of each sort that make a hang. */
struct stall_limit {
    double asleep;
    double computing;
};

void stall_reset(struct stall *stall, const struct process *process);
/* To be called many times a second. */
void stall_update(struct stall *stall, const struct process *process);
bool stall_exceeds(const struct stall *stall, struct stall_limit limit);
/* By the clock. */
double stall_seconds(const struct stall *stall);

/* For loading a driver and for compiling, which take the CPU time that they take, however short the timeout
 * is. */
struct stall_limit stall_limit_for_setup(double timeout);
/* The call that the process is in. Its name is "" where there is none. */
struct trace_call call_in_flight(const struct process *process);
