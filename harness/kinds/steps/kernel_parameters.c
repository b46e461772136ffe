/* Holds a launch's arguments against the kernel's parameters, so that a mismatch is the case's mistake.
 * The source decides wherever it is plain enough. Behind macros, the driver is asked. */
#include "kinds/steps/kernel.h"

#include "base/units.h"
#include "kinds/steps/source.h"

#include <string.h>

static bool expects_bad_arguments(const struct step *step)
{
    return step_expects(step, CL_INVALID_KERNEL_ARGS) || step_expects_refused_argument(step);
}

/* The driver's word for a type counts only where the case has that word too. */
static bool is_corroborated(const char *type, const char *source, const char *options)
{
    return source_mentions(source, type) || source_mentions(options, type);
}

/* The query needs a build option, so it gets a program of its own, and the one under test stays as it is. */
static struct signature ask_driver(struct interpreter *interpreter, const struct step *step,
                                   const struct kernel *kernel, const char *source, const char *options)
{
    struct test *test = interpreter->test;
    struct signature signature = {.known = true, .count = kernel_arg_count(test, kernel)};
    if (signature.count != step->argument_count)
        return signature;
    signature.parameters = arena_alloc(test_arena(test), signature.count, sizeof *signature.parameters);
    if (test_device(test)->version < 120 || step_is_about_the_build(step) || !test_ok(test))
        return signature;

    struct program_source described = {
        source, arena_printf(test_arena(test), "%s -cl-kernel-arg-info", options), true};
    probe_begin(test, PROBE_RETRIED);
    struct kernel *twin =
        kernel_create(test, program_build(test, &described), as_text(param_at(step->keys, "kernel")));
    for (uint32_t k = 0; k < signature.count; k++) {
        struct parameter parameter = kernel_parameter(test, twin, k);
        if (source_type_is_opaque(parameter.type))
            parameter.space = SPACE_OPAQUE;
        if (is_corroborated(parameter.type, source, options) &&
            (parameter.space == SPACE_OPAQUE || parameter.space == SPACE_GLOBAL ||
             source_type(source, parameter.type).element))
            signature.parameters[k] = parameter;
    }
    probe_end(test);
    kernel_release(test, twin);
    return signature;
}

/* The bytes in one lane of a type that only the preprocessor can resolve, or 0 for a struct and where the
 * compiler will not tell. It answers through a kernel's required group size, so nothing is launched. */
static size_t ask_lane_size(struct interpreter *interpreter, const struct step *step, const char *type)
{
    struct test *test = interpreter->test;
    if (test_is_builtin(test) || !*type || strcmp(type, "void") == 0 || strncmp(type, "half", 4) == 0)
        return 0;
    struct program_source source = {
        arena_printf(test_arena(test),
                     "%s\n\nkernel __attribute__((reqd_work_group_size(sizeof(%s) / vec_step(%s), 1, 1)))\n"
                     "void clconform_lane_size(global int *unused) {}\n",
                     program_source_of(step->subject), type, type),
        program_options_of(test_arena(test), step->subject), true};
    size_t required[3] = {0};
    probe_begin(test, PROBE_RETRIED);
    struct kernel *kernel = kernel_create(test, program_build(test, &source), "clconform_lane_size");
    kernel_required_group(test, kernel, required);
    probe_end(test);
    kernel_release(test, kernel);
    return required[0];
}

/* A buffer of uchar is plain bytes, which suit any type that the source does not spell out. */
static void check_hidden_type(struct interpreter *interpreter, const struct step *step, struct param where,
                              const char *subject, const char *type, const struct variable *buffer)
{
    const bool may_ask = buffer->element != element_named("uchar") && !step_is_about_the_build(step);
    const size_t size = may_ask ? ask_lane_size(interpreter, step, type) : 0;
    if (size && size != element_lane(buffer->element)->size)
        run_mistake(interpreter, where,
                    "%s points to %s, which has %zu bytes as the driver compiles it, and `%s` holds %s",
                    subject, type, size, buffer->name, buffer->element->name);
}

