#include "kinds/alloc/experiments.h"
#include "repro/repro.h"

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
    if (!test_ok(test))
        return;
    if (has_expectation(keys))
        alloc_expect(test, &params, keys);
    else
        alloc_exercise(test, &params);
}

static void define_passes(struct repro *repro, const struct alloc_params *params)
{
    static const char *const writers[] = {
        [WRITTEN_BY_FILL] = "BY_FILL", [WRITTEN_AT_CREATION] = "AT_CREATION"};
    struct strbuf passes = {0};

    for (size_t k = 0; k < params->pass_count; k++) {
        const struct pass *pass = &params->passes[k];
        strbuf_printf(&passes, "%s{%s, %s}", k ? ", " : "",
                      pass->writer == WRITTEN_BY_PATH ? pattern_path_constants[pass->write]
                                                      : writers[pass->writer],
                      pattern_path_constants[pass->read]);
    }
    repro_define(repro, "PASSES", "{%s}", strbuf_text(&passes));
    strbuf_release(&passes);
}

static void define_flags(struct repro *repro, struct param flags)
{
    struct strbuf text = {0};

    alloc_spell_flags(&text, flags);
    repro_define(repro, "FLAGS", "(%s)", strbuf_text(&text));
    strbuf_release(&text);
}

static void reproduce_alloc(struct repro *repro, struct param keys)
{
    struct alloc_params params = alloc_params_of(keys);

    repro_define_param(repro, "SIZE", param_at(keys, "size"));
    define_flags(repro, param_at(keys, "flags"));
    repro_define(repro, "HOST_POINTER", "%d", params.host_pointer != HOST_POINTER_NONE);
    repro_define(repro, "MISALIGNMENT", "%d", params.host_pointer == HOST_POINTER_UNALIGNED);
    if (has_expectation(keys)) {
        reproduce_expectation(repro, keys);
        repro_template(repro, "alloc_expect.c");
        return;
    }
    repro_define_param(repro, "COUNT", param_at(keys, "count"));
    repro_define(repro, "FRAGMENT", "%d", params.fragment);
    repro_define(repro, "PIECE", "%" PRIu64 "ULL", params.piece);
    repro_define(repro, "USES_KERNELS", "%d", alloc_uses_path(&params, PATTERN_BY_KERNEL));
    repro_define(repro, "USES_COPIES", "%d", alloc_needs_staging(&params));
    define_passes(repro, &params);
    pattern_reproduce(repro, params.stream);
    repro_template(repro, "alloc.c");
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
    .reproduce = reproduce_alloc,
};
