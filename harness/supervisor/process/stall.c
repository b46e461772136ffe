#include "supervisor/process/stall.h"

#include "base/clock.h"

#include <math.h>
#include <string.h>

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

bool stall_exceeds(const struct stall *stall, struct patience patience)
{
    return stall->asleep / patience.asleep + stall->computing / patience.computing >= 1;
}

double stall_seconds(const struct stall *stall)
{
    return stall->sampled - stall->since;
}

struct patience patience_for_loading(double timeout)
{
    return (struct patience){.asleep = timeout, .computing = fmax(timeout, 10)};
}

struct patience patience_for_setup(double timeout)
{
    return (struct patience){.asleep = timeout, .computing = fmax(4 * timeout, 20)};
}

struct patience patience_for_slow_device(struct patience usual, double slowness, double estimate)
{
    /* The first term is for a test whose estimate is far too low, as that of a user's kernel can be. */
    const double computing = usual.computing * fmin(10, fmax(1, slowness / 10)) + 4 * slowness * estimate;
    return (struct patience){.asleep = usual.asleep, .computing = computing};
}

bool is_in_setup(const struct process *process)
{
    static const char *const calls[] = {"clBuildProgram",  "clCompileProgram", "clLinkProgram",
                                        "clCreateProgram", "clCreateKernel",   "clCreateContext"};
    struct trace_call newest;
    if (!trace_read(&process->shared->trace, 0, &newest, 1) || newest.returned)
        return false;
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (strncmp(newest.name, calls[i], strlen(calls[i])) == 0)
            return true;
    return false;
}
