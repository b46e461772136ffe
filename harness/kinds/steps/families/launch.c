/* The steps `launch` and `kernel_info`. */
#include "kinds/steps/family.h"

#include "kinds/steps/kernel.h"
#include "kinds/steps/record.h"
#include "kinds/steps/source.h"

#include <string.h>

static void read_program(struct reader *reader, struct step *step)
{
    const char *reused = as_text(param_find(step->keys, "reuse"));
    const struct variable *kernel = reused ? script_variable(reader->script, reused) : NULL;
    if (kernel && kernel->by_call) {
        step->subject = arena_alloc(reader->arena, 1, sizeof *step->subject);
        *step->subject = (struct variable){.name = "", .type = VARIABLE_PROGRAM, .by_call = true};
        return;
    }
    step->subject = reader_find(reader, param_at(step->keys, "program"), TYPE_BIT(VARIABLE_PROGRAM));
    if (!param_present(param_at(step->keys, "kernel")))
        reader_fail(reader, step->keys, "%s needs the key 'kernel'", param_name(step->keys));
}

static bool leaves_group_to_driver(const struct reader *reader, struct param local)
{
    for (size_t k = 0; k < param_count(local); k++)
        if (!reader->device || as_choice(param_item(local, k)) >= 0 || as_u64(param_item(local, k)) != 0)
            return false;
    return true;
}

static void read_dimensions(struct reader *reader, const struct step *step)
{
    struct param global = param_at(step->keys, "global");
    struct param groups = param_at(step->keys, "groups");
    size_t dimensions = param_count(global) + param_count(groups);
    if (param_present(global) == param_present(groups))
        reader_fail(reader, step->keys, "a launch needs either `global` or `groups`");
    if (dimensions < 1 || dimensions > 3)
        reader_fail(reader, step->keys, "a launch has 1 to 3 dimensions");
    static const char *const others[] = {"local", "offset"};
    for (size_t k = 0; k < COUNT_OF(others); k++) {
        struct param list = param_at(step->keys, others[k]);
        if (param_present(list) && param_count(list) != dimensions)
            reader_fail(reader, list, "`%s` has %zu dimensions, and the launch has %zu", others[k],
                        param_count(list), dimensions);
    }
    if (param_present(groups) && leaves_group_to_driver(reader, param_at(step->keys, "local")))
        reader_fail(reader, groups, "`groups` needs a `local` size");
}

static void need_group_for_local_memory(struct reader *reader, const struct step *step, struct param local)
{
    for (size_t k = 0; k < step->argument_count; k++)
        if (step->arguments[k].type == ARGUMENT_LOCAL_PER_ITEM && leaves_group_to_driver(reader, local))
            reader_fail(reader, step->arguments[k].amount,
                        "`local_per_item` needs a launch with a `local` size");
}

static void need_arguments_to_last(struct reader *reader, const struct step *step, struct param name)
{
    const struct step *setter = reader_state(reader, step->reused)->setter;
    if (step->reused->index < reader->round_start || setter->code_count > 0)
        reader_fail(reader, name, "the arguments of `%s` are not certain here, so this launch needs `args`",
                    step->reused->name);
    for (size_t k = 0; k < setter->argument_count; k++) {
        const struct kernel_argument *argument = &setter->arguments[k];
        const struct variable *given = argument->buffer ? argument->buffer : argument->other;
        const char *gone = given ? reader_state(reader, given)->gone : NULL;
        if (gone)
            reader_fail(reader, name, "`%s` has the argument `%s`, which %s", step->reused->name, given->name,
                        gone);
        if (argument->type == ARGUMENT_LOCAL_PER_ITEM)
            reader_fail(reader, name, "`%s` has a `local_per_item`, so this launch needs `args`",
                        step->reused->name);
    }
}

static void read_reuse(struct reader *reader, struct step *step, struct param name)
{
    step->reused = reader_find(reader, name, TYPE_BIT(VARIABLE_KERNEL));
    if (!reader_ok(reader))
        return;
    if (step->reused->by_call) {
        step->keeps_arguments = step->argument_count == 0;
        return;
    }
    struct state *state = reader_state(reader, step->reused);
    const char *kernel = as_text(param_at(state->maker->keys, "kernel"));
    if (state->maker->subject != step->subject ||
        strcmp(kernel, as_text(param_at(step->keys, "kernel"))) != 0)
        reader_fail(reader, name, "`%s` is the kernel `%.64s` of `%s`", step->reused->name, kernel,
                    state->maker->subject->name);
    step->keeps_arguments = step->argument_count == 0;
    if (step->keeps_arguments)
        need_arguments_to_last(reader, step, name);
    else
        state->setter = step;
}

