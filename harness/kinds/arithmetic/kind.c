/* Calls operators, built-in functions and conversions on corner values that the kernel reads from memory, and
 * compares each result with the host's. A build costs far more than a call, so one program has hundreds of
 * overloads, and a failure is shrunk to one. */
#include "model/kind.h"
#include "base/random.h"
#include "kinds/arithmetic/run.h"

#include <string.h>

static const struct key a_function = {.name = "function", .type = KEY_TEXT};
static const char *const type_names[] = {"char", "uchar", "short", "ushort", "int", "uint",
                                         "long", "ulong", "float", "double", "all", NULL};
static const char *const lane_names[] = {"1", "2", "3", "4", "8", "16", "all", "mixed", NULL};
static const uint32_t lane_counts[] = {1, 2, 3, 4, 8, 16, EVERY_WIDTH, MIXED_WIDTHS};

enum {
    WIDTH_COUNT = 6
};

static const struct key arithmetic_keys[] = {
    {.name = "functions",
     .type = KEY_LIST,
     .item = &a_function,
     .required = true,
     .help =
         "Functions such as `rotate` or `convert_uchar_sat_rte`, operators such as `shift_left`, or their "
         "families: `integer`, `floating` (those that are exact or correctly rounded), `operators`, "
         "`conversions`, and `integer-rounding` (conversions between integers with a rounding mode, "
         "which has no effect)."},
    {.name = "type",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "all",
     .names = type_names,
     .help = "The type of the first operand."},
    {.name = "lanes",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "all",
     .names = lane_names,
     .help =
         "The vector width, where 1 is a scalar. With `mixed`, each function has one width at each type."},
    {0},
};

static struct overloads overloads_of(struct param keys, const struct device_info *device, struct arena *arena)
{
    const struct param list = param_at(keys, "functions");
    const char **functions = arena_alloc(arena, param_count(list) + 1, sizeof *functions);
    for (size_t i = 0; i < param_count(list); i++)
        functions[i] = as_text(param_item(list, i));
    const struct coverage coverage = {functions, param_count(list),
                                      (uint32_t)as_choice(param_at(keys, "type")),
                                      lane_counts[as_choice(param_at(keys, "lanes"))]};
    return overloads_covered(&coverage, device, arena);
}

static bool validate(struct param keys, struct param *where, struct strbuf *error)
{
    const struct param list = param_at(keys, "functions");
    struct arena arena = {0};
    bool valid = true;
    for (size_t i = 0; valid && i < param_count(list); i++) {
        *where = param_item(list, i);
        const char *name = as_text(*where);
        valid = overloads_covered(&(struct coverage){&name, 1, EVERY_TYPE, 1}, NULL, &arena).count > 0;
        if (!valid)
            strbuf_printf(error, "unknown function or family '%.80s'", name);
    }
    if (valid && overloads_of(keys, NULL, &arena).count == 0) {
        *where = list;
        strbuf_printf(error, "none of these functions takes the type '%s'", as_text(param_at(keys, "type")));
        valid = false;
    }
    arena_release(&arena);
    return valid;
}

static size_t name_count(struct overloads overloads)
{
    size_t count = 0;
    for (size_t i = 0; i < overloads.count; i++)
        count += i == 0 || strcmp(overloads.items[i].name, overloads.items[i - 1].name) != 0;
    return count;
}

/* The first or the second half of the names, as a list in YAML. */
static const char *half_of_names(struct overloads overloads, bool second, struct arena *arena)
{
    const size_t half = name_count(overloads) / 2;
    struct strbuf list = {0};
    size_t seen = 0;
    size_t taken = 0;
    for (size_t i = 0; i < overloads.count; i++)
        if ((i == 0 || strcmp(overloads.items[i].name, overloads.items[i - 1].name) != 0) &&
            (seen++ >= half) == second)
            strbuf_printf(&list, "%s%s", taken++ ? ", " : "", overloads.items[i].name);
    const char *text = arena_printf(arena, taken > 1 ? "[%s]" : "%s", strbuf_text(&list));
    strbuf_release(&list);
    return text;
}