static enum address_space space_of(const struct kernel_argument *argument)
{
    if (argument->type == ARGUMENT_BUFFER || argument->type == ARGUMENT_SVM)
        return SPACE_GLOBAL;
    if (argument->type == ARGUMENT_OPAQUE)
        return SPACE_OPAQUE;
    return argument->element ? SPACE_PRIVATE : SPACE_LOCAL;
}

/* Halves may be kept in a buffer of integers, as their bits. */
static bool holds_another_type(const struct variable *buffer, const struct parameter *parameter,
                               struct value_type type)
{
    const struct element *held = element_lane(buffer->element);
    const struct element *named = type.element ? type.element : data_type_named(parameter->type);
    return named && element_lane(named) != held && (type.element || held->class == ELEMENT_FLOAT);
}

static void check_argument(struct interpreter *interpreter, const struct step *step, size_t index,
                           const struct parameter *parameter, struct value_type type)
{
    static const char *const takes[] = {[SPACE_GLOBAL] = "a buffer",
                                        [SPACE_LOCAL] = "local memory",
                                        [SPACE_PRIVATE] = "a value",
                                        [SPACE_OPAQUE] = "an image or a sampler"};
    const struct kernel_argument *argument = &step->arguments[index];
    const struct variable *buffer = argument->buffer;
    struct param where = param_item(param_at(step->keys, "args"), index);
    const char *subject = arena_printf(test_arena(interpreter->test), "parameter %zu of `%s`", index + 1,
                                       as_text(param_at(step->keys, "kernel")));
    if (parameter->space != space_of(argument))
        run_mistake(interpreter, where, "%s takes %s, and is given %s", subject, takes[parameter->space],
                    takes[space_of(argument)]);
    else if (buffer && holds_another_type(buffer, parameter, type))
        run_mistake(interpreter, where, "%s points to %s, and `%s` holds %s", subject, parameter->type,
                    buffer->name, buffer->element->name);
    else if (buffer && parameter->read_only && argument->unwritten)
        run_mistake(interpreter, where, "%s only reads, and no earlier step writes `%s`", subject,
                    buffer->name);
    else if (argument->element && (type.element != argument->element || argument->type == ARGUMENT_STRUCT ||
                                   type.lanes != param_count(argument->values)))
        run_mistake(
            interpreter, where, "%s is one %s, and is given %" PRIu64 " of %s", subject, parameter->type,
            argument->type == ARGUMENT_STRUCT ? as_u64(argument->amount) : param_count(argument->values),
            argument->element->name);
    else if (buffer && !type.element)
        check_hidden_type(interpreter, step, where, subject, parameter->type, buffer);
}

bool run_check_arguments(struct interpreter *interpreter, const struct step *step,
                         const struct kernel *kernel)
{
    if (expects_bad_arguments(step) && !step->may_succeed)
        return true;
    if (step->subject->by_call || (step->reused && step->reused->by_call))
        return test_is_builtin(interpreter->test);
    const char *name = as_text(param_at(step->keys, "kernel"));
    const char *source = program_source_of(step->subject);
    const char *options = program_options_of(test_arena(interpreter->test), step->subject);
    struct signature signature = source_signature(test_arena(interpreter->test), source, options, name);
    bool from_source = signature.known;
    if (!from_source && test_is_builtin(interpreter->test))
        return true;
    if (!from_source)
        signature = ask_driver(interpreter, step, kernel, source, options);
    if (signature.count != step->argument_count) {
        run_mistake(interpreter, step->keys, "`%s` takes %zu argument%s%s, and is given %zu", name,
                    signature.count, plural(signature.count), from_source ? "" : " as the driver counts them",
                    step->argument_count);
        return false;
    }
    bool all_known = true;
    for (size_t k = 0; k < signature.count; k++) {
        const struct parameter *parameter = &signature.parameters[k];
        all_known &= parameter->space != SPACE_UNKNOWN;
        if (parameter->space != SPACE_UNKNOWN)
            check_argument(interpreter, step, k, parameter, source_type(source, parameter->type));
    }
    return all_known || test_is_builtin(interpreter->test);
}
