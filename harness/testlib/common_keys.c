/* The keys that a case of any kind may have. */
#include "testlib/common_keys.h"
#include "device/calls.h"
#include "device/execution.h"
#include "device/recorder.h"
#include "model/kind.h"
#include "model/value.h"

#include <string.h>

static const struct key retried_error = {
    .name = "error",
    .type = KEY_CHOICE,
    .names = NAMES("CL_MEM_OBJECT_ALLOCATION_FAILURE", "CL_OUT_OF_RESOURCES", "CL_OUT_OF_HOST_MEMORY"),
};

static const struct key remedy = {.name = "remedy", .type = KEY_CHOICE, .names = remedy_names};

static const struct key retry_keys[] = {
    {"attempts", KEY_INTEGER, "How often a refused call is tried in all. 1 turns retries off.", "7", .min = 1,
     .max = 1000},
    {"errors", KEY_LIST, "The errors that are retried.",
     "[CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY]",
     .item = &retried_error},
    {"backoff", KEY_DURATION,
     "The pause before the first retry. It doubles with each further one, up to 64 times.",
     .fallback = "2ms"},
    {"remedies", KEY_LIST,
     "What to do before each retry, in turn; the last is repeated, and one that cannot help is passed over. "
     "`drain` and "
     "`release` repeat the call, and the others start the test again. A failed event always starts it again "
     "on a new context.",
     "[drain, release, smaller-group, smaller-size, new-queue, new-context]", .item = &remedy},
    {0},
};

static const struct key inject_keys[] = {
    {"call", KEY_CHOICE, "The call that fails. It never reaches the driver.", "any", .axis = true,
     .names = call_names},
    {"error", KEY_ERROR, "What it returns.", "CL_OUT_OF_RESOURCES", .axis = true},
    {"at", KEY_CHOICE, "With `event`, the command runs and its event is taken to have failed.", "call",
     .axis = true, .names = NAMES("call", "event")},
    {"after", KEY_INTEGER, "How many such calls go through first.", "0", .axis = true},
    {"times", KEY_INTEGER, "How many then fail.", "1", .axis = true, .min = 1},
    {"sweep", KEY_CHOICE,
     "Runs the test once for every such call, failing that one alone or all from it on. It passes where "
     "`once` always ends "
     "in right data, `for-good` always in a clean failure, and no object is left.",
     .axis = true, .names = NAMES("once", "for-good")},
    {0},
};

static const struct key fail_allocation_keys[] = {
    {"call", KEY_CHOICE, "The call in which they fail, wherever the test makes it.", "any", .axis = true,
     .names = call_names},
    {"most", KEY_INTEGER, "How many are tried at most. Where there are more, they are sampled by call site.",
     "64", .min = 1, .max = MOST_FAILED_ALLOCATIONS},
    {"nth", KEY_INTEGER, "Only this one, from 1.", .axis = true, .min = 1},
    {0},
};

static const struct key rule_keys[] = {
    {"type", KEY_CHOICE,
     "`required` by the specification, a matter of `robustness`, or the `case`'s own expectation. If absent, "
     "`required` with a `link` and `case` without.",
     .names = NAMES("required", "robustness", "case")},
    {"text", KEY_TEXT, "The rule in a sentence.", .required = true},
    {"link", KEY_TEXT, "An anchor in the API specification, such as `clCreateBuffer`, or a whole URL.",
     .fallback = NULL},
    {"since", KEY_VERSION, "The first version that requires it. On an older device a wrong code is a `warn`.",
     .fallback = NULL},
    {"until", KEY_VERSION, "The last version that requires it.", .fallback = NULL},
    {0},
};

enum feature {
    DOUBLE,
    INT64,
    IMAGES,
    OUT_OF_ORDER,
    GPU,
    HOST_MEMORY,
    SEVERAL_DEVICES,
    FULL_PROFILE
};

static const char *const feature_names[] = {"double",          "int64",        "images",
                                            "out-of-order",    "gpu",          "host-memory",
                                            "several-devices", "full-profile", NULL};
static const struct key feature = {.name = "feature", .type = KEY_CHOICE, .names = feature_names};
static const struct key extension = {.name = "extension", .type = KEY_TEXT};

#define LEAST(symbol)                                                                                        \
    {                                                                                                        \
        symbol, KEY_INTEGER, "The least value of `" symbol "`.", .fallback = NULL                            \
    }