static void read_kernel_object(struct reader *reader, struct step *step)
{
    struct param keep = param_at(step->keys, "keep");
    struct param reuse = param_at(step->keys, "reuse");
    if (param_present(keep) && param_present(reuse)) {
        reader_fail(reader, reuse, "give `keep` or `reuse`, not both");
    } else if (param_present(keep)) {
        step->made = reader_define(reader, step, keep, VARIABLE_KERNEL);
        reader_state(reader, step->made)->setter = step;
    } else if (param_present(reuse)) {
        read_reuse(reader, step, reuse);
    }
}

static void read_launch(struct reader *reader, struct step *step)
{
    read_program(reader, step);
    read_kernel_arguments(reader, step);
    read_kernel_object(reader, step);
    read_dimensions(reader, step);
    need_group_for_local_memory(reader, step, param_at(step->keys, "local"));
    for (size_t k = 0; k < step->argument_count && step->may_succeed; k++)
        if (step->arguments[k].buffer && !step->arguments[k].buffer->by_call)
            contents_write_within(reader, step->arguments[k].buffer, 0, step->arguments[k].buffer->size);
    read_order(reader, step);
}

static void read_kernel_info(struct reader *reader, struct step *step)
{
    read_program(reader, step);
    read_kernel_arguments(reader, step);
    need_group_for_local_memory(reader, step, (struct param){0});
    reader->script->checks = true;
}

/* Whether the kernel's name is in the source is for the source to say, unless macros may have made it. */
static struct kernel *create_kernel(struct interpreter *interpreter, const struct step *step)
{
    struct test *test = interpreter->test;
    struct param name = param_at(step->keys, "kernel");
    const struct program *program = program_of(interpreter, step->subject);
    if (step_is_about_the_build(step) || !test_ok(test) ||
        (step->subject->by_call && test_is_builtin(test)) ||
        source_signature(test_arena(test), program_source_of(step->subject), "", as_text(name)).known)
        return kernel_create(test, program, as_text(name));
    probe_begin(test, PROBE_RETRIED);
    struct kernel *kernel = kernel_create(test, program, as_text(name));
    struct probe probe = probe_end(test);
    if (probe.code == CL_INVALID_KERNEL_NAME)
        run_mistake(interpreter, name, "the program has no kernel named `%.64s`", as_text(name));
    else if (probe.code != CL_SUCCESS)
        probe_escalate(test, probe);
    return kernel;
}

static void make_kernel(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    const struct variable *named = step->made ? step->made : step->reused;
    if (kept->kernel && (!named || run_handle(interpreter, named)->kernel == kept->kernel))
        return;
    kept->kernel = NULL;
    struct kernel *kernel =
        step->reused ? run_handle(interpreter, step->reused)->kernel : create_kernel(interpreter, step);
    if (!test_ok(interpreter->test)) {
        if (!step->reused)
            kernel_release(interpreter->test, kernel);
        return;
    }
    if (step->made)
        run_handle(interpreter, step->made)->kernel = kernel;
    kept->suits = step->keeps_arguments || run_check_arguments(interpreter, step, kernel);
    bind_args(interpreter, step);
    if (step->type->launches) {
        kept->max_group = kernel_group_limit_on(interpreter->test, kernel, queue_of(interpreter, step));
        make_range(interpreter, step);
        check_launch(interpreter, step);
    }
    if (test_ok(interpreter->test))
        kept->kernel = kernel;
}

static void prepare_kernel(struct interpreter *interpreter, const struct step *step)
{
    if (step_is_about_the_build(step))
        return;
    if (!step->reused)
        prepare_program(interpreter, step);
    make_kernel(interpreter, step);
}

static void check_required_group(struct interpreter *interpreter, const struct step *step)
{
    const struct kept *kept = &interpreter->kept[step->index];
    if ((step->may_be_invalid && !step->guards) ||
        !strstr(program_source_of(step->subject), "reqd_work_group_size"))
        return;
    size_t required[3] = {0};
    kernel_required_group(interpreter->test, kept->kernel, required);
    for (uint32_t k = 0; k < 3 && required[0]; k++)
        if (required[k] != (k < kept->range.dimensions ? kept->range.local[k] : 1))
            run_mistake(interpreter, step->keys, "the kernel requires `local: [%zu, %zu, %zu]`", required[0],
                        required[1], required[2]);
}

