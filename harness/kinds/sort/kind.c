/* The kind `sort`: a device-wide sort of generated keys, checked for order, permutation and stability. */
#include "model/kind.h"

#include "base/random.h"
#include "testlib/rules.h"
#include "testlib/sort/layout.h"
#include "testlib/sort/run.h"

static uint64_t sort_tile(struct param keys, const struct device_info *device)
{
    struct sort_params params = sort_params_unsized(keys);
    return sort_layout_of(&params, device, UINT64_MAX).tile;
}

static double guess_seconds(const struct sort_params *params, const struct sort_layout *layout)
{
    static const double nanoseconds_per_key[] = {[SORT_BY_SPANS] = 12,
                                                 [SORT_BY_TILES] = 120,
                                                 [SORT_BY_SPLITS] = 500,
                                                 [SORT_BY_NETWORK] = 300,
                                                 [SORT_BY_MERGING] = 100};
    double words = layout->digit_bits > 0 ? ((double)params->end_bit - params->begin_bit) / 32 : 1;
    double sorting = words > 0 ? nanoseconds_per_key[layout->method] * words : 0;
    return (0.003 + (sorting + 6) * 1e-9 * (double)params->size) * (double)max_u64(params->bench, 1);
}

static struct demand sort_demand(struct param keys, const struct device_info *device)
{
    struct sort_params params = sort_params_of(keys);
    struct sort_layout layout = sort_layout_of(&params, device, UINT64_MAX);
    struct strbuf reason = {0};
    bool fits = sort_fits(&params, &layout, device, &reason);
    strbuf_release(&reason);
    /* One that does not fit the device takes nothing, and so gets to give its own reason. */
    if (!fits)
        return (struct demand){0};
    return (struct demand){
        .device_bytes = sort_device_bytes(&layout),
        .alone = params.bench > 0,
        .program = hash_text(hash_text(0, layout.kernels[0]) + layout.method, layout.options),
        .seconds = guess_seconds(&params, &layout),
    };
}

static void run_sort(struct test *test, struct param keys)
{
    struct sort_params params = sort_params_of(keys);
    sort_run(test, &params);
}

const struct kind sort_kind = {
    .name = "sort",
    .help = "Sorts generated keys on the device, and checks on the host that the output is in order, is a "
            "permutation of the input and, with values, is stable.",
    .keys = sort_keys,
    .rule = &launch_rule,
    .cause_keys = NAMES("algorithm", "shape"),
    .validate = sort_validate,
    .tile = sort_tile,
    .scales = size_or_group_scales,
    .demand = sort_demand,
    .run = run_sort,
};
