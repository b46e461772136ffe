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
struct patience {
    double asleep;
    double computing;
};

void stall_reset(struct stall *stall, const struct process *process);
/* To be called many times a second. */
void stall_update(struct stall *stall, const struct process *process);
bool stall_exceeds(const struct stall *stall, struct patience patience);
/* By the clock. */
double stall_seconds(const struct stall *stall);

/* Loading a driver and compiling take the CPU time that they take, however short the timeout is. */
struct patience patience_for_loading(double timeout);
struct patience patience_for_setup(double timeout);
/* For a test that should take `estimate` seconds on a device that is `slowness` times faster than this one.
 */
struct patience patience_for_slow_device(struct patience usual, double slowness, double estimate);
/* Whether the call in flight makes a context, a program or a kernel. */
bool is_in_setup(const struct process *process);
