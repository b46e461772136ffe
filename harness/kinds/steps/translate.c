/* The shape of the reproducer: a variable for each name, a function for each list of steps, a block for each
 * step. Also the steps for queues and events. */
#include "kinds/steps/translate.h"

#include "base/escape.h"
#include "kinds/steps/formula.h"

#include <stdlib.h>
#include <string.h>

/* The keys that are symbols too, in the order in which they may depend on each other. */
static const char *const own_symbols[] = {"group", "size"};

static void translate_list(struct translator *to, const struct step *step, const char *leave);

bool step_is(const struct step *step, const char *name)
{
    return strcmp(param_name(step->keys), name) == 0;
}

static void indent(struct translator *to)
{
    strbuf_printf(to->out, "%*s", 4 * to->depth, "");
}

void emit(struct translator *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    indent(to);
    strbuf_vprintf(to->out, format, arguments);
    strbuf_add_char(to->out, '\n');
    va_end(arguments);
}

void emit_call(struct translator *to, const struct step *step, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    indent(to);
    strbuf_add(to->out, step->code_count ? "TRY(" : "CHECK(");
    strbuf_vprintf(to->out, format, arguments);
    strbuf_add(to->out, ");\n");
    va_end(arguments);
}

void emit_outcome(struct translator *to, const struct step *step)
{
    if (!step->code_count)
        emit(to, "CHECK(outcome);");
}

const char *c_keep(struct translator *to, struct strbuf *text)
{
    const char *kept = arena_strdup(&to->arena, strbuf_text(text));
    strbuf_release(text);
    return kept;
}

const char *c_name(struct translator *to, const struct variable *variable)
{
    static const char *const prefixes[] = {
        [VARIABLE_BUFFER] = "buffer",   [VARIABLE_ARRAY] = "array", [VARIABLE_MAPPING] = "mapping",
        [VARIABLE_PROGRAM] = "program", [VARIABLE_QUEUE] = "queue", [VARIABLE_EVENT] = "event",
        [VARIABLE_KERNEL] = "kernel"};
    /* Two underscores keep a case's names apart from the prelude's. */
    return variable ? arena_printf(&to->arena, "%s__%s", prefixes[variable->type], variable->name) : "queue";
}

const char *c_number(struct translator *to, struct param number, const char *absent)
{
    if (!param_present(number))
        return absent;
    if (param_is_constant(number) && as_u64(number) <= INT32_MAX)
        return arena_printf(&to->arena, "%" PRIu64, as_u64(number));
    struct strbuf text = {0};
    expr_write_c(as_expr(number), number.symbols, &text);
    return c_keep(to, &text);
}

const char *c_formula(struct translator *to, struct param formula, const struct element *element,
                      const char *index)
{
    struct strbuf text = {0};
    formula_write_c(as_expr(formula), element, index, &text);
    return c_keep(to, &text);
}

const char *c_list(struct translator *to, struct param values, const struct element *element,
                   const char *first)
{
    struct strbuf text = {0};
    for (size_t k = 0; k < param_count(values); k++) {
        if (k > 0)
            strbuf_add(&text, k % 8 ? ", " : ",\n            ");
        strbuf_add(&text, c_formula(to, param_item(values, k), element,
                                    arena_printf(&to->arena, "((wide)%s + %zu)", first, k)));
    }
    return c_keep(to, &text);
}

void emit_values(struct translator *to, const char *name, struct param values, const struct element *element,
                 const char *first, const char *count)
{
    if (param_count(values) > 1) {
        emit(to, "memcpy(%s, (%s[]){%s}, %s * sizeof *%s);", name, element->c_name,
             c_list(to, values, element, first), count, name);
    } else if (param_present(values)) {
        emit(to, "for (wide i = %s, k = 0; k < %s; i++, k++)", first, count);
        emit(to, "    %s[k] = %s;", name, c_formula(to, param_item(values, 0), element, "i"));
    }
}

static const char *c_events(struct translator *to, const struct step *step)
{
    if (step->list_count == 0)
        return "0, NULL";
    struct strbuf text = {0};
    strbuf_printf(&text, "%zu, (cl_event[]){", step->list_count);
    for (size_t k = 0; k < step->list_count; k++)
        strbuf_printf(&text, "%s%s", k ? ", " : "", c_name(to, step->list[k]));
    strbuf_add(&text, "}");
    return c_keep(to, &text);
}

static bool takes_event(const struct step *step)
{
    return step->event || step->settles;
}

const char *c_order(struct translator *to, const struct step *step)
{
    return arena_printf(&to->arena, "%s, %s", c_events(to, step), takes_event(step) ? "&newest" : "NULL");
}

static void translate_queue(struct translator *to, const struct step *step)
{
    bool out_of_order = step->made->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    emit(to, "%s = clCreateCommandQueue(context, device, %s%s, &outcome);", c_name(to, step->made),
         out_of_order ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" : "0",
         step->made->flags & CL_QUEUE_PROFILING_ENABLE ? " | CL_QUEUE_PROFILING_ENABLE" : "");
    emit_outcome(to, step);
}

