#include "device/recorder.h"
#include "kinds/alloc/experiments.h"

#include <string.h>

enum {
    BOOKKEEPING_PER_BUFFER = 2048
};

static const struct rule contents_rule = {
    .type = RULE_REQUIRED,
    .text = "Every byte of a buffer keeps what was last written to it, for the host and for kernels alike.",
    .link = "clCreateBuffer"};

static bool alloc_scales(struct param keys, const char *key)
{
    return strcmp(key, "size") == 0 && !has_expectation(keys);
}

static struct demand alloc_demand(struct param keys, const struct device_info *device)
{
    struct alloc_params params = alloc_params_of(keys);
    uint64_t total = capped_product(params.size, params.count);
    bool skipped = params.size > device->max_alloc || (params.count > 1 && total > device->global_mem);

    if (has_expectation(keys))
        return (struct demand){.refused_bytes = total};
    if (skipped)
        return (struct demand){0};

    struct demand demand = {
        .device_bytes = total + (alloc_needs_staging(&params) ? params.piece : 0),
        .host_bytes = params.piece + params.count * BOOKKEEPING_PER_BUFFER,
        /* Workers share a discrete device's memory, so a neighbour could cause the refusal. */
        .alone = params.bench > 0 || total > device->global_mem / 2,
        .program = alloc_uses_path(&params, PATTERN_BY_KERNEL) ? pattern_program() : 0,
        .seconds = ((double)total / GIB * 0.5 + (double)params.count * 3e-4) * (double)params.pass_count};

    if (params.flags & CL_MEM_COPY_HOST_PTR || (params.flags & HOST_MEMORY_FLAGS && params.fragment))
        demand.host_bytes += params.fragment ? total : params.size;
    if (params.flags & HOST_MEMORY_FLAGS && !device->host_memory)
        demand.host_bytes += total;
    return demand;
}

static void run_alloc(struct test *test, struct param keys)
{
    struct alloc_params params = alloc_params_of(keys);

    memory_flags_require(test, params.flags);
    recorder_number(test, param_at(keys, "size"));
    if (params.host_pointer != HOST_POINTER_NONE && !has_expectation(keys))
        recorder_fix_numbers(test);
    if (!test_ok(test))
        return;
    if (has_expectation(keys))
        alloc_expect(test, &params, keys);
    else
        alloc_exercise(test, &params);
}

const struct kind alloc_kind = {
    .name = "alloc",
    .help = "Creates buffers, and checks every byte of them with data that tells where it was written. Where "
            "a size is refused, it searches for the largest that can be had.",
    .keys = alloc_keys,
    .rule = &contents_rule,
    .validate = alloc_validate,
    .scales = alloc_scales,
    .demand = alloc_demand,
    .run = run_alloc,
};
