#include "kinds/exhaust/params.h"
#include "kinds/exhaust/run.h"
#include "repro/repro.h"

static const struct rule exhaustion_rule = {
    .type = RULE_ROBUSTNESS,
    .text = "When memory runs out, a driver reports an error: it does not crash, hang or lose data."};

static struct demand exhaust_demand(struct param keys, const struct device_info *device)
{
    const struct exhaust_params params = exhaust_params_of(keys, device);
    if (params.size > device->max_alloc || (params.capped && !device->host_memory))
        return (struct demand){0};
    const uint64_t total = capped_product(params.most, params.size);
    const uint64_t work = params.check == CHECK_SCAN || params.check == CHECK_SORT ? 12 * params.elements : 0;
    return (struct demand){
        .device_bytes = capped_sum(total, params.capped ? work : 0),
        /* A GPU's driver may keep the buffer that does not fit in the host's memory. */
        .host_bytes = params.size,
        .alone = !params.capped,
        /* What earlier tests left free in the heap would escape the cap. */
        .fresh = params.capped,
        .program = params.write_path == PATTERN_BY_KERNEL ? pattern_program() : 0,
        .seconds = params.check == CHECK_INTEGRITY && device->host_memory ? (double)total / GIB : 0.3,
    };
}

static void reproduce_exhaust(struct repro *repro, struct param keys)
{
    static const char *const uses[] = {"USE_WRITE", "USE_FILL", "USE_COPY", "USE_MAP", "USE_KERNEL"};
    const struct exhaust_params params = exhaust_params_of(keys, repro->device);
    repro_define_param(repro, "SIZE", param_at(keys, "size"));
    repro_define(repro, "MOST_BYTES", "%" PRIu64 "ULL", capped_product(params.most, params.size));
    repro_define(repro, "FLAGS", "%s", as_text(param_at(keys, "flags")));
    repro_define(repro, "FIRST_USE", "%s", uses[params.first_use]);
    repro_define(repro, "WRITE_PATH", "%s", pattern_path_constants[params.write_path]);
    repro_define(repro, "READ_PATH", "%s", pattern_path_constants[params.read_path]);
    repro_define(repro, "BUFFERS_BEFORE_CAP", "%" PRIu64, params.before_cap);
    repro_define(repro, "JUDGES_REFUSAL", "%d", params.check != CHECK_INTEGRITY);
    repro_define(repro, "REFILLS", "%" PRIu64,
                 params.check == CHECK_CAPACITY ? params.rounds - 1 : params.check > CHECK_REFUSAL);
    pattern_reproduce(repro, params.stream);
    repro_template(repro, "exhaust.c");
}

const struct kind exhaust_kind = {
    .name = "exhaust",
    .help = "Fills a device with patterned buffers until it really refuses, and checks what it does then.",
    .keys = exhaust_keys,
    .rule = &exhaustion_rule,
    .cause_keys = NAMES("limit"),
    .validate = exhaust_validate,
    .demand = exhaust_demand,
    .run = exhaust_run,
    .reproduce = reproduce_exhaust,
};
