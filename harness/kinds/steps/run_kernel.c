/* The steps that build programs and launch kernels. */
#include "kinds/steps/run.h"

#include "kinds/steps/source.h"

#include <string.h>

static void check_source(struct run *run, const struct object *program, const char *options)
{
    struct strbuf stray = {0};
    if (source_has_stray_character(program_source_of(program), &stray))
        run_mistake(run, program->source, "%s", strbuf_text(&stray));
    strbuf_release(&stray);
    if (source_mentions(options, "CL2") && test_device(run->test)->c_version < 200)
        test_skip(run->test, "the options ask for OpenCL C 2, which the device does not compile");
}

static struct program *program_of(struct run *run, const struct object *program)
{
    struct handle *handle = run_handle(run, program);
    if (!handle->program) {
        if (!handle->options)
            handle->options = program_options_of(test_arena(run->test), program);
        struct program_source source = {program_source_of(program), handle->options,
                                        !test_is_builtin(run->test)};
        check_source(run, program, source.options);
        struct program *built = program_build(run->test, &source);
        if (!test_ok(run->test))
            return built;
        handle->program = built;
    }
    return handle->program;
}

void run_build(struct run *run, const struct step *step)
{
    program_of(run, step->subject);
}

static void make_args(struct run *run, const struct step *step)
{
    struct arena *arena = test_arena(run->test);
    struct arg *args = run->kept[step->index].args = arena_alloc(arena, step->argument_count, sizeof *args);
    for (size_t k = 0; k < step->argument_count; k++) {
        const struct argument *argument = &step->arguments[k];
        if (!argument->element)
            continue;
        struct values values = {run, argument->values, argument->element, 0};
        void *bytes = arena_alloc(arena, argument->size + 1, 1);
        values_fill(&values, 0,
                    argument->type == ARGUMENT_STRUCT ? as_u64(argument->amount) : param_count(values.list),
                    bytes);
        args[k] = ARG_BYTES(bytes, argument->size);
    }
}

static uint64_t group_of(const struct range *range)
{
    uint64_t items = 1;
    for (uint32_t k = 0; k < range->dimensions; k++)
        items = capped_product(items, range->local[k]);
    return items;
}

static uint64_t dimension_limit(const struct device_info *device, uint32_t dimension)
{
    const uint64_t limits[] = {device->max_wg_x, device->max_wg_y, device->max_wg_z};
    return limits[dimension];
}

/* `max` takes what the numbers, and any `max` before it, leave of the kernel's maximum. */
static void choose_local(struct run *run, struct param local, uint64_t most, struct range *range)
{
    for (uint32_t k = 0; k < param_count(local); k++) {
        range->local[k] = as_u64(param_item(local, k));
        most /= max_u64(range->local[k], 1);
    }
    for (uint32_t k = 0; k < param_count(local); k++) {
        int32_t choice = as_choice(param_item(local, k));
        if (choice == LOCAL_PAST_MAX)
            range->local[k] = most + 1;
        if (choice == LOCAL_MAX) {
            range->local[k] = max_u64(1, min_u64(most, dimension_limit(test_device(run->test), k)));
            most /= range->local[k];
        }
    }
}

static void make_range(struct run *run, const struct step *step)
{
    struct kept *kept = &run->kept[step->index];
    struct range *range = &kept->range;
    struct param global = param_at(step->keys, "global");
    struct param groups = param_at(step->keys, "groups");
    range->dimensions = (uint32_t)(param_count(global) + param_count(groups));
    choose_local(run, param_at(step->keys, "local"), kept->max_group, range);
    for (uint32_t k = 0; k < range->dimensions; k++) {
        range->global[k] = param_present(global)
                               ? as_u64(param_item(global, k))
                               : capped_product(as_u64(param_item(groups, k)), range->local[k]);
        range->offset[k] = as_u64(param_item(param_at(step->keys, "offset"), k));
    }
}