/* Whether some of the overloads, but not all, have this type or this width. */
static bool is_narrower(struct overloads overloads, uint32_t type, uint32_t lanes)
{
    size_t matches = 0;
    for (size_t i = 0; i < overloads.count; i++)
        matches += overloads.items[i].type == type || overloads.items[i].lanes == lanes;
    return matches > 0 && matches < overloads.count;
}

/* Candidates 0 and 1 are the halves of the functions. Then come the types, and then the widths. */
static bool offer(struct shrink *shrink, struct overloads overloads, uint64_t candidate)
{
    const uint32_t type = (uint32_t)candidate - 2;
    const uint32_t width = type - SCALAR_TYPE_COUNT;
    if (candidate < 2 && name_count(overloads) > 1)
        shrink_set(shrink, "functions", half_of_names(overloads, candidate == 1, shrink->arena));
    else if (type < SCALAR_TYPE_COUNT && is_narrower(overloads, type, EVERY_WIDTH))
        shrink_set(shrink, "type", type_names[type]);
    else if (width < WIDTH_COUNT && is_narrower(overloads, EVERY_TYPE, lane_counts[width]))
        shrink_set(shrink, "lanes", lane_names[width]);
    return shrink->setting_count > 0;
}

static bool shrink_overloads(struct shrink *shrink, struct param keys)
{
    struct arena arena = {0};
    const struct overloads overloads = overloads_of(keys, shrink->device, &arena);
    if (shrink->last == SHRINK_FAILS)
        shrink->cursor = 0;
    bool offered = false;
    while (!offered && shrink->cursor < 2 + SCALAR_TYPE_COUNT + WIDTH_COUNT)
        offered = offer(shrink, overloads, shrink->cursor++);
    arena_release(&arena);
    return offered;
}

static void describe(struct description *description, struct param keys, const struct device_info *device)
{
    struct arena arena = {0};
    const struct overloads overloads = overloads_of(keys, device, &arena);
    if (name_count(overloads) == 1) {
        strbuf_add(&description->program, arithmetic_program_of(overloads, device, &arena).source);
        strbuf_add(&description->cause, overloads.items[0].name);
    }
    arena_release(&arena);
}

static struct demand demand(struct param keys, const struct device_info *device)
{
    struct arena arena = {0};
    const struct overloads overloads = overloads_of(keys, device, &arena);
    struct demand demand = {.seconds = 0.01 + 1e-3 * (double)overloads.count};
    for (size_t i = 0; i < overloads.count; i++) {
        const struct overload *overload = &overloads.items[i];
        const uint64_t bytes = operand_table_most_bytes(overload);
        demand.device_bytes += bytes;
        demand.host_bytes += 2 * bytes;
        demand.program = hash_text(demand.program + overload->type + 16 * overload->lanes, overload->name);
    }
    arena_release(&arena);
    return demand;
}

static void run(struct test *test, struct param keys)
{
    const struct overloads overloads = overloads_of(keys, test_device(test), test_arena(test));
    if (overloads.count == 0) {
        test_skip(test, "needs a type, an extension or a version of OpenCL C that the device lacks");
        return;
    }
    if (overloads.left_out)
        test_note(test, "%zu overloads were checked; the device lacks the other %zu", overloads.count,
                  overloads.left_out);
    const struct arithmetic_program program =
        arithmetic_program_of(overloads, test_device(test), test_arena(test));
    arithmetic_run(test, &program);
}

static const struct rule rule = {
    .type = RULE_REQUIRED,
    .text = "An operator, a built-in function or a conversion gives the result that OpenCL C defines, in "
            "every lane.",
    .link = "https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#built-in-functions",
};

const struct kind arithmetic_kind = {
    .name = "arithmetic",
    .help =
        "Operators, built-in functions and conversions on combinations of corner values, each held to its "
        "exact result. Operands for which OpenCL C leaves the result open are not tried, and neither are "
        "denormal floats. A failure is shrunk to one function at one type and width.",
    .keys = arithmetic_keys,
    .rule = &rule,
    .validate = validate,
    .shrink = shrink_overloads,
    .describe = describe,
    .demand = demand,
    .run = run,
};
