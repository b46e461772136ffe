#include "base/embedded.h"
#include "kinds/exhaust/address_cap.h"
#include "kinds/exhaust/params.h"
#include "kinds/exhaust/run.h"
#include "repro/repro.h"
#include "testlib/memory_flags.h"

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

#define TEMPLATES "harness/kinds/exhaust/templates/"

static void reproduce_exhaust(struct repro *repro, struct param keys)
{
    static const char *const paths[] = {[PATTERN_BY_TRANSFER] = "BY_TRANSFER",
                                        [PATTERN_BY_KERNEL] = "BY_KERNEL",
                                        [PATTERN_BY_COPY] = "BY_COPY"};
    const struct exhaust_params params = exhaust_params_of(keys, repro->device);
    const bool sorts = params.check == CHECK_SORT;
    const bool has_work = sorts || params.check == CHECK_SCAN;
    struct arena arena = {0};
    repro_define_param(repro, "SIZE", param_at(keys, "size"));
    repro_define(repro, "MOST",
                 "%" PRIu64 " /* buffers, after which a driver counts as one that never refuses */",
                 params.most);
    repro_define(repro, "FLAGS", "%s", as_text(param_at(keys, "flags")));
    repro_define(repro, "BEFORE_CAP", "%" PRIu64, params.before_cap);
    repro_define(repro, "JUDGES_REFUSAL", "%d", params.check != CHECK_INTEGRITY);
    if (params.capped)
        repro_define(repro, "SLACK", "%" PRIu64, cap_slack(params.size));
    if (has_work) {
        repro_define_param(repro, "ELEMENTS", param_at(keys, "elements"));
    } else {
        repro_define(repro, "REFILLS", "%" PRIu64,
                     params.check == CHECK_CAPACITY ? params.rounds - 1 : params.check == CHECK_RECOVERY);
    }
    repro_string(
        repro, "source",
        arena_printf(&arena, "%s%s", embedded_text(TEMPLATES "number.cl"),
                     has_work ? embedded_text(sorts ? TEMPLATES "sort.cl" : TEMPLATES "scan.cl") : ""));
    const char *choices =
        arena_printf(&arena, "FIRST_%s %s %s %s %s", as_text(param_at(keys, "first_use")),
                     paths[params.write_path], params.capped ? "CAPPED" : "", sorts ? "SORT" : "",
                     params.flags & HOST_POINTER_FLAGS ? "HOST_POINTER" : "");
    repro_template(repro, TEMPLATES "fill.c", choices);
    repro_template(repro, has_work ? TEMPLATES "work.c" : TEMPLATES "refill.c", choices);
    arena_release(&arena);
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
