#include "supervisor/pool/task.h"

#include "model/result.h"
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

static json_t *skip_for_budget(const struct task *task, uint64_t budget)
{
    return result_observed(
        SYMPTOM_UNSUPPORTED, "needs %s of host memory, and the budget of %s (--max-memory) leaves a test %s",
        show_bytes(task->memory).text, show_bytes(budget).text, show_bytes(usable_memory(budget)).text);
}

json_t *task_prepare(struct task *task, const struct spec *spec, const struct device *device, uint64_t seed,
                     uint64_t budget)
{
    *task = (struct task){.device = device, .spec = spec, .seed = seed, .rule.type = RULE_ROBUSTNESS};
    struct symbols symbols;
    struct param keys;
    struct strbuf reason = {0};
    json_t *verdict = NULL;
    if (!spec_bind(spec, &device->info, seed, &symbols, &keys, &reason)) {
        verdict = result_observed(SYMPTOM_MISTAKE, "%.*s", (int)strcspn(strbuf_text(&reason), "\n"),
                                  strbuf_text(&reason));
    } else if (!device->info.available) {
        verdict = result_observed(SYMPTOM_UNSUPPORTED, "the device is not available, or has no compiler");
    } else if (device->info.other_byte_order) {
        verdict = result_observed(SYMPTOM_UNSUPPORTED, "the device's byte order is not the host's");
    } else if (!needs_are_met(keys, &device->info, &reason)) {
        verdict = result_observed(SYMPTOM_UNSUPPORTED, "%s", strbuf_text(&reason));
    } else {
        task->demand = spec->kind->demand(keys, &device->info);
        task->memory =
            capped_sum(task->demand.host_bytes, device->info.host_memory ? task->demand.device_bytes : 0);
        task->most_memory =
            task->demand.alone ? usable_memory(budget) : capped_sum(task->memory, task->demand.refused_bytes);
        /* Side by side, our own workers would fill the device, and it would be blamed for refusing them. */
        task->demand.alone |=
            !device->info.host_memory && task->demand.device_bytes > device->info.global_mem / 16;
        task->timeout = as_seconds(param_at(keys, "timeout"));
        task->rule = stated_rule(keys, &(struct rule){.type = RULE_ROBUSTNESS});
        if (task->memory > usable_memory(budget))
            verdict = skip_for_budget(task, budget);
    }
    strbuf_release(&reason);
    return verdict;
}

bool task_bind(const struct task *task, struct symbols *symbols, struct param *keys)
{
    struct strbuf ignored = {0};
    const bool bound = spec_bind(task->spec, &task->device->info, task->seed, symbols, keys, &ignored);
    strbuf_release(&ignored);
    return bound;
}

bool task_number(const struct task *task, const char *key, uint64_t *number)
{
    const struct key *declared = task->spec->kind->keys;
    while (declared->name && strcmp(declared->name, key) != 0)
        declared++;
    if (!declared->name || declared->type != KEY_INTEGER)
        return false;
    struct symbols symbols;
    struct param keys;
    if (!task_bind(task, &symbols, &keys) || !as_expr(param_at(keys, key)))
        return false;
    *number = as_u64(param_at(keys, key));
    return true;
}

bool task_excludes(const struct task *task, const struct device *other_device)
{
    /* A device that uses host memory is exhausted with the whole budget, which leaves none for another. */
    return task->demand.alone && (task->device == other_device || task->device->info.host_memory);
}