static void check_dimension(struct run *run, const struct step *step, uint32_t k, bool has_local)
{
    const struct device_info *device = test_device(run->test);
    const struct range *range = &run->kept[step->index].range;
    const char *options = program_options_of(test_arena(run->test), step->subject);
    bool may_be_ragged = source_mentions(options, "CL2") || source_mentions(options, "CL3");
    if (has_local && range->local[k] == 0)
        run_mistake(run, step->keys, "a work-group size is 0 in every dimension, or in none");
    else if (has_local && range->global[k] % range->local[k] != 0 && !may_be_ragged)
        run_mistake(run, step->keys,
                    "%zu work-items are no multiple of the group size %zu; `groups` counts whole groups",
                    range->global[k], range->local[k]);
    if (range->global[k] > UINT64_MAX - range->offset[k])
        run_mistake(run, step->keys, "the offset and the global size add up to more than size_t holds");
    if (step->may_be_invalid)
        return;
    if (range->local[k] > dimension_limit(device, k))
        test_skip(run->test, "a group of %zu in dimension %" PRIu32 " is more than the device's %" PRIu64,
                  range->local[k], k, dimension_limit(device, k));
    if (range->global[k] == 0 && device->version < 210)
        test_skip(run->test, "a launch of no work-items needs OpenCL 2.1");
    if (device->address_bits == 32 && range->global[k] + range->offset[k] > UINT32_MAX)
        test_skip(run->test, "the launch's ids need more than the device's 32 bits");
}

/* Returns the bytes of local memory among them. */
static uint64_t bind_args(struct run *run, const struct step *step)
{
    struct kept *kept = &run->kept[step->index];
    uint64_t local_bytes = 0;
    for (size_t k = 0; k < step->argument_count; k++) {
        const struct argument *argument = &step->arguments[k];
        if (argument->type == ARGUMENT_BUFFER) {
            kept->args[k] = ARG_BUFFER(argument->buffer ? run_handle(run, argument->buffer)->buffer : NULL);
        } else if (!argument->element) {
            uint64_t items = argument->type == ARGUMENT_LOCAL ? 1 : group_of(&kept->range);
            kept->args[k] = ARG_LOCAL(capped_product(argument->size, items));
            local_bytes = capped_sum(local_bytes, kept->args[k].size);
        }
    }
    return local_bytes;
}

/* A launch that expects no error must be valid, and within what the device offers. */
static void check_launch(struct run *run, const struct step *step)
{
    const struct kept *kept = &run->kept[step->index];
    const struct range *range = &kept->range;
    for (uint32_t k = 0; k < range->dimensions && (!step->may_be_invalid || step->guards); k++)
        check_dimension(run, step, k, range->local[0] || range->local[1] || range->local[2]);
    if (step->may_be_invalid)
        return;
    if (group_of(range) > kept->max_group)
        test_skip(run->test, "a group of %" PRIu64 " is more than the kernel's maximum of %" PRIu64,
                  group_of(range), kept->max_group);
    uint64_t local_bytes = bind_args(run, step);
    if (local_bytes > test_device(run->test)->local_mem && !step->may_fail)
        test_skip(run->test,
                  "the arguments take %" PRIu64 " bytes of local memory, and the device has %" PRIu64,
                  local_bytes, test_device(run->test)->local_mem);
}

/* A source that does not build looks the same as one that is past a limit. So a failed build may skip later
 * steps only where the step says that it is about limits, by expecting a lack of resources too. */
bool step_is_about_the_build(const struct step *step)
{
    return (step_expects(step, CL_BUILD_PROGRAM_FAILURE) || step_expects(step, CL_INVALID_BUILD_OPTIONS) ||
            step_expects(step, CL_INVALID_KERNEL_NAME)) &&
           (!step->guards || step_expects_resource_error(step));
}

/* Whether the kernel's name is in the source is for the source to say, unless macros may have made it. */
static struct kernel *create_kernel(struct run *run, const struct step *step)
{
    struct test *test = run->test;
    struct param name = param_at(step->keys, "kernel");
    const struct program *program = program_of(run, step->subject);
    if (step_is_about_the_build(step) || !test_ok(test) ||
        source_signature(test_arena(test), program_source_of(step->subject), "", as_text(name)).known)
        return kernel_create(test, program, as_text(name));
    probe_begin(test, PROBE_RETRIED);
    struct kernel *kernel = kernel_create(test, program, as_text(name));
    struct probe probe = probe_end(test);
    if (probe.code == CL_INVALID_KERNEL_NAME)
        run_mistake(run, name, "the program has no kernel named `%.64s`", as_text(name));
    else if (probe.code != CL_SUCCESS)
        probe_escalate(test, probe);
    return kernel;
}

