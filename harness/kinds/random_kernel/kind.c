/* Generates a kernel, has the device run it, and compares what it wrote with the interpreter's result. */
#include "model/kind.h"
#include "base/random.h"
#include "device/kernel.h"
#include "kinds/random_kernel/cause.h"
#include "kinds/random_kernel/needs.h"
#include "kinds/random_kernel/print.h"
#include "kinds/random_kernel/reduce.h"
#include "kinds/random_kernel/steps_case.h"
#include "testlib/mismatch.h"
#include "testlib/rules.h"

static const struct key a_feature = {.name = "feature", .type = KEY_CHOICE, .names = kernel_feature_names};

static const struct key random_kernel_keys[] = {
    {"with", KEY_LIST,
     "Features that every program may use. The seed switches each of the others on or off, except that "
     "double, work-group-functions and sub-group-functions stay off. A device that lacks what a program "
     "uses skips it.",
     .item = &a_feature},
    {"without", KEY_LIST, "Features that no program uses.", .item = &a_feature},
    {"edits", KEY_TEXT,
     .help = "What the reducer has taken out of the program, as a finding's rerun line gives it."},
    {"seed", KEY_INTEGER,
     "The program's number. It names the same program on every device, whatever `--seed` is.",
     .required = true, .axis = true},
    {"size", KEY_INTEGER,
     "About how many statements the program has, apart from those that report its variables.", "30",
     .axis = true, .min = 1, .max = 1000},
    {0},
};

static struct recipe recipe_of(struct param keys)
{
    return (struct recipe){.seed = as_u64(param_at(keys, "seed")),
                           .size = (uint32_t)as_u64(param_at(keys, "size")),
                           .with = as_choice_bits(param_at(keys, "with")),
                           .without = as_choice_bits(param_at(keys, "without"))};
}

static const char *edits_of(struct param keys)
{
    const char *edits = as_text(param_at(keys, "edits"));
    return edits ? edits : "";
}

static const char *load(struct loaded_program *loaded, struct param keys)
{
    const struct recipe recipe = recipe_of(keys);
    return load_program(loaded, &recipe, edits_of(keys));
}

static bool validate(struct param keys, struct param *where, struct strbuf *error)
{
    const uint32_t both = as_choice_bits(param_at(keys, "with")) & as_choice_bits(param_at(keys, "without"));
    *where = param_at(keys, "without");
    if (both)
        strbuf_printf(error, "'%s' is under both `with` and `without`",
                      kernel_feature_names[__builtin_ctz(both)]);
    return !both;
}

static struct demand demand(struct param keys, const struct device_info *device)
{
    (void)device;
    const struct recipe recipe = recipe_of(keys);
    const uint64_t features = (uint64_t)recipe.with << 32 | recipe.without;
    return (struct demand){
        .device_bytes = 64 * KIB,
        .program = hash_text(random_at(random_at(recipe.seed, features), recipe.size), edits_of(keys)),
        .seconds = 1e-5 * recipe.size * recipe.size + 0.01};
}

static struct buffer *output_buffer(struct test *test, uint32_t count)
{
    uint32_t *initial = arena_alloc(test_arena(test), count, sizeof *initial);
    for (uint32_t i = 0; i < count; i++)
        initial[i] = i + 1;
    return buffer_create(test, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, count * sizeof *initial, initial);
}

static void check_output(struct test *test, const struct loaded_program *loaded, uint32_t launch,
                         enum ast_global global, struct buffer *buffer)
{
    const struct ast_program *program = loaded->program;
    const uint32_t count = program->global_arrays[global].count;
    uint32_t *got = arena_alloc(test_arena(test), count, sizeof *got);
    buffer_read(test, buffer, 0, count * sizeof *got, got, NULL);
    if (!test_ok(test))
        return;
    struct mismatch mismatch = {.test = test,
                                .element = scalar_element(SCALAR_UINT),
                                .total = count,
                                .name = program->globals[global].name};
    mismatch_compare(&mismatch, 0, count, loaded->expected.buffers[launch][global], got);
    if (!mismatch_report(test, &mismatch, test_rule(test))) {
        struct strbuf text = {0};
        launch_write(&text, program, launch);
        test_detail(test, "launched with %s", strbuf_text(&text));
        strbuf_release(&text);
    }
}