/* A kernel that lived on would keep its program from being built again or from ending. */
static void drop_kernel_of_call(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    if (!step->subject->by_call)
        return;
    if (!step->made && !step->reused)
        kernel_release(interpreter->test, kept->kernel);
    kept->kernel = NULL;
}

static void run_launch(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    make_kernel(interpreter, step);
    if (!kept->kernel)
        return;
    check_required_group(interpreter, step);
    set_args(interpreter, step);
    struct order order = run_order(interpreter, step);
    record_range(interpreter, step);
    kernel_launch(interpreter->test, kept->kernel, &kept->range, &order);
    drop_kernel_of_call(interpreter, step);
}

static void run_kernel_info(struct interpreter *interpreter, const struct step *step)
{
    struct kept *kept = &interpreter->kept[step->index];
    make_kernel(interpreter, step);
    if (!kept->kernel)
        return;
    set_args(interpreter, step);
    uint64_t least = as_u64(param_at(step->keys, "min_local_mem"));
    cl_ulong *answer = (cl_ulong *)run_room(interpreter, step, sizeof *answer);
    call_make(interpreter->test,
              &(struct call){CALL_clGetKernelWorkGroupInfo,
                             .arguments = {OBJECT(kept->kernel),
                                           OBJECT(test_object(interpreter->test, OBJECT_DEVICE)),
                                           NUMBER(CL_KERNEL_LOCAL_MEM_SIZE), NUMBER(sizeof *answer),
                                           BYTES(answer, sizeof *answer)}});
    const uint64_t reported = *answer;
    drop_kernel_of_call(interpreter, step);
    /* A built-in case gives the exact amount. This leaves ample room for padding and the driver's own needs.
     */
    const uint64_t most = capped_sum(capped_product(least, 2), test_device(interpreter->test)->local_mem / 2);
    if (reported >= least && (reported <= most || !test_is_builtin(interpreter->test))) {
        test_checked_fact(interpreter->test);
        return;
    }
    recorder_expect_between(interpreter->test, answer, sizeof *answer, NUMBER_UNSIGNED, least,
                            reported < least ? UINT64_MAX : most);
    test_observe(interpreter->test, SYMPTOM_WRONG_VALUE, test_case_rule(interpreter->test),
                 "CL_KERNEL_LOCAL_MEM_SIZE is %" PRIu64 " for `%s`, which uses %" PRIu64 " bytes", reported,
                 as_text(param_at(step->keys, "kernel")), least);
}

/* clang-format off */
#define KERNEL {"kernel", KEY_TEXT, .help = "The kernel's name. Required, except to `reuse` one that a call made."}, \
    {"program", KEY_TEXT, "The program that has it.", .fallback = DEFAULT_PROGRAM}, \
    ITEMS("args", a_kernel_argument, "Its arguments: a buffer's name, `null`, or a mapping such as {uint: 7}.")

static const struct key a_group_size = {
    .name = "number", .type = KEY_INTEGER, .names = NAMES("max", "past-max")};

const struct key launch_steps[] = {
    STEP("launch", DOES(read_launch, run_launch, .prepare = prepare_kernel, .doubt = doubt_source, .launches = true),
        "Sets a kernel's arguments and enqueues it.",
        KERNEL, ITEMS("global", a_number, "Work-items in 1 to 3 dimensions."),
        ITEMS("groups", a_number, "Work-groups in each dimension, in place of `global`."),
        ITEMS("local", a_group_size, "The work-group size. `max` is the kernel's maximum, and `past-max` one more. "
                                    "Absent or 0, the driver chooses."),
        ITEMS("offset", a_number, "The global offset."),
        {"keep", KEY_TEXT, .help = "A name for the kernel object. Each step has one of its own, unless it has `reuse`."},
        {"reuse", KEY_TEXT, .help = "The kernel object that an earlier launch kept, or a call made. Without `args`, its arguments stay."},
        ORDER),
    STEP("kernel_info", DOES(read_kernel_info, run_kernel_info, .prepare = prepare_kernel, .doubt = doubt_source),
        "Sets a kernel's arguments and checks what the driver says of it.",
        KERNEL, {"min_local_mem", KEY_INTEGER, "The least that CL_KERNEL_LOCAL_MEM_SIZE may be.", .required = true}),
    {0},
};
/* clang-format on */