static const struct key limit_keys[] = {
    LEAST("max_alloc"),     LEAST("global_mem"), LEAST("local_mem"),     LEAST("constant_mem"),
    LEAST("max_parameter"), LEAST("align"),      LEAST("max_wg"),        LEAST("max_wg_x"),
    LEAST("max_wg_y"),      LEAST("max_wg_z"),   LEAST("compute_units"), {0},
};

static const struct key needs_keys[] = {
    {"version", KEY_VERSION, "This OpenCL version or a later one.", .fallback = NULL},
    {"before", KEY_VERSION, "A version older than this.", .fallback = NULL},
    {"extensions", KEY_LIST, "Extensions, or OpenCL C feature macros.", .item = &extension},
    {"features", KEY_LIST, "What the device must have or be.", .item = &feature},
    {"limits", KEY_TABLE, "Limits that the device must reach.", .keys = limit_keys},
    {0},
};

const struct key common_keys[] = {
    {"timeout", KEY_DURATION, "How long the test may go with no OpenCL call completing.", .fallback = NULL},
    {"needs", KEY_TABLE, "What a device must offer. Without it the test is skipped.", .keys = needs_keys},
    {"rule", KEY_TABLE, "What a wrong result breaks.", .keys = rule_keys},
    {"retry", KEY_TABLE, "What to do when the driver runs out of resources.", "{}", .keys = retry_keys},
    {"inject", KEY_TABLE, "An error of the harness's own making, to exercise the retries.",
     .keys = inject_keys},
    {"fail_allocation", KEY_TABLE,
     "Runs the test once for each `malloc` or `mmap` that the driver makes in a call, with that one failing.",
     .keys = fail_allocation_keys},
    {"build_route", KEY_CHOICE,
     "How the test's programs are built: from `source`, as they are without this key; from the `binary` of "
     "such a "
     "build; compiled and then `linked`; or linked by way of a `library`.",
     .axis = true, .names = route_names},
    {"guard_pages", KEY_CHOICE, "Puts this end of each host array against a page that cannot be touched.",
     .axis = true, .names = NAMES("start", "end")},
    {0},
};

bool validate_common_keys(struct param keys, struct param *where, struct strbuf *error)
{
    const struct param inject = param_at(keys, "inject");
    if (!param_present(inject))
        return true;
    if (param_present(param_at(keys, "fail_allocation"))) {
        *where = inject;
        strbuf_add(error, "a test can have `inject` or `fail_allocation`, not both");
        return false;
    }
    const char *call = as_text(param_at(inject, "call"));
    const bool has_event = strcmp(call, "any") == 0 || strncmp(call, "clEnqueue", strlen("clEnqueue")) == 0;
    if (as_error(param_at(inject, "error")) == CL_SUCCESS) {
        *where = param_at(inject, "error");
        strbuf_add(error, "CL_SUCCESS is no error, and cannot be injected");
        return false;
    }
    if (!has_event && strcmp(as_text(param_at(inject, "at")), "event") == 0) {
        *where = param_at(inject, "at");
        strbuf_printf(error, "%s enqueues no command, so it has no event that could fail", call);
        return false;
    }
    return true;
}

enum guard guard_of(const struct spec *spec)
{
    const struct param guard = param_at((struct param){.value = spec->keys}, "guard_pages");
    return param_present(guard) ? (enum guard)(GUARD_START + as_choice(guard)) : GUARD_NONE;
}

const char *failing_call_of(const struct spec *spec)
{
    return as_text(param_at(param_at((struct param){.value = spec->keys}, "fail_allocation"), "call"));
}

static bool has_feature(const struct device_info *device, enum feature wanted)
{
    const bool has[] = {
        [DOUBLE] = device->doubles,
        [INT64] = device->int64,
        [IMAGES] = device->images,
        [OUT_OF_ORDER] = device->out_of_order_queues,
        [GPU] = strcmp(device->type, "gpu") == 0,
        [HOST_MEMORY] = device->host_memory,
        [SEVERAL_DEVICES] = device->platform_devices > 1,
        [FULL_PROFILE] = !device->embedded,
    };
    return has[wanted];
}

static void note_small_limits(struct param limits, const struct device_info *device, struct strbuf *lacks)
{
    struct symbols symbols = {0};
    device_symbols(device, &symbols);
    for (const struct key *key = limit_keys; key->name; key++) {
        const uint64_t least = as_u64(param_at(limits, key->name));
        for (size_t symbol = 0; symbol < SYMBOL_COUNT; symbol++)
            if (strcmp(symbol_names[symbol], key->name) == 0 && symbols.values[symbol] < least)
                strbuf_printf(lacks, ", %s of at least %" PRIu64, key->name, least);
    }
}

