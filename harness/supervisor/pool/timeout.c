#include "supervisor/pool/timeout.h"

#include "model/judge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEEPS_HANGING = 4, /* two tests, each with its rerun */
    MOST_HANG_SECONDS = 600,
    /* What the short timeout adds for computing. A driver can compile inside a launch, and that must not be
     * called a hang. Where the test is known to hang, less will do. */
    COMPILE_SECONDS = 10,
    EXPECTED_HANG_COMPILE_SECONDS = 4
};

bool is_setup_call(const char *call)
{
    static const char *const prefixes[] = {"clBuildProgram",  "clCompileProgram", "clLinkProgram",
                                           "clCreateProgram", "clCreateKernel",   "clCreateContext"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(call, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

enum timeout_state timeout_check(const struct timing *timing, const struct pool_limits *limits,
                                 const struct pool_job *job, const char *call, const struct stall *stall)
{
    const bool in_setup = is_setup_call(call);
    const double estimate = job->demand.seconds;
    const double timeout = job->timeout > 0 ? job->timeout : limits->timeout;
    struct stall_limit limit = {timeout, timeout};
    if (in_setup)
        limit = stall_limit_for_setup(fmax(timeout, limits->timeout));

    const bool is_default = job->timeout == 0 && !limits->timeout_is_fixed;
    if (is_default &&
        (job->expects_hang || text_table_get_number(&timing->hangs_by_call, call) >= KEEPS_HANGING)) {
        limit.asleep = fmin(timeout, 1 + 5 * timing->longest_stall + 10 * estimate);
        const double compile = job->expects_hang ? EXPECTED_HANG_COMPILE_SECONDS : COMPILE_SECONDS;
        limit.computing = in_setup ? limit.computing : fmin(timeout, limit.asleep + compile);
    }
    if (is_default && job->longest_sleep > 0)
        limit.asleep = fmin(limit.asleep, job->longest_sleep);

    /* The first term is for a test whose estimate is far too low, as that of a user's kernel can be. */
    const bool stretches = !in_setup && (job->timeout > 0 || !limits->timeout_is_fixed);
    if (stretches)
        limit.computing =
            limit.computing * fmin(10, fmax(1, timing->slowness / 10)) + 4 * timing->slowness * estimate;

    if (!stall_exceeds(stall, limit))
        return TIMEOUT_NOT_REACHED;
    return stretches && timing->slowness == 0 && stall->computing >= stall->asleep ? TIMEOUT_NEEDS_SPEED
                                                                                   : TIMEOUT_REACHED;
}

static char *case_name(const struct pool_job *job)
{
    struct strbuf name = {0};
    strbuf_printf(&name, "%s/%s", job->spec->suite, job->spec->name);
    return strbuf_take(&name);
}

void timing_learn(struct timing *timing, const struct pool_job *job, const struct result *result,
                  double longest_stall)
{
    if (result->verdict == VERDICT_PASS)
        timing->longest_stall = fmax(timing->longest_stall, longest_stall);
    if (result->verdict != VERDICT_TIMEOUT || job->expects_hang)
        return;
    timing->hang_seconds += result->seconds;
    char *name = case_name(job);
    ++*text_table_number(&timing->hangs_by_case, name);
    free(name);
    /* A case with its own timeout may be a probe for one particular hang, which says little of others. */
    if (job->timeout == 0)
        ++*text_table_number(&timing->hangs_by_call, result->call);
}

struct result *timing_rule_out(const struct timing *timing, const struct pool_job *job)
{
    if (timing->hang_seconds < MOST_HANG_SECONDS)
        return NULL;
    char *name = case_name(job);
    const bool keeps_hanging = text_table_get_number(&timing->hangs_by_case, name) >= KEEPS_HANGING;
    free(name);
    if (!keeps_hanging)
        return NULL;
    return result_observed(SYMPTOM_UNSUPPORTED,
                           "not run: hangs have cost this device over %s, and this case keeps hanging",
                           show_seconds(MOST_HANG_SECONDS).text);
}

void timing_release(struct timing *timing)
{
    text_table_release(&timing->hangs_by_call);
    text_table_release(&timing->hangs_by_case);
}