static void make_kernel(struct run *run, const struct step *step)
{
    struct kept *kept = &run->kept[step->index];
    if (kept->kernel)
        return;
    struct kernel *kernel = step->reused ? run_handle(run, step->reused)->kernel : create_kernel(run, step);
    if (!test_ok(run->test)) {
        if (!step->reused)
            kernel_release(run->test, kernel);
        return;
    }
    if (step->made)
        run_handle(run, step->made)->kernel = kernel;
    kept->suits = step->keeps_arguments || run_check_arguments(run, step, kernel);
    make_args(run, step);
    if (step->type == STEP_LAUNCH) {
        kept->max_group = kernel_group_limit(run->test, kernel);
        make_range(run, step);
        check_launch(run, step);
    }
    if (test_ok(run->test))
        kept->kernel = kernel;
}

void run_prepare_kernel(struct run *run, const struct step *step)
{
    const bool may_not_skip = step->guards && !step_expects_resource_error(step);
    if (step->type == STEP_BUILD ? !may_not_skip : step_is_about_the_build(step))
        return;
    program_of(run, step->subject);
    if (!test_ok(run->test) && step->guards && step_expects(step, CL_BUILD_PROGRAM_FAILURE))
        test_detail(run->test,
                    "A failed build may skip later steps only where `expect` lists CL_OUT_OF_RESOURCES too.");
    if (step->type != STEP_BUILD)
        make_kernel(run, step);
}

/* Where a parameter's type could not be told, the driver's objection to an argument is believed. */
static void set_args(struct run *run, const struct step *step)
{
    struct test *test = run->test;
    struct kept *kept = &run->kept[step->index];
    bind_args(run, step);
    if (kept->suits || step->code_count) {
        kernel_set_args(test, kept->kernel, kept->args, step->argument_count);
        return;
    }
    probe_begin(test, PROBE_RETRIED);
    kernel_set_args(test, kept->kernel, kept->args, step->argument_count);
    struct probe probe = probe_end(test);
    if (probe.code == CL_INVALID_ARG_SIZE || probe.code == CL_INVALID_ARG_VALUE ||
        probe.code == CL_INVALID_MEM_OBJECT || probe.code == CL_INVALID_SAMPLER)
        run_mistake(run, step->keys, "an argument does not suit its parameter: clSetKernelArg returned %s",
                    show_code(probe.code).text);
    else if (probe.code != CL_SUCCESS)
        probe_escalate(test, probe);
}

static void check_required_group(struct run *run, const struct step *step)
{
    const struct kept *kept = &run->kept[step->index];
    if ((step->may_be_invalid && !step->guards) ||
        !strstr(program_source_of(step->subject), "reqd_work_group_size"))
        return;
    size_t required[3] = {0};
    kernel_required_group(run->test, kept->kernel, required);
    for (uint32_t k = 0; k < 3 && required[0]; k++)
        if (required[k] != (k < kept->range.dimensions ? kept->range.local[k] : 1))
            run_mistake(run, step->keys, "the kernel requires `local: [%zu, %zu, %zu]`", required[0],
                        required[1], required[2]);
}

void run_launch(struct run *run, const struct step *step)
{
    struct kept *kept = &run->kept[step->index];
    make_kernel(run, step);
    if (!kept->kernel)
        return;
    check_required_group(run, step);
    set_args(run, step);
    struct order order = run_order(run, step);
    kernel_launch(run->test, kept->kernel, &kept->range, &order);
}

void run_kernel_info(struct run *run, const struct step *step)
{
    struct kept *kept = &run->kept[step->index];
    make_kernel(run, step);
    if (!kept->kernel)
        return;
    set_args(run, step);
    uint64_t least = as_u64(param_at(step->keys, "min_local_mem"));
    uint64_t reported = kernel_local_mem(run->test, kept->kernel);
    /* A built-in case gives the exact amount. This leaves ample room for padding and the driver's own needs.
     */
    const uint64_t most = capped_sum(capped_product(least, 2), test_device(run->test)->local_mem / 2);
    if (reported >= least && (reported <= most || !test_is_builtin(run->test)))
        test_checked_fact(run->test);
    else
        test_observe(run->test, SYMPTOM_WRONG_VALUE, test_case_rule(run->test),
                     "CL_KERNEL_LOCAL_MEM_SIZE is %" PRIu64 " for `%s`, which uses %" PRIu64 " bytes",
                     reported, as_text(param_at(step->keys, "kernel")), least);
}
