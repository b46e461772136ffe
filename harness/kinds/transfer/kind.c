#include "model/kind.h"
#include "base/random.h"
#include "kinds/transfer/experiments.h"
#include "testlib/rounds.h"

#include <string.h>

static const cl_mem_flags flag_bits[] = {CL_MEM_READ_WRITE, CL_MEM_USE_HOST_PTR, CL_MEM_ALLOC_HOST_PTR};

static const struct key transfer_keys[] = {
    {.name = "call",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "mixed",
     .names = transfer_call_names,
     .help =
         "The transfer to make. The `within` forms copy inside one buffer, and `mixed` draws any of them."},
    {.name = "target",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "buffer",
     .names = NAMES("buffer", "sub-buffer", "siblings"),
     .help = "What the calls act on. With `siblings`, a copy goes between two sub-buffers of one parent."},
    {.name = "flags",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "CL_MEM_READ_WRITE",
     .names = NAMES("CL_MEM_READ_WRITE", "CL_MEM_USE_HOST_PTR", "CL_MEM_ALLOC_HOST_PTR"),
     .help = "The flag with which the buffers are created."},
    {.name = "layout",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "random",
     .names = layout_names,
     .help = "The shapes and pitches of `write-rect`, `read-rect` and `copy-rect`: any, boxes in a row-major "
             "array, rows of a column-major one, alternate rows, or pitches of 0."},
    {.name = "pattern_size",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "any",
     .names = NAMES("any", "1", "2", "4", "8", "16", "32", "64", "128"),
     .help = "The bytes in a fill's pattern."},
    {.name = "moves",
     .type = KEY_INTEGER,
     .fallback = "24",
     .min = 1,
     .max = 1000000,
     .help =
         "How many calls to make, each with offsets and sizes of its own. Every other one does not block."},
    BENCH_KEY,
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .required = true,
     .min = SMALLEST_SPACE,
     .max = 1024 * GIB,
     .help = "Of each buffer, in bytes."},
    {0}};

static const struct rule transfer_rule = {
    .type = RULE_REQUIRED,
    .text = "A transfer moves exactly the bytes that its offsets, sizes and pitches name, and no others.",
    .link = "_reading_writing_and_copying_buffer_objects"};

static struct transfer_params transfer_params_of(struct param keys, const struct device_info *device)
{
    int32_t pattern_choice = as_choice(param_at(keys, "pattern_size"));
    struct transfer_params params = {
        .recipe = {.size = as_u64(param_at(keys, "size")),
                   .call = as_choice(param_at(keys, "call")),
                   .layout = as_choice(param_at(keys, "layout")),
                   .pattern_size = (size_t)1 << pattern_choice >> 1,
                   .no_64_bits = device_largest_pattern(device) < LARGEST_PATTERN,
                   .before_1_2 = device->version < 120},
        .target = as_choice(param_at(keys, "target")),
        .flags = flag_bits[as_choice(param_at(keys, "flags"))],
        .rounds = as_u64(param_at(keys, "moves"))};
    uint64_t identity[] = {params.recipe.size,         params.recipe.call, params.recipe.layout,
                           params.recipe.pattern_size, params.target,      params.flags};

    params.recipe.stream = hash_bytes(keys.symbols->stream, identity, sizeof identity);
    return params;
}

static bool transfer_validate(struct param keys, struct param *where, struct strbuf *error)
{
    bool plain_copy = as_choice(param_at(keys, "call")) == CALL_COPY &&
                      as_choice(param_at(keys, "target")) == TARGET_BUFFER &&
                      as_choice(param_at(keys, "flags")) == 0;

    if (plain_copy || !param_present(param_at(keys, "bench")))
        return true;
    *where = param_at(keys, "bench");
    strbuf_add(error, "`bench` times the copy of a whole plain buffer, so it needs `call: copy` and no other "
                      "`target` or `flags`");
    return false;
}

static bool transfer_scales(struct param keys, const char *key)
{
    return strcmp(key, "size") == 0 && !param_present(param_at(keys, "bench"));
}

static struct demand transfer_demand(struct param keys, const struct device_info *device)
{
    struct transfer_params params = transfer_params_of(keys, device);
    uint64_t size = params.recipe.size;
    uint64_t bench = as_u64(param_at(keys, "bench"));

    return (struct demand){.device_bytes = 2 * size,
                           .host_bytes = bench ? 0 : 8 * size,
                           .alone = bench > 0,
                           .seconds = (double)(bench ? bench : params.rounds) * (2e-4 + (double)size / GIB)};
}

static void run_transfer(struct test *test, struct param keys)
{
    struct transfer_params params = transfer_params_of(keys, test_device(test));
    uint64_t bench = as_u64(param_at(keys, "bench"));

    if (params.recipe.before_1_2 && call_needs_1_2(params.recipe.call))
        test_skip(test, "this call needs OpenCL 1.2");
    else if (bench > 0)
        transfer_bench(test, &params, bench);
    else
        transfer_against_model(test, &params);
}

const struct kind transfer_kind = {
    .name = "transfer",
    .help = "Makes seeded random legal transfers on buffers or sub-buffers. After each one it compares every "
            "byte on both sides, untouched neighbours included, with a model on the host.",
    .keys = transfer_keys,
    .rule = &transfer_rule,
    .cause_keys = NAMES("call"),
    .validate = transfer_validate,
    .scales = transfer_scales,
    .demand = transfer_demand,
    .run = run_transfer,
};
