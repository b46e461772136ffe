/* Builds that seem to go on after their call has returned. The work is done within the call, so that invalid
 * arguments are still refused, and its result is hidden until another thread calls back. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

typedef void notify_function(cl_program, void *);

struct build {
    struct build *next;
    cl_program program;
    notify_function *notify;
    void *data;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct build *builds;

static bool is_in_progress(cl_program program)
{
    pthread_mutex_lock(&lock);
    const struct build *build = builds;
    while (build && build->program != program)
        build = build->next;
    pthread_mutex_unlock(&lock);
    return build != NULL;
}

static void *finish_build(void *argument)
{
    struct build *build = argument;

    faulty_sleep(self.number * 1000);
    pthread_mutex_lock(&lock);
    struct build **link = &builds;
    while (*link != build)
        link = &(*link)->next;
    *link = build->next;
    pthread_mutex_unlock(&lock);
    build->notify(build->program, build->data);
    faulty_driver.clReleaseProgram(build->program);
    free(build);
    return NULL;
}

/* Returns what the call returns, given the code that the work ended with. */
static cl_int call_back_later(cl_program program, cl_int code, notify_function *notify, void *data)
{
    const bool began = code == CL_SUCCESS || code == CL_BUILD_PROGRAM_FAILURE ||
                       code == CL_COMPILE_PROGRAM_FAILURE || code == CL_LINK_PROGRAM_FAILURE;
    if (!notify || !program || !began)
        return code;

    struct build *build = faulty_resize(NULL, sizeof *build);
    faulty_driver.clRetainProgram(program);
    pthread_mutex_lock(&lock);
    *build = (struct build){builds, program, notify, data};
    builds = build;
    pthread_mutex_unlock(&lock);

    pthread_t thread;
    if (pthread_create(&thread, NULL, finish_build, build) != 0)
        faulty_abort("no thread for a build's callback");
    pthread_detach(thread);
    return CL_SUCCESS;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, notify_function *notify, void *data)
{
    if (is_in_progress(program))
        return CL_INVALID_OPERATION;
    const cl_int code =
        self.next.clBuildProgram(program, count, devices, options, NULL, notify ? NULL : data);
    return call_back_later(program, code, notify, data);
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                              const char *options, cl_uint header_count, const cl_program *headers,
                              const char **names, notify_function *notify, void *data)
{
    if (is_in_progress(program))
        return CL_INVALID_OPERATION;
    const cl_int code = self.next.clCompileProgram(program, count, devices, options, header_count, headers,
                                                   names, NULL, notify ? NULL : data);
    return call_back_later(program, code, notify, data);
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint input_count, const cl_program *inputs,
                               notify_function *notify, void *data, cl_int *error)
{
    for (cl_uint i = 0; inputs && i < input_count; i++)
        if (is_in_progress(inputs[i]))
            return faulty_refuse(error, CL_INVALID_OPERATION);

    cl_int code = CL_SUCCESS;
    cl_program linked = self.next.clLinkProgram(context, count, devices, options, input_count, inputs, NULL,
                                                notify ? NULL : data, &code);
    code = call_back_later(linked, code, notify, data);
    if (error)
        *error = code;
    return linked;
}

static cl_int get_build_info(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                             void *value, size_t *size_ret)
{
    static const cl_build_status status = CL_BUILD_IN_PROGRESS;

    if (name == CL_PROGRAM_BUILD_STATUS && is_in_progress(program))
        return faulty_answer(&status, sizeof status, size, value, size_ret);
    return self.next.clGetProgramBuildInfo(program, device, name, size, value, size_ret);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *error)
{
    if (is_in_progress(program))
        return faulty_refuse(error, CL_INVALID_PROGRAM_EXECUTABLE);
    return self.next.clCreateKernel(program, name, error);
}

static const struct faulty_mode modes[] = {
    {"builds-return-at-once", FAULTY_LAWFUL,
     "A build, compile or link with a callback reports success, and ends N ms later on another thread.",
     .number = 50,
     .hooks = {.clBuildProgram = build_program,
               .clCompileProgram = compile_program,
               .clLinkProgram = link_program,
               .clGetProgramBuildInfo = get_build_info,
               .clCreateKernel = create_kernel}},
};

FAULTY_FAMILY(self, modes)
