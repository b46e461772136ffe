#include "supervisor/process/stall.h"

#include "base/clock.h"

#include <math.h>

static const double sample_interval = 0.1;
/* A longer gap means that the supervisor itself was stopped, or that the machine slept. */
static const double longest_interval = 0.5;
/* What a second counts for when it is spent waiting for a core or a disk. Not 0: a hang can look like that.
 */
static const double least_weight = 0.1;

void stall_reset(struct stall *stall, const struct process *process)
{
    const double now = clock_now();
    *stall = (struct stall){.progress = process->shared->trace.progress, .since = now, .sampled = now};
}

void stall_update(struct stall *stall, const struct process *process)
{
    if (process->shared->trace.progress != stall->progress) {
        stall_reset(stall, process);
        return;
    }
    const double now = clock_now();
    const double interval = now - stall->sampled;
    if (interval < sample_interval)
        return;
    const double cpu_seconds = process_cpu_seconds(process);
    /* The first sample has nothing to compare with. */
    const double share = stall->cpu_seconds > 0 ? (cpu_seconds - stall->cpu_seconds) / interval : 0;
    const double counted = fmin(interval, longest_interval);
    if (share > 2 * least_weight || process_is_runnable(process))
        stall->computing += counted * fmin(1, fmax(share, least_weight));
    else
        stall->asleep += counted;
    stall->sampled = now;
    stall->cpu_seconds = cpu_seconds;
}

bool stall_exceeds(const struct stall *stall, struct stall_limit limit)
{
    return stall->asleep / limit.asleep + stall->computing / limit.computing >= 1;
}

double stall_seconds(const struct stall *stall)
{
    return stall->sampled - stall->since;
}

struct stall_limit stall_limit_for_setup(double timeout)
{
    return (struct stall_limit){.asleep = timeout, .computing = fmax(4 * timeout, 20)};
}

struct trace_call call_in_flight(const struct process *process)
{
    struct trace_call newest;
    if (!trace_read(&process->shared->trace, 0, &newest, 1) || newest.returned)
        return (struct trace_call){0};
    return newest;
}
