/* Builds programs, and keeps them with their context. */
#include "base/embedded.h"
#include "device/call.h"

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

static struct program *find_kept(struct test *test, const char *text, const char *options)
{
    pthread_mutex_lock(&test->session->lock);
    struct program *program = test->context->programs;
    while (program && (strcmp(program->options, options) != 0 || strcmp(program->text, text) != 0))
        program = program->older;
    pthread_mutex_unlock(&test->session->lock);
    return program;
}

static struct program *keep(struct test *test, cl_program handle, const char *text, const char *options)
{
    struct program *program = xmalloc(sizeof *program);
    pthread_mutex_lock(&test->session->lock);
    *program = (struct program){test->context->programs, handle, xstrdup(text), xstrdup(options)};
    test->context->programs = program;
    test->context->program_count++;
    pthread_mutex_unlock(&test->session->lock);
    return program;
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
    cl_int code = clGetProgramBuildInfo(handle, test->session->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    size = code == CL_SUCCESS && size < LONGEST_LOG ? size : 0;
    char *log = arena_alloc(&test->arena, size + 1, 1);
    if (size)
        code = clGetProgramBuildInfo(handle, test->session->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    trace_end(test->session->trace, call, code);
    return log;
}

static void observe_build(struct test *test, const struct call *call, cl_program handle, bool by_user)
{
    static const struct rule rule = {RULE_REQUIRED, "A valid OpenCL C program builds.", "clBuildProgram", 0,
                                     0};
    test_observe(test, by_user ? SYMPTOM_MISTAKE : SYMPTOM_BUILD, &rule, "%s does not build: %s",
                 by_user ? "the case's source" : "a built-in kernel", show_code(call->code).text);
    if (test->diagnosing)
        return;
    test->outcome.observation.call = call->name;
    test->outcome.observation.code = call->code;

    char *rest = NULL;
    const char *line = strtok_r(build_log(test, handle), "\n", &rest);
    for (size_t shown = 0; line && shown < LOG_LINES; shown++, line = strtok_r(NULL, "\n", &rest))
        test_detail(test, "%s", line);
}

struct program *program_build(struct test *test, const struct program_source *source)
{
    const char *options = source->options ? source->options : "";
    if (test->trial->unoptimised)
        options = arena_printf(&test->arena, "%s -cl-opt-disable", options);
    struct program *kept = test_ok(test) ? find_kept(test, source->text, options) : NULL;
    if (kept && injection_passes_over(
                    test, (const char *const[]){"clCreateProgramWithSource", "clBuildProgram", NULL}))
        return kept;

    cl_program handle = NULL;
    const char *text = source->text;
    struct call create = call_begin(test, "clCreateProgramWithSource", "%zu bytes", strlen(text));
    while (call_attempt(&create))
        handle = clCreateProgramWithSource(test->context->handle, 1, &text, NULL, &create.code);
    call_created(&create, handle);

    struct call build = call_begin(test, "clBuildProgram", "\"%s\"", options);
    build.is_handled = is_build_error;
    while (call_attempt(&build))
        build.code = clBuildProgram(handle, 0, NULL, options, NULL, NULL);
    if (call_succeeded(&build))
        return keep(test, handle, text, options);

    if (is_build_error(build.code) && test_ok(test))
        observe_build(test, &build, handle, source->by_user);
    struct trace_call *release = release_begin(test, "clReleaseProgram", handle);
    if (release)
        release_end(test, release, clReleaseProgram(handle));
    return arena_alloc(&test->arena, 1, sizeof(struct program));
}
