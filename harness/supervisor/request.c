#include "supervisor/request.h"

#include "supervisor/host.h"

#include <math.h>

enum {
    /* A CPU device starts a thread for each core in every worker, and a GPU runs few contexts at a time. */
    MOST_DEFAULT_JOBS = 8
};

static double timeout_of(const struct run_request *request)
{
    return request->timeout > 0 ? request->timeout : DEFAULT_TIMEOUT;
}

struct pool_limits request_limits(const struct run_request *request)
{
    const uint64_t memory = request->max_memory ? request->max_memory : host_available_memory("") / 2;
    const uint64_t usual_jobs = min_u64(min_u64(host_cores(""), MOST_DEFAULT_JOBS), memory / (512 * MIB));
    /* More workers than the budget holds would only push each other out. */
    const uint64_t jobs = min_u64(request->jobs ? request->jobs : usual_jobs, memory / (256 * MIB));
    return (struct pool_limits){.slots = max_u64(jobs, 1),
                                .memory = memory,
                                .timeout = timeout_of(request),
                                .timeout_is_fixed = request->timeout > 0};
}

struct inventory_request request_inventory(const struct run_request *request, struct signals *signals)
{
    /* A driver that hangs while loading must leave the others most of a time limit. */
    const double share = request->time_limit > 0 ? fmax(request->time_limit / 4, 2) : INFINITY;
    return (struct inventory_request){.icds = request->icds,
                                      .timeout = fmin(timeout_of(request), share),
                                      .wrapper = request->wrapper,
                                      .signals = signals};
}
