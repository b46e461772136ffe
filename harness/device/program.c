/* Builds programs, and keeps them with their context. */
#include "base/embedded.h"
#include "device/state.h"

#include <string.h>

enum {
    LONGEST_LOG = 1 << 20,
    LOG_LINES = 40
};

const char *program_text(struct arena *arena, const char *const *files)
{
    struct strbuf text = {0};
    for (; *files; files++) {
        const bool has_folder = strncmp(*files, "kernels/", strlen("kernels/")) == 0;
        strbuf_add(&text, embedded_text(arena_printf(arena, "%s%s", has_folder ? "" : "kernels/", *files)));
        strbuf_add(&text, files[1] ? "\n" : "");
    }
    const char *joined = arena_strdup(arena, strbuf_text(&text));
    strbuf_release(&text);
    return joined;
}

static struct object *find_kept(struct test *test, const char *text, const char *options)
{
    pthread_mutex_lock(&test->session->lock);
    struct kept_program *program = test->context->programs;
    while (program && (strcmp(program->options, options) != 0 || strcmp(program->text, text) != 0))
        program = program->older;
    pthread_mutex_unlock(&test->session->lock);
    return program ? program->object : NULL;
}

static void keep(struct test *test, struct object *object, const char *text, const char *options)
{
    struct kept_program *program = xmalloc(sizeof *program);
    object_keep(test, object);
    pthread_mutex_lock(&test->session->lock);
    *program = (struct kept_program){test->context->programs, object, xstrdup(text), xstrdup(options)};
    test->context->programs = program;
    test->context->program_count++;
    pthread_mutex_unlock(&test->session->lock);
}

static bool is_build_error(cl_int code)
{
    return code == CL_BUILD_PROGRAM_FAILURE || code == CL_INVALID_BUILD_OPTIONS;
}

static char *build_log(struct test *test, cl_program handle)
{
    struct trace_call *call =
        trace_begin(test->session->trace, "clGetProgramBuildInfo", "CL_PROGRAM_BUILD_LOG");
    size_t size = 0;
    cl_int code =
        clGetProgramBuildInfo(handle, test->session->device.handle, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    size = code == CL_SUCCESS && size < LONGEST_LOG ? size : 0;
    char *log = arena_alloc(&test->arena, size + 1, 1);
    if (size)
        code = clGetProgramBuildInfo(handle, test->session->device.handle, CL_PROGRAM_BUILD_LOG, size, log,
                                     NULL);
    trace_end(test->session->trace, call, code);
    return log;
}

static void observe_build(struct test *test, const struct call *call, cl_program handle, bool by_user)
{
    static const struct rule rule = {RULE_REQUIRED, "A valid OpenCL C program builds.", "clBuildProgram", 0,
                                     0};
    const uint32_t entry = recorder_position(test) - 1;
    recorder_expect_codes(test, &(struct failure){.code = call->code, .entry = entry}, entry,
                          &(cl_int){CL_SUCCESS}, 1);
    test_observe(test, by_user ? SYMPTOM_MISTAKE : SYMPTOM_BUILD, &rule, "%s does not build: %s",
                 by_user ? "the case's source" : "a built-in kernel", show_code(call->code).text);
    if (test->diagnosing)
        return;
    test->outcome.observation.call = call_rows[call->id].name;
    test->outcome.observation.code = call->code;

    char *rest = NULL;
    const char *line = strtok_r(build_log(test, handle), "\n", &rest);
    for (size_t shown = 0; line && shown < LOG_LINES; shown++, line = strtok_r(NULL, "\n", &rest))
        test_detail(test, "%s", line);
}

static const char *options_of(struct test *test, const struct program_source *source)
{
    const char *options = source->options ? source->options : "";
    return test->execution->unoptimised ? arena_printf(&test->arena, "%s -cl-opt-disable", options) : options;
}

struct program *program_create(struct test *test, const struct program_source *source)
{
    struct object *program = object_create(
        test,
        &(struct call){CALL_clCreateProgramWithSource,
                       .arguments = {OBJECT(test->context->object), NUMBER(1), LIST(POINTER(source->text))}});
    struct call build = {CALL_clBuildProgram,
                         .arguments = {OBJECT(program), [3] = POINTER(options_of(test, source))},
                         .is_handled = is_build_error};
    call_make(test, &build);
    if (is_build_error(build.code) && test_ok(test))
        observe_build(test, &build, program->handle, source->by_user);
    return (struct program *)program;
}

void program_release(struct test *test, struct program *program)
{
    object_release(test, (struct object *)program);
}

struct program *program_build(struct test *test, const struct program_source *source)
{
    const char *options = options_of(test, source);
    struct object *program = test_ok(test) ? find_kept(test, source->text, options) : NULL;
    if (program && injection_passes_over(
                       test, (const char *const[]){"clCreateProgramWithSource", "clBuildProgram", NULL}))
        return (struct program *)program;
    program = (struct object *)program_create(test, source);
    if (test_ok(test))
        keep(test, program, source->text, options);
    return (struct program *)program;
}