static void run_launch(struct test *test, const struct loaded_program *loaded, struct kernel *kernel,
                       uint32_t launch)
{
    struct ast_program *program = loaded->program;
    struct buffer *buffers[GLOBAL_IN + 1] = {NULL};
    struct arg args[GLOBAL_COUNT];
    size_t count = 0;
    for (enum ast_global global = 0; global < GLOBAL_COUNT; global++) {
        if (!is_kernel_parameter(program, global))
            continue;
        if (global < AST_OUTPUTS)
            buffers[global] = output_buffer(test, program->global_arrays[global].count);
        else if (global == GLOBAL_IN)
            buffers[global] = buffer_create(test, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                            sizeof program->inputs, program->inputs);
        args[count++] = global <= GLOBAL_IN ? ARG_BUFFER(buffers[global])
                        : global == GLOBAL_SCRATCH
                            ? ARG_LOCAL(ast_volume(program->range.local) * sizeof(cl_uint))
                            : ARG_BYTES(&program->arguments[launch][global], sizeof(cl_uint));
    }
    struct range range = {.dimensions = program->range.dimensions};
    for (uint32_t d = 0; d < range.dimensions; d++) {
        range.local[d] = program->range.local[d];
        range.global[d] = range.local[d] * program->range.groups[d];
        range.offset[d] = program->range.offset[d];
    }
    kernel_set_args(test, kernel, args, count);
    kernel_launch(test, kernel, &range, NULL);
    for (enum ast_global global = 0; global < AST_OUTPUTS; global++)
        if (buffers[global])
            check_output(test, loaded, launch, global, buffers[global]);
}

static void run_program(struct test *test, const struct loaded_program *loaded)
{
    const struct ast_program *program = loaded->program;
    const char *lack = device_lacks(program, test_device(test));
    if (lack) {
        test_skip(test, "the program needs %s", lack);
        return;
    }
    const struct program_source source = {.text = loaded->source,
                                          .options = program_options(program, test_device(test))};
    struct kernel *kernel = kernel_create(test, program_create(test, &source), GENERATED_KERNEL);
    const uint64_t limit = kernel_group_limit(test, kernel);
    if (ast_volume(program->range.local) > limit)
        test_skip(test, "the program needs a work-group of %" PRIu32 ", and its kernel allows %" PRIu64,
                  ast_volume(program->range.local), limit);
    for (uint32_t launch = 0; launch < program->launches && test_ok(test); launch++)
        run_launch(test, loaded, kernel, launch);
}

static void run(struct test *test, struct param keys)
{
    struct loaded_program loaded;
    const char *rejection = load(&loaded, keys);
    if (rejection)
        test_mistake(test, "the program has %s", rejection);
    else
        run_program(test, &loaded);
    loaded_program_release(&loaded);
}

static bool shrink(struct shrink *shrink, struct param keys)
{
    const struct recipe recipe = recipe_of(keys);
    const char *edits = reduce_next(shrink, &recipe, edits_of(keys));
    if (edits)
        shrink_set(shrink, "edits", edits);
    return edits != NULL;
}

static void describe(struct description *description, struct param keys, const struct device_info *device)
{
    struct loaded_program loaded;
    if (!load(&loaded, keys)) {
        for (uint32_t launch = 0; launch < loaded.program->launches; launch++) {
            strbuf_add(&description->program, "// ");
            launch_write(&description->program, loaded.program, launch);
            strbuf_add_char(&description->program, '\n');
        }
        strbuf_add(&description->program, loaded.source);
        steps_case_write(&description->case_file, &loaded, device, as_u64(param_at(keys, "seed")));
        cause_write(&description->cause, loaded.program);
    }
    loaded_program_release(&loaded);
}

const struct kind random_kernel_kind = {
    .name = "random-kernel",
    .help = "A generated kernel that is valid and has one right result, which an interpreter on the host "
            "computes. A failure is reduced to a few statements.",
    .keys = random_kernel_keys,
    .rule = &launch_rule,
    .cause_keys = NAMES("seed"),
    .validate = validate,
    .shrink = shrink,
    .describe = describe,
    .demand = demand,
    .run = run,
};