static void translate_flush_or_finish(struct translator *to, const struct step *step)
{
    emit_call(to, step, "%s(%s)", step_is(step, "flush") ? "clFlush" : "clFinish", c_name(to, step->queue));
}

static void translate_mark(struct translator *to, const struct step *step)
{
    emit_call(to, step, "clEnqueue%sWithWaitList(%s, %s)", step_is(step, "marker") ? "Marker" : "Barrier",
              c_name(to, step->queue), c_order(to, step));
}

static void translate_user_event(struct translator *to, const struct step *step)
{
    emit(to, "%s = clCreateUserEvent(context, &outcome);", c_name(to, step->made));
    emit_outcome(to, step);
}

static void translate_signal(struct translator *to, const struct step *step)
{
    cl_int status = as_error(param_at(step->keys, "status"));
    emit_call(to, step, "clSetUserEventStatus(%s, %" PRId32 " /* %s */)", c_name(to, step->subject), status,
              status == CL_SUCCESS ? "CL_COMPLETE" : show_code(status).text);
    if (step->flushes_all && to->script->has_queues)
        emit(to, "flush_all();");
}

static void translate_wait(struct translator *to, const struct step *step)
{
    emit_call(to, step, "clWaitForEvents(%s)", c_events(to, step));
}

static void translate_status(struct translator *to, const struct step *step)
{
    static const char *const wrong[] = {
        [STATUS_PENDING] = "<=", [STATUS_COMPLETE] = "!=", [STATUS_FAILED] = ">="};
    int32_t wanted = as_choice(param_at(step->keys, "is"));
    emit(to, "cl_int status = CL_QUEUED;");
    emit_call(to, step, "clGetEventInfo(%s, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL)",
              c_name(to, step->subject));
    emit(to, "if (outcome == CL_SUCCESS && status %s CL_COMPLETE)", wrong[wanted]);
    emit(to, "    FAIL(\"the event %s must be %s, and its status is %%d\", status);", step->subject->name,
         status_names[wanted]);
}

static void translate_pause(struct translator *to, const struct step *step)
{
    emit(to, "poll(NULL, 0, %.0f); /* milliseconds */", 1000 * as_seconds(step->keys));
}

static void translate_release(struct translator *to, const struct step *step)
{
    static const char *const calls[] = {[VARIABLE_BUFFER] = "clReleaseMemObject",
                                        [VARIABLE_QUEUE] = "clReleaseCommandQueue",
                                        [VARIABLE_EVENT] = "clReleaseEvent"};
    for (size_t k = 0; k < step->list_count; k++) {
        emit_call(to, step, "%s(%s)", calls[step->list[k]->type], c_name(to, step->list[k]));
        emit(to, "%s = NULL;", c_name(to, step->list[k]));
    }
}

static void translate_repeat(struct translator *to, const struct step *step)
{
    emit(to, "for (uint64_t turn = 0; turn < %s; turn++) {",
         c_number(to, param_at(step->keys, "times"), "1"));
    to->depth++;
    translate_list(to, step->body, "continue");
    to->depth--;
    emit(to, "}");
}

static const struct {
    const char *name;
    void (*translate)(struct translator *, const struct step *);
} translators[] = {
    {"buffer", translate_buffer},
    {"sub_buffer", translate_sub_buffer},
    {"write", translate_transfer},
    {"read", translate_transfer},
    {"copy", translate_copy},
    {"fill", translate_fill},
    {"map", translate_map},
    {"unmap", translate_unmap},
    {"write_rect", translate_host_rect},
    {"read_rect", translate_host_rect},
    {"copy_rect", translate_copy_rect},
    {"check", translate_check},
    {"build", translate_build},
    {"launch", translate_launch},
    {"kernel_info", translate_kernel_info},
    {"queue", translate_queue},
    {"flush", translate_flush_or_finish},
    {"finish", translate_flush_or_finish},
    {"marker", translate_mark},
    {"barrier", translate_mark},
    {"user_event", translate_user_event},
    {"signal", translate_signal},
    {"wait", translate_wait},
    {"status", translate_status},
    {"pause", translate_pause},
    {"release", translate_release},
    {"repeat", translate_repeat},
};

static void translate_expect(struct translator *to, const struct step *step, const char *leave)
{
    struct strbuf codes = {0};
    for (size_t k = 0; k < step->code_count; k++)
        strbuf_printf(&codes, "%s%s", k ? ", " : "", show_code(step->codes[k]).text);
    if (step->settles)
        emit(to, "settle(%s);", step_takes_any_status(step) ? "1" : "0");
    if (!step->may_succeed || !step->may_fail) {
        emit(to, "EXPECT(%s);", c_keep(to, &codes));
        return;
    }
    emit(to, "if (EXPECT(%s) != CL_SUCCESS)", c_keep(to, &codes));
    emit(to, "    %s;", leave);
}

