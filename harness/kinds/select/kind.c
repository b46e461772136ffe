#include "model/kind.h"
#include "kinds/select/experiment.h"
#include "testlib/rules.h"
#include "testlib/scan/shape.h"

static const struct key select_keys[] = {
    {.name = "op",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "copy-if",
     .names = NAMES("copy-if", "partition", "unique"),
     .help =
         "copy-if keeps the elements below the middle of the type's range. partition puts the others after "
         "them. unique keeps each element that differs from the one before. All three keep the order."},
    {.name = "type",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "uint",
     .names = element_names,
     .help = "The element type."},
    {.name = "keep",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "half",
     .names = NAMES("half", "few", "most", "runs", "all", "none"),
     .help =
         "How much of the input is kept: few is about one element in 1,000, most is all but that, and runs "
         "are stretches of 1,000. unique always keeps the first."},
    {.name = "values",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "none",
     .names = NAMES("none", "index"),
     .help = "With index, each element's position in the input goes along, and is checked too."},
    SCAN_METHOD_KEYS,
    {.name = "size",
     .type = KEY_INTEGER,
     .axis = true,
     .required = true,
     .max = 3 * GIB,
     .help =
         "The number of elements. With 0 the kernels still run: they must count 0 and write nothing else."},
    {0},
};

static struct select_experiment experiment_of(struct param keys)
{
    return (struct select_experiment){
        .problem = {.type = scan_type_named(as_text(param_at(keys, "type"))),
                    .op = (enum select_op)as_choice(param_at(keys, "op")),
                    .keep = (enum select_keep)as_choice(param_at(keys, "keep")),
                    .size = as_u64(param_at(keys, "size")),
                    .stream = keys.symbols->stream},
        .method = scan_method_of(keys),
        .indexed = as_choice(param_at(keys, "values")) == 1,
    };
}

static uint64_t tile(struct param keys, const struct device_info *device)
{
    struct scan_problem ranking = select_ranking(&(struct select_problem){0});
    struct scan_method method = scan_method_of(keys);
    struct scan_shape shape = scan_shape_of(&method, &ranking, device);
    return scan_tile(&shape);
}

static struct demand demand(struct param keys, const struct device_info *device)
{
    struct select_experiment experiment = experiment_of(keys);
    struct scan_problem ranking = select_ranking(&experiment.problem);
    struct scan_shape shape = scan_shape_of(&experiment.method, &ranking, device);
    return (struct demand){
        .device_bytes = select_experiment_bytes(&experiment, device),
        .program = scan_program_hash(&shape, &ranking, device),
        .seconds = 0.003 + 4e-8 * (double)ranking.size,
    };
}

static void run(struct test *test, struct param keys)
{
    struct select_experiment experiment = experiment_of(keys);
    select_experiment_run(test, &experiment);
}

const struct kind select_kind = {
    .name = "select",
    .help =
        "Stream compaction built on a scan. The count, the order of the elements, their positions and the "
        "unused end of the output are all checked on the host.",
    .keys = select_keys,
    .rule = &launch_rule,
    .cause_keys = NAMES("algorithm", "shape"),
    .tile = tile,
    .scales = size_or_group_scales,
    .demand = demand,
    .run = run,
};
