/* The step `build`, and the programs that launches take their kernels from. */
#include "kinds/steps/family.h"

#include "base/escape.h"
#include "kinds/steps/kernel.h"
#include "kinds/steps/record.h"
#include "kinds/steps/source.h"

#include <string.h>

/* Returns whether the table gives a source. */
static bool take_source(struct reader *reader, struct variable *program, struct param table)
{
    struct param source = param_at(table, "source");
    struct param file = param_at(table, "file");
    if (param_present(source) && param_present(file))
        reader_fail(reader, file, "give `source` or `file`, not both");
    if (param_present(file) && param_count(file) == 0)
        reader_fail(reader, file, "the list is empty");
    program->source = param_present(file) ? file : source;
    return param_present(program->source);
}

/* Drivers split their options in different ways, so a text with a space or a quote cannot be a -D. */
static void add_text_macros(struct reader *reader, struct param defines, struct strbuf *out)
{
    for (size_t k = 0; k < param_count(defines); k++) {
        const struct param macro = param_item(defines, k);
        const char *text = as_text(macro);
        if (strpbrk(text, "\r\n") || (*text && text[strlen(text) - 1] == '\\'))
            reader_fail(reader, macro, "a macro is one line, with no backslash at its end");
        if (!as_expr(macro))
            strbuf_printf(out, "#define %s %s\n", param_name(macro), text);
    }
}

static const char *without_mark(const char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
}

static void join_text(struct reader *reader, struct variable *program)
{
    struct strbuf text = {0};
    add_text_macros(reader, param_at(program->settings, "defines"), &text);
    const size_t count = items_in(program->source);
    if (count == 1 && !text.length) {
        program->text = without_mark(as_text(item_in(program->source, 0)));
        return;
    }
    for (size_t k = 0; k < count; k++) {
        const struct param part = item_in(program->source, k);
        const char *path = param_key(part)->type == KEY_FILE ? as_path(part) : "source";
        strbuf_add(&text, k ? "\n#line 1 " : "#line 1 ");
        escape_c_string(&text, strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
        strbuf_printf(&text, "\n%s", without_mark(as_text(part)));
    }
    program->text = arena_strdup(reader->arena, strbuf_text(&text));
    strbuf_release(&text);
}

void read_case_program(struct reader *reader)
{
    struct variable given = {0};
    if (!take_source(reader, &given, reader->keys))
        return;
    struct variable *program = reader_define(reader, NULL, (struct param){0}, VARIABLE_PROGRAM);
    take_source(reader, program, reader->keys);
    program->settings = reader->keys;
    join_text(reader, program);
}

static bool is_bare(struct param build)
{
    static const char *const keys[] = {"source", "file", "options", "defines"};
    for (size_t k = 0; k < COUNT_OF(keys); k++)
        if (param_present(param_at(build, keys[k])))
            return false;
    return strcmp(as_text(param_at(build, "name")), DEFAULT_PROGRAM) == 0;
}

static void read_build(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "name");
    if (is_bare(step->keys)) {
        step->subject = reader_find(reader, name, TYPE_BIT(VARIABLE_PROGRAM));
        if (step->subject->by_call)
            reader_fail(reader, name, "a call makes `%s`, so clBuildProgram must build it",
                        step->subject->name);
        return;
    }
    struct variable *program = step->subject = reader_define(reader, step, name, VARIABLE_PROGRAM);
    program->settings = step->keys;
    if (!take_source(reader, program, step->keys) && !take_source(reader, program, reader->keys))
        reader_fail(reader, step->keys, "neither this build nor the case has a `source` or a `file`");
    join_text(reader, program);
}

const char *program_source_of(const struct variable *program)
{
    return program->text ? program->text : "";
}

const char *program_options_of(struct arena *arena, const struct variable *program)
{
    struct param options = param_at(program->settings, "options");
    struct param defines = param_at(program->settings, "defines");
    struct strbuf text = {0};
    strbuf_add(&text, param_present(options) ? as_text(options) : "");
    for (size_t k = 0; k < param_count(defines); k++)
        if (as_expr(param_item(defines, k)))
            strbuf_printf(&text, "%s-D%s=%" PRIu64, text.length ? " " : "",
                          param_name(param_item(defines, k)), as_u64(param_item(defines, k)));
    const char *joined = arena_strdup(arena, strbuf_text(&text));
    strbuf_release(&text);
    return joined;
}