/* `leave` is the statement that skips the rest of the list. */
static void translate_list(struct translator *to, const struct step *step, const char *leave)
{
    for (; step; step = step->next) {
        struct strbuf file = {0};
        escape_c_comment(&file, step->location.file);
        emit(to, "{ /* %s, at %s:%" PRIu32 " */", param_name(step->keys), c_keep(to, &file),
             step->location.line);
        to->depth++;
        for (size_t k = 0; k < COUNT_OF(translators); k++)
            if (step_is(step, translators[k].name))
                translators[k].translate(to, step);
        if (step->code_count)
            translate_expect(to, step, leave);
        if (step->event)
            emit(to, "%s = newest;", c_name(to, step->event));
        if (step_flushes(to->script, step))
            emit(to, "CHECK(clFlush(%s));", c_name(to, step->queue));
        to->depth--;
        emit(to, "}");
    }
}

static void declare(struct translator *to, const struct variable *variable)
{
    const char *name = c_name(to, variable);
    if (variable->type == VARIABLE_PROGRAM)
        translate_program(to, variable);
    else if (variable->type == VARIABLE_QUEUE || variable->type == VARIABLE_EVENT)
        emit(to, "static %s %s;", variable->type == VARIABLE_QUEUE ? "cl_command_queue" : "cl_event", name);
    else if (variable->type == VARIABLE_KERNEL)
        emit(to, "static cl_kernel %s;", name);
    else if (variable->type == VARIABLE_BUFFER)
        emit(to, "static cl_mem %s;", name);
    else
        emit(to, "static %s *%s;", variable->element->c_name, name);
    if (variable->type <= VARIABLE_MAPPING)
        emit(to, "static size_t count__%s;", variable->name);
}

static void define_for_all_queues(struct translator *to, const char *function, const char *call)
{
    emit(to, "\nstatic inline void %s(void)\n{", function);
    for (size_t k = 0; k < to->script->variable_count; k++) {
        const char *name = c_name(to, to->script->variables[k]);
        if (to->script->variables[k]->type == VARIABLE_QUEUE)
            emit(to, "    if (%s)\n        CHECK(%s(%s));", name, call, name);
    }
    emit(to, "    CHECK(%s(queue));\n}", call);
}

static void define_parts(struct translator *to)
{
    for (size_t part = 0; part < SCRIPT_PARTS; part++) {
        if (!to->script->parts[part])
            continue;
        emit(to, "\nstatic void run_%s(void)\n{", script_part_names[part]);
        to->depth++;
        translate_list(to, to->script->parts[part], "return");
        to->depth--;
        emit(to, "}");
    }
}

static void define_reproduce(struct translator *to, struct param keys)
{
    emit(to, "\nstatic void reproduce(void)\n{");
    for (size_t k = 0; k < COUNT_OF(own_symbols); k++)
        if (param_present(param_at(keys, own_symbols[k])))
            emit(to, "    %s = %s;", own_symbols[k], c_number(to, param_at(keys, own_symbols[k]), "0"));
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        if (to->script->parts[part])
            emit(to, "    run_%s();", script_part_names[part]);
    emit(to, "%s}", to->script->ends_clean ? "    finish_all();\n" : "");
}

/* Puts before the code the files of reports/templates/steps/ that it uses. */
static void prepend_helpers(struct repro *repro)
{
    static const struct {
        const char *file;
        const char *signs[2];
    } helpers[] = {
        {"steps/core.c", {"reproduce("}},     {"steps/expect.c", {"EXPECT("}},
        {"steps/newest.c", {"&newest"}},      {"steps/settle.c", {"settle("}},
        {"steps/spoil.c", {"spoil("}},        {"steps/box.c", {"struct box"}},
        {"steps/build.c", {"try_build("}},    {"steps/group.c", {"fit_group("}},
        {"steps/wide.c", {"wide_", "WIDE("}}, {"steps/real.c", {"real_"}},
        {"steps/close.c", {"is_close("}},
    };
    char *code = strbuf_take(&repro->code);
    for (size_t k = 0; k < COUNT_OF(helpers); k++)
        if (strstr(code, helpers[k].signs[0]) || (helpers[k].signs[1] && strstr(code, helpers[k].signs[1])))
            repro_template(repro, helpers[k].file);
    strbuf_printf(&repro->code, "\n%s", code);
    free(code);
}

void script_translate(struct repro *repro, const struct script *script, struct param keys)
{
    struct translator to = {.repro = repro, .script = script, .out = &repro->code};
    if (script->mistake) {
        emit(&to, "static void reproduce(void)\n{\n    cannot_run(\"the case has a mistake\");\n}");
        return;
    }
    for (size_t k = 0; k < COUNT_OF(own_symbols); k++)
        if (param_present(param_at(keys, own_symbols[k])))
            emit(&to, "static uint64_t %s;", own_symbols[k]);
    for (size_t k = 0; k < script->variable_count; k++)
        declare(&to, script->variables[k]);
    if (script->has_queues)
        define_for_all_queues(&to, "flush_all", "clFlush");
    define_for_all_queues(&to, "finish_all", "clFinish");
    define_parts(&to);
    define_reproduce(&to, keys);
    prepend_helpers(repro);
    arena_release(&to.arena);
}
