/* The steps that build programs and launch kernels, as C. */
#include "kinds/steps/translate.h"

#include "base/escape.h"
#include "kinds/steps/source.h"

#include <string.h>

static const char *c_string(struct translator *to, const char *text)
{
    struct strbuf literal = {0};
    escape_c_string(&literal, text);
    return c_keep(to, &literal);
}

static void list_kernels(struct strbuf *names, const struct step *step, const struct variable *program)
{
    for (; step; step = step->next) {
        if ((step_is(step, "launch") || step_is(step, "kernel_info")) && step->subject == program)
            strbuf_printf(names, "%s ", as_text(param_at(step->keys, "kernel")));
        list_kernels(names, step->body, program);
    }
}

/* A built-in file serves many cases, and the kernels of the others would only hide the one that matters. */
static const char *source_to_show(struct translator *to, const struct variable *program)
{
    const char *source = program_source_of(program);
    if (to->repro->spec->file || !program->from_file || repro_failed_in_build(to->repro))
        return source;
    struct strbuf list = {0};
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        list_kernels(&list, to->script->parts[part], program);
    const char *names = c_keep(to, &list);
    return *names ? source_with_only_kernels(&to->arena, source, names) : source;
}

void translate_program(struct translator *to, const struct variable *program)
{
    struct param options = param_at(program->settings, "options");
    struct param defines = param_at(program->settings, "defines");
    const char *source = arena_printf(&to->arena, "source__%s", program->name);
    repro_string(to->repro, source, source_to_show(to, program));
    emit(to, "\nstatic inline cl_program %s(void)\n{", c_name(to, program));
    emit(to, "    static cl_program built;");
    emit(to, "    char options[%zu] = %s;",
         strlen(program_options_of(&to->arena, program)) + 20 * param_count(defines) + 1,
         c_string(to, param_present(options) ? as_text(options) : ""));
    for (size_t k = 0; k < param_count(defines); k++)
        emit(to, "    add_define(options, sizeof options, %s, %s);",
             c_string(to, param_name(param_item(defines, k))), c_number(to, param_item(defines, k), "0"));
    emit(to, "    return built ? built : (built = try_build(%s, options));\n}\n", source);
}

void translate_build(struct translator *to, const struct step *step)
{
    emit(to, "%s();", c_name(to, step->subject));
    emit_outcome(to, step);
}

static void emit_kernel(struct translator *to, const struct step *step)
{
    if (step->reused) {
        emit(to, "cl_kernel kernel = %s;", c_name(to, step->reused));
        return;
    }
    emit(to, "cl_kernel kernel = try_kernel(%s(), %s);", c_name(to, step->subject),
         c_string(to, as_text(param_at(step->keys, "kernel"))));
    if (step->made)
        emit(to, "%s = kernel;", c_name(to, step->made));
    emit_outcome(to, step);
}

static void emit_argument(struct translator *to, const struct step *step, size_t index)
{
    const struct kernel_argument *argument = &step->arguments[index];
    const struct element *element = argument->element;
    const char *amount = c_number(to, argument->amount, "0");
    const char *name = arena_printf(&to->arena, "value%zu", index);
    const char *size = arena_printf(&to->arena, "sizeof %s", name);
    if (argument->type == ARGUMENT_BUFFER) {
        size = "sizeof(cl_mem)";
        name = argument->buffer ? arena_printf(&to->arena, "&%s", c_name(to, argument->buffer))
                                : "&(cl_mem){NULL}";
    } else if (argument->type == ARGUMENT_VALUE) {
        emit(to, "%s %s[%" PRIu64 "] = {%s};", element->c_name, name, argument->size / element->size,
             c_list(to, argument->values, element, "0"));
    } else if (argument->type == ARGUMENT_STRUCT) {
        size = arena_printf(&to->arena, "%s * sizeof *%s", amount, name);
        emit(to, "%s *%s = zeroed(%s);", element->c_name, name, size);
        emit_values(to, name, argument->values, element, "0", amount);
    } else {
        size = argument->type == ARGUMENT_LOCAL ? amount
                                                : arena_printf(&to->arena, "%s * items_of(local)", amount);
        name = "NULL";
    }
    emit_call(to, step, "clSetKernelArg(kernel, %zu, %s, %s)", index, size, name);
}

static void emit_sizes(struct translator *to, const char *name, struct param list, const char *absent)
{
    static const char *const choices[] = {[LOCAL_MAX] = "GROUP_MAX", [LOCAL_PAST_MAX] = "GROUP_PAST_MAX"};
    const char *sizes[3];
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        struct param item = param_item(list, k);
        sizes[k] = param_present(item) && as_choice(item) >= 0 ? choices[as_choice(item)]
                                                               : c_number(to, item, absent);
    }
    emit(to, "size_t %s[3] = {%s, %s, %s};", name, sizes[0], sizes[1], sizes[2]);
}

static bool is_all_zero(struct param list)
{
    for (size_t k = 0; k < param_count(list); k++)
        if (as_choice(param_item(list, k)) >= 0 || as_u64(param_item(list, k)) != 0)
            return false;
    return true;
}

void translate_launch(struct translator *to, const struct step *step)
{
    struct param global = param_at(step->keys, "global");
    struct param groups = param_at(step->keys, "groups");
    bool has_local = !is_all_zero(param_at(step->keys, "local"));
    bool has_offset = !is_all_zero(param_at(step->keys, "offset"));
    emit_kernel(to, step);
    emit_sizes(to, "global", param_present(global) ? global : groups, "1");
    if (has_offset)
        emit_sizes(to, "offset", param_at(step->keys, "offset"), "0");
    if (has_local) {
        emit_sizes(to, "local", param_at(step->keys, "local"), "1");
        emit(to, "fit_group(kernel, local, %s);", step->may_be_invalid ? "0" : "1");
        emit_outcome(to, step);
    }
    for (size_t k = 0; k < param_count(groups); k++)
        emit(to, "global[%zu] *= local[%zu];", k, k);
    for (size_t k = 0; k < step->argument_count; k++)
        emit_argument(to, step, k);
    emit_call(to, step, "clEnqueueNDRangeKernel(%s, kernel, %zu, %s, global, %s, %s)",
              c_name(to, step->queue), param_count(global) + param_count(groups),
              has_offset ? "offset" : "NULL", has_local ? "local" : "NULL", c_order(to, step));
}

void translate_kernel_info(struct translator *to, const struct step *step)
{
    emit_kernel(to, step);
    for (size_t k = 0; k < step->argument_count; k++)
        emit_argument(to, step, k);
    emit(to, "cl_ulong reported = 0, used = %s;", c_number(to, param_at(step->keys, "min_local_mem"), "0"));
    emit_call(to, step,
              "clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof reported, "
              "&reported, NULL)");
    emit(to, "if (outcome == CL_SUCCESS && reported < used)");
    emit(to, "    FAIL(\"CL_KERNEL_LOCAL_MEM_SIZE is %%zu, and the kernel uses %%zu\", (size_t)reported, "
             "(size_t)used);");
}