bool needs_are_met(struct param keys, const struct device_info *device, struct strbuf *reason)
{
    const struct param needs = param_at(keys, "needs");
    if (!param_present(needs))
        return true;
    const struct param version = param_at(needs, "version");
    const struct param before = param_at(needs, "before");
    const struct param extensions = param_at(needs, "extensions");
    const struct param features = param_at(needs, "features");

    struct strbuf lacks = {0};
    if (device->version < as_version(version))
        strbuf_printf(&lacks, ", OpenCL %s", as_text(version));
    if (param_present(before) && device->version >= as_version(before))
        strbuf_printf(&lacks, ", OpenCL before %s", as_text(before));
    for (size_t i = 0; i < param_count(extensions); i++)
        if (!device_has(device, as_text(param_item(extensions, i))))
            strbuf_printf(&lacks, ", %s", as_text(param_item(extensions, i)));
    for (size_t i = 0; i < param_count(features); i++)
        if (!has_feature(device, (enum feature)as_choice(param_item(features, i))))
            strbuf_printf(&lacks, ", %s", as_text(param_item(features, i)));
    note_small_limits(param_at(needs, "limits"), device, &lacks);

    const bool met = lacks.length == 0;
    if (!met)
        strbuf_printf(reason, "needs%s", strbuf_text(&lacks) + 1);
    strbuf_release(&lacks);
    return met;
}

static void record_needs(struct test *test, struct param needs)
{
    static const char *const conditions[] = {
        [DOUBLE] = "has_extension(\"cl_khr_fp64\")",
        [IMAGES] = "device_number(CL_DEVICE_IMAGE_SUPPORT)",
        [OUT_OF_ORDER] = "device_number(CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
        [FULL_PROFILE] = "strstr(device_text(CL_DEVICE_PROFILE), \"FULL\")",
    };
    struct arena *arena = test_arena(test);
    const struct param features = param_at(needs, "features");
    const struct param extensions = param_at(needs, "extensions");
    if (param_present(param_at(needs, "version")))
        recorder_need(test,
                      arena_printf(arena, "version() >= %" PRIu32, as_version(param_at(needs, "version"))));
    if (param_present(param_at(needs, "before")))
        recorder_need(test,
                      arena_printf(arena, "version() < %" PRIu32, as_version(param_at(needs, "before"))));
    for (size_t i = 0; i < param_count(features); i++) {
        const size_t which = (size_t)as_choice(param_item(features, i));
        if (which < COUNT_OF(conditions) && conditions[which])
            recorder_need(test, conditions[which]);
    }
    for (size_t i = 0; i < param_count(extensions); i++) {
        const char *name = as_text(param_item(extensions, i));
        if (strncmp(name, "cl", 2) == 0 && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
            recorder_need(test, arena_printf(arena, "has_extension(\"%s\")", name));
    }
    for (const struct key *key = limit_keys; key->name; key++)
        if (as_u64(param_at(param_at(needs, "limits"), key->name)))
            recorder_need(test, arena_printf(arena, "%s >= %" PRIu64, key->name,
                                             as_u64(param_at(param_at(needs, "limits"), key->name))));
}

void record_common_keys(struct test *test, const struct spec *spec, struct param keys)
{
    if (!recorder_is_on(test))
        return;
    record_needs(test, param_at(keys, "needs"));
    for (enum symbol own = SYMBOL_GROUP; own <= SYMBOL_SIZE; own++)
        if (spec_number(spec, own))
            recorder_define(test, own, spec_number(spec, own)->expr, keys.symbols);
}

struct rule stated_rule(struct param keys, const struct rule *fallback)
{
    const struct param rule = param_at(keys, "rule");
    if (!param_present(rule))
        return fallback ? *fallback : (struct rule){.type = RULE_CASE, .text = "The case's own expectation."};
    const struct param type = param_at(rule, "type");
    const enum rule_class usual = param_present(param_at(rule, "link")) ? RULE_REQUIRED : RULE_CASE;
    return (struct rule){
        .type = param_present(type) ? (enum rule_class)as_choice(type) : usual,
        .text = as_text(param_at(rule, "text")),
        .link = as_text(param_at(rule, "link")),
        .since = as_version(param_at(rule, "since")),
        .until = as_version(param_at(rule, "until")),
    };
}
