#include "supervisor/pool/job.h"

#include "model/judge.h"
#include "testlib/common_keys.h"

#include <string.h>

uint64_t worker_overhead(uint64_t budget)
{
    return min_u64(256 * MIB, budget / 2);
}

uint64_t usable_memory(uint64_t budget)
{
    return budget - worker_overhead(budget);
}

static struct result *skip_for_budget(const struct pool_job *job, uint64_t budget)
{
    return result_observed(
        SYMPTOM_UNSUPPORTED, "needs %s of host memory, and the budget of %s (--max-memory) leaves a test %s",
        show_bytes(job->memory).text, show_bytes(budget).text, show_bytes(usable_memory(budget)).text);
}

struct result *job_prepare(struct pool_job *job, const struct spec *spec, const struct device *device,
                           uint64_t seed, uint64_t budget)
{
    *job = (struct pool_job){.device = device, .spec = spec, .seed = seed, .rule.type = RULE_ROBUSTNESS};
    struct symbols symbols;
    struct param keys;
    struct strbuf reason = {0};
    struct result *obstacle = NULL;
    if (!spec_bind(spec, &device->info, seed, &symbols, &keys, &reason)) {
        obstacle = result_observed(SYMPTOM_MISTAKE, "%.*s", (int)strcspn(strbuf_text(&reason), "\n"),
                                   strbuf_text(&reason));
    } else if (!device->info.available) {
        obstacle = result_observed(SYMPTOM_UNSUPPORTED, "the device is not available, or has no compiler");
    } else if (device->info.other_byte_order) {
        obstacle = result_observed(SYMPTOM_UNSUPPORTED, "the device's byte order is not the host's");
    } else if (!needs_are_met(keys, &device->info, &reason)) {
        obstacle = result_observed(SYMPTOM_UNSUPPORTED, "%s", strbuf_text(&reason));
    } else {
        job->demand = spec->kind->demand(keys, &device->info);
        job->memory =
            capped_sum(job->demand.host_bytes, device->info.host_memory ? job->demand.device_bytes : 0);
        job->most_memory =
            job->demand.alone ? usable_memory(budget) : capped_sum(job->memory, job->demand.refused_bytes);
        /* Side by side, our own workers would fill the device, and it would be blamed for refusing them. */
        job->demand.alone |=
            !device->info.host_memory && job->demand.device_bytes > device->info.global_mem / 16;
        const struct param fail_allocation = param_at(keys, "fail_allocation");
        job->fails_allocations = param_present(fail_allocation);
        job->only_allocation = as_u64(param_at(fail_allocation, "nth"));
        /* What earlier tests left in the driver's pools would change its allocations. */
        job->demand.fresh |= job->fails_allocations;
        job->timeout = as_seconds(param_at(keys, "timeout"));
        job->rule = stated_rule(keys, &(struct rule){.type = RULE_ROBUSTNESS});
        if (job->memory > usable_memory(budget))
            obstacle = skip_for_budget(job, budget);
    }
    strbuf_release(&reason);
    return obstacle;
}

bool job_bind(const struct pool_job *job, struct symbols *symbols, struct param *keys)
{
    struct strbuf ignored = {0};
    const bool bound = spec_bind(job->spec, &job->device->info, job->seed, symbols, keys, &ignored);
    strbuf_release(&ignored);
    return bound;
}

bool job_number(const struct pool_job *job, const char *key, uint64_t *number)
{
    const struct key *declared = job->spec->kind->keys;
    while (declared->name && strcmp(declared->name, key) != 0)
        declared++;
    if (!declared->name || declared->type != KEY_INTEGER)
        return false;
    struct symbols symbols;
    struct param keys;
    if (!job_bind(job, &symbols, &keys) || !as_expr(param_at(keys, key)))
        return false;
    *number = as_u64(param_at(keys, key));
    return true;
}

bool job_excludes(const struct pool_job *job, const struct device *other_device)
{
    /* A device that uses host memory is exhausted with the whole budget, which leaves none for another. */
    return job->demand.alone && (job->device == other_device || job->device->info.host_memory);
}