static void check_source(struct interpreter *interpreter, const struct variable *program, const char *options)
{
    struct strbuf stray = {0};
    if (source_has_stray_character(program_source_of(program), &stray))
        run_mistake(interpreter, program->source, "%s", strbuf_text(&stray));
    strbuf_release(&stray);
    if (source_mentions(options, "CL2") && test_device(interpreter->test)->c_version < 200)
        test_skip(interpreter->test, "the options ask for OpenCL C 2, which the device does not compile");
}

struct program *program_of(struct interpreter *interpreter, const struct variable *program)
{
    struct handle *handle = run_handle(interpreter, program);
    if (!handle->program && !program->by_call) {
        if (!handle->options)
            handle->options = program_options_of(test_arena(interpreter->test), program);
        struct program_source source = {program_source_of(program), handle->options,
                                        !test_is_builtin(interpreter->test)};
        check_source(interpreter, program, source.options);
        struct param defines = param_at(program->settings, "defines");
        for (size_t k = 0; k < param_count(defines); k++)
            if (as_expr(param_item(defines, k)))
                record_limit(interpreter, as_u64(param_item(defines, k)),
                             limit_in_c(interpreter, param_item(defines, k)), NULL);
        struct program *built = program_build(interpreter->test, &source);
        record_plain_numbers(interpreter);
        if (!test_ok(interpreter->test))
            return built;
        handle->program = built;
    }
    return handle->program;
}

/* A source that does not build looks the same as one that is past a limit. So a failed build may skip later
 * steps only where the step says that it is about limits, by expecting a lack of resources too. */
bool step_is_about_the_build(const struct step *step)
{
    return (step_expects(step, CL_BUILD_PROGRAM_FAILURE) || step_expects(step, CL_INVALID_BUILD_OPTIONS) ||
            step_expects(step, CL_INVALID_KERNEL_NAME)) &&
           (!step->guards || step_expects_resource_error(step));
}

void prepare_program(struct interpreter *interpreter, const struct step *step)
{
    program_of(interpreter, step->subject);
    if (!test_ok(interpreter->test) && step->guards && step_expects(step, CL_BUILD_PROGRAM_FAILURE))
        test_detail(interpreter->test,
                    "A failed build may skip later steps only where `expect` lists CL_OUT_OF_RESOURCES too.");
}

void doubt_source(struct interpreter *interpreter, const struct step *step, cl_int code)
{
    struct test *test = interpreter->test;
    if (code != CL_BUILD_PROGRAM_FAILURE || test_is_builtin(test) || test_device(test)->version < 120)
        return;
    struct call create = {CALL_clCreateProgramWithSource,
                          .arguments = {OBJECT(test_object(test, OBJECT_CONTEXT)), NUMBER(1),
                                        LIST(POINTER(program_source_of(step->subject)))}};
    probe_begin(test, PROBE_RETRIED);
    call_make(test, &create);
    call_make(test,
              &(struct call){CALL_clCompileProgram,
                             .arguments = {OBJECT(create.object), [3] = POINTER(program_options_of(
                                                                      test_arena(test), step->subject))}});
    const cl_int compiled = probe_end(test).code;
    object_release(test, create.object);
    if (compiled == CL_COMPILE_PROGRAM_FAILURE || compiled == CL_BUILD_PROGRAM_FAILURE)
        run_mistake(interpreter, step->subject->source,
                    "the source does not compile, which is no limit of the device's, so the later steps "
                    "would never run");
}

static void prepare_build(struct interpreter *interpreter, const struct step *step)
{
    if (step->guards && !step_expects_resource_error(step))
        prepare_program(interpreter, step);
}

static void run_build(struct interpreter *interpreter, const struct step *step)
{
    program_of(interpreter, step->subject);
}

/* clang-format off */
const struct key build_steps[] = {
    STEP("build", DOES(read_build, run_build, .prepare = prepare_build, .doubt = doubt_source),
        "Builds a program, from the case's source unless it has its own.",
        {"name", KEY_TEXT, "Its name.", .fallback = DEFAULT_PROGRAM}, PROGRAM),
    {0},
};
/* clang-format on */
