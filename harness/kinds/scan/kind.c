#include "model/kind.h"
#include "testlib/rounds.h"
#include "testlib/rules.h"
#include "testlib/scan/experiment.h"

static const struct key scan_keys[] = {
    {.name = "mode",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "exclusive",
     .names = NAMES("exclusive", "inclusive"),
     .help = "Whether the output for an element takes in that element itself."},
    {.name = "op",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "add",
     .names = NAMES("add", "min", "max", "affine"),
     .help =
         "The operator. Integer sums wrap around. affine does not commute: it composes maps x -> a*x + b, "
         "with a and b in the halves of an integer."},
    {.name = "type",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "uint",
     .names = scan_type_names,
     .help =
         "The element type. struct is a uchar, a uint and a ushort with padding. Floating-point inputs are "
         "whole numbers whose sums are exact, so every result is compared bit for bit."},
    SCAN_METHOD_KEYS,
    {.name = "segments",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "none",
     .names = NAMES("none", "tiny", "medium", "huge", "boundaries"),
     .help = "Starts the scan afresh about every 3, 300 or 40,000 elements, or on and beside the boundaries "
             "between work-groups."},
    {.name = "initial",
     .type = KEY_INTEGER,
     .axis = true,
     .help =
         "The value that the scan, and each segment, starts from; by default the operator's neutral one. Its "
         "low bits are used, in two's complement for signed types: 24 for float and 53 for double."},
    {.name = "in_place",
     .type = KEY_FLAG,
     .axis = true,
     .fallback = "false",
     .help = "Whether the output overwrites the input."},
    BENCH_KEY,
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .required = true,
     .max = SCAN_LARGEST_SIZE,
     .help = "The number of elements. With 0 the kernels still run: they must give a neutral total and write "
             "nothing else."},
    {0},
};

/* All that shapes the kernels, and nothing that may depend on a symbol. */
static struct scan_problem problem_choices(struct param keys)
{
    return (struct scan_problem){
        .type = scan_type_named(as_text(param_at(keys, "type"))),
        .op = (enum scan_op)as_choice(param_at(keys, "op")),
        .segments = (enum scan_segments)as_choice(param_at(keys, "segments")),
        .inclusive = as_choice(param_at(keys, "mode")) == 1,
    };
}

static struct scan_experiment experiment_of(struct param keys)
{
    struct scan_problem problem = problem_choices(keys);
    problem.has_initial = param_present(param_at(keys, "initial"));
    problem.initial = as_u64(param_at(keys, "initial"));
    problem.size = as_u64(param_at(keys, "size"));
    problem.stream = keys.symbols->stream;
    return (struct scan_experiment){.problem = problem,
                                    .method = scan_method_of(keys),
                                    .in_place = as_flag(param_at(keys, "in_place")),
                                    .timed_rounds = as_u64(param_at(keys, "bench"))};
}

static bool suits_built_ins(const struct scan_problem *problem)
{
    return problem->op != SCAN_AFFINE && problem->segments == SEGMENTS_NONE &&
           problem->type.field_count == 1 && problem->type.element.size >= sizeof(uint32_t);
}

static bool validate(struct param keys, struct param *where, struct strbuf *error)
{
    struct scan_problem problem = problem_choices(keys);
    if (problem.op == SCAN_AFFINE && problem.type.element.class == ELEMENT_FLOAT) {
        *where = param_at(keys, "op");
        strbuf_printf(error, "affine needs an integer type or struct, not %s", problem.type.element.name);
        return false;
    }
    struct param algorithm = param_at(keys, "algorithm");
    bool built_in = as_choice(algorithm) == SCAN_WORK_GROUP || as_choice(algorithm) == SCAN_SUB_GROUP;
    if (built_in && !suits_built_ins(&problem)) {
        *where = algorithm;
        strbuf_printf(error,
                      "the %s built-ins do only add, min and max of 32- and 64-bit scalars, without segments",
                      as_text(algorithm));
        return false;
    }
    return true;
}

static uint64_t tile(struct param keys, const struct device_info *device)
{
    struct scan_problem problem = problem_choices(keys);
    struct scan_method method = scan_method_of(keys);
    struct scan_shape shape = scan_shape_of(&method, &problem, device);
    return scan_tile(&shape);
}

static struct demand demand(struct param keys, const struct device_info *device)
{
    struct scan_experiment experiment = experiment_of(keys);
    const struct scan_problem *problem = &experiment.problem;
    struct scan_shape shape = scan_shape_of(&experiment.method, problem, device);
    double each = scan_is_sum32(problem) && shape.layout == LAYOUT_RUNS ? 5e-9 : 2e-8;
    return (struct demand){
        .device_bytes = scan_experiment_bytes(&experiment, device),
        .alone = experiment.timed_rounds > 0,
        .program = scan_program_hash(&shape, problem, device),
        .seconds = 0.002 + each * (double)problem->size * (double)max_u64(experiment.timed_rounds, 1),
    };
}

static void run(struct test *test, struct param keys)
{
    struct scan_experiment experiment = experiment_of(keys);
    scan_experiment_run(test, &experiment);
}

const struct kind scan_kind = {
    .name = "scan",
    .help =
        "A prefix scan over many work-groups. Every element, the grand total and the guard zones are checked "
        "against a serial scan on the host.",
    .keys = scan_keys,
    .rule = &launch_rule,
    .cause_keys = NAMES("algorithm", "shape"),
    .validate = validate,
    .tile = tile,
    .scales = size_or_group_scales,
    .demand = demand,
    .run = run,
};
