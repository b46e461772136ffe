/* The ways from a program's source to its executable. */
#include "device/recorder.h"
#include "device/state.h"

#include <string.h>

enum {
    LONGEST_LOG = 1 << 20,
    LOG_LINES = 40,
    LARGEST_BINARY = 1 << 30
};

const char *const route_names[] = {"source", "binary", "linked", "library", NULL};

const char *const *route_calls(enum route route)
{
    static const char *const calls[][8] = {
        [ROUTE_SOURCE] = {"clCreateProgramWithSource", "clBuildProgram"},
        [ROUTE_BINARY] = {"clCreateProgramWithSource", "clBuildProgram", "clGetProgramInfo",
                          "clGetProgramInfo", "clGetProgramInfo", "clCreateProgramWithBinary",
                          "clBuildProgram"},
        [ROUTE_LINKED] = {"clCreateProgramWithSource", "clCompileProgram", "clLinkProgram"},
        [ROUTE_LIBRARY] = {"clCreateProgramWithSource", "clCompileProgram", "clLinkProgram", "clLinkProgram"},
    };
    return calls[route];
}

/* The code that clBuildProgram has for the same failure. */
static cl_int as_build_code(cl_int code)
{
    if (code == CL_COMPILE_PROGRAM_FAILURE || code == CL_LINK_PROGRAM_FAILURE)
        return CL_BUILD_PROGRAM_FAILURE;
    return code == CL_INVALID_COMPILER_OPTIONS ? CL_INVALID_BUILD_OPTIONS : code;
}

static bool is_build_error(cl_int code)
{
    return as_build_code(code) == CL_BUILD_PROGRAM_FAILURE || as_build_code(code) == CL_INVALID_BUILD_OPTIONS;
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

static void observe_build(struct test *test, const struct call *call, cl_program handle, bool by_user,
                          const char *subject)
{
    const struct rule rule = {RULE_REQUIRED, "A valid OpenCL C program builds.", call_rows[call->id].name, 0,
                              0};
    const uint32_t entry = recorder_position(test) - 1;
    recorder_expect_codes(test, &(struct failure){.code = call->code, .entry = entry}, entry,
                          &(cl_int){CL_SUCCESS}, 1);
    test_observe(test, by_user ? SYMPTOM_MISTAKE : SYMPTOM_BUILD, &rule, "%s does not build: %s", subject,
                 show_code(call->code).text);
    if (test->diagnosing)
        return;
    test->outcome.observation.call = call_rows[call->id].name;
    test->outcome.observation.code = call->code;

    /* Some drivers give no program for a failed link. */
    char *rest = NULL;
    const char *line = handle ? strtok_r(build_log(test, handle), "\n", &rest) : NULL;
    for (size_t shown = 0; line && shown < LOG_LINES; shown++, line = strtok_r(NULL, "\n", &rest))
        test_detail(test, "%s", line);
}

/* Builds, compiles or links, and returns the program that the call leaves. */
static struct object *translate(struct test *test, struct call call, bool by_user, const char *subject)
{
    call.is_handled = is_build_error;
    call_make(test, &call);
    struct object *program = call.object ? call.object : call.arguments[0].object;
    /* So that a case which expects a failed build holds on every route. */
    if (call.made && probe_has_failed(test))
        test->probed.code = as_build_code(test->probed.code);
    if (is_build_error(call.code) && test_ok(test))
        observe_build(test, &call, program->handle, by_user, subject);
    return program;
}

static struct object *link_alone(struct test *test, struct object *input, const char *options, bool by_user,
                                 const char *subject)
{
    const struct call link = {
        CALL_clLinkProgram,
        .arguments = {OBJECT(test->context->object), [3] = POINTER(options), NUMBER(1), LIST(OBJECT(input))}};
    struct object *linked = translate(test, link, by_user, subject);
    object_release(test, input);
    return linked;
}

static void check_binary_size(struct test *test, const size_t *size)
{
    static const struct rule rule = {RULE_REQUIRED, "The binary of a built program can be queried.",
                                     "clBuildProgram", 0, 0};
    if (!test_ok(test) || (*size > 0 && *size <= LARGEST_BINARY))
        return;
    recorder_expect_between(test, size, sizeof *size, NUMBER_UNSIGNED, 1, LARGEST_BINARY);
    test_observe(test, SYMPTOM_WRONG_VALUE, &rule, "the binary of a built program is said to have %zu bytes",
                 *size);
}

/* A program made of the binaries of `built`, which is released. */
static struct object *reload(struct test *test, struct object *built)
{
    const struct context *context = test->context;
    const size_t count = context->device_count;
    void **handles = arena_alloc(&test->arena, count, sizeof *handles);
    size_t *sizes = arena_alloc(&test->arena, count, sizeof *sizes);
    object_query(test, CALL_clGetProgramInfo, built, CL_PROGRAM_DEVICES, (void *)handles,
                 count * sizeof *handles);
    object_query(test, CALL_clGetProgramInfo, built, CL_PROGRAM_BINARY_SIZES, sizes, count * sizeof *sizes);

    struct argument devices[MOST_CONTEXT_DEVICES] = {0};
    struct argument lengths[MOST_CONTEXT_DEVICES] = {0};
    struct argument binaries[MOST_CONTEXT_DEVICES] = {0};
    for (size_t i = 0; i < count; i++) {
        /* The program may list its devices in another order than the context does. */
        devices[i] = context->devices[i];
        for (size_t k = 0; k < count; k++)
            devices[i] = context->devices[k].object->handle == handles[i] ? context->devices[k] : devices[i];
        check_binary_size(test, &sizes[i]);
        lengths[i].number = test_ok(test) ? sizes[i] : 0;
        binaries[i] = (struct argument)BYTES(arena_alloc(&test->arena, lengths[i].number + 1, 1), sizes[i]);
    }
    call_make(test,
              &(struct call){CALL_clGetProgramInfo, .arguments = {OBJECT(built),
                                                                  NUMBER(CL_PROGRAM_BINARIES),
                                                                  NUMBER(count * sizeof(void *)),
                                                                  {.items = binaries, .count = count}}});
    struct object *loaded = object_create(
        test, &(struct call){CALL_clCreateProgramWithBinary,
                             .arguments = {OBJECT(context->object),
                                           NUMBER(count),
                                           {.items = devices, .count = count},
                                           {.items = lengths, .count = count},
                                           {.object = built, .items = binaries, .count = count}}});
    object_release(test, built);
    return loaded;
}

struct object *route_build(struct test *test, const char *text, const char *options, bool by_user)
{
    const enum route route = test->execution->route;
    const char *subject = by_user ? "the case's source" : "a built-in kernel";
    const bool links = route == ROUTE_LINKED || route == ROUTE_LIBRARY;
    struct object *program = object_create(
        test, &(struct call){CALL_clCreateProgramWithSource,
                             .arguments = {OBJECT(test->context->object), NUMBER(1), LIST(POINTER(text))}});
    struct call build = {links ? CALL_clCompileProgram : CALL_clBuildProgram,
                         .arguments = {OBJECT(program), [3] = POINTER(options)}};
    translate(test, build, by_user, subject);

    if (route == ROUTE_LIBRARY)
        program = link_alone(test, program, "-create-library", false, "a library of one compiled object");
    if (links)
        return link_alone(test, program, NULL, by_user, subject);
    if (route == ROUTE_SOURCE)
        return program;
    build.arguments[0].object = reload(test, program);
    return translate(test, build, false, "the binary that the driver gave");
}
