/* Faults in creating, compiling, linking and loading programs. */
#include "faulty.h"

static struct faulty_family self;

typedef void notify_function(cl_program, void *);

enum {
    MOST_HEADERS = 16
};

static cl_program ignore_lengths(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    return self.next.clCreateProgramWithSource(context, count, strings, count > 1 ? NULL : lengths, error);
}

static cl_int build_once(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                         notify_function *notify, void *data)
{
    size_t kernels = 0;

    if (!notify && faulty_driver.clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof kernels, &kernels,
                                                  NULL) == CL_SUCCESS)
        return CL_SUCCESS;
    return self.next.clBuildProgram(program, count, devices, options, notify, data);
}

static cl_int take_last_header(cl_program program, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint header_count, const cl_program *headers,
                               const char **names, notify_function *notify, void *data)
{
    cl_program chosen[MOST_HEADERS];
    const bool applies = headers && names && header_count <= MOST_HEADERS;

    for (cl_uint i = 0; applies && i < header_count; i++)
        for (cl_uint k = i; k < header_count; k++)
            if (k == i || strcmp(names[i], names[k]) == 0)
                chosen[i] = headers[k];
    return self.next.clCompileProgram(program, count, devices, options, header_count,
                                      applies ? chosen : headers, names, notify, data);
}

static cl_program shorten_library(cl_context context, cl_uint count, const cl_device_id *devices,
                                  const char *options, cl_uint input_count, const cl_program *inputs,
                                  notify_function *notify, void *data, cl_int *error)
{
    if (input_count > 1 && options && strstr(options, "-create-library"))
        input_count = 1;
    return self.next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data,
                                   error);
}

static cl_int notify_twice(cl_program program, cl_uint count, const cl_device_id *devices,
                           const char *options, notify_function *notify, void *data)
{
    const cl_int code = self.next.clBuildProgram(program, count, devices, options, notify, data);

    if (code == CL_SUCCESS && notify)
        notify(program, data);
    return code;
}

static cl_program leave_status(cl_context context, cl_uint count, const cl_device_id *devices,
                               const size_t *lengths, const unsigned char **binaries, cl_int *status,
                               cl_int *error)
{
    cl_program loaded =
        self.next.clCreateProgramWithBinary(context, count, devices, lengths, binaries, NULL, error);

    if (loaded)
        return loaded;
    return self.next.clCreateProgramWithBinary(context, count, devices, lengths, binaries, status, error);
}

static bool has_source(cl_kernel kernel)
{
    cl_program program = NULL;
    size_t size = 0;

    faulty_driver.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL);
    faulty_driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    return size > 1;
}

static cl_int lose_group_without_source(struct faulty_command *command)
{
    if (!faulty_is_launch(command) || command->dimensions != 1 || !command->global || !command->local ||
        has_source(command->kernel))
        return self.submit(command);
    if (command->global[0] <= command->local[0])
        return faulty_drop(command);

    struct faulty_command shorter = *command;
    const size_t global = command->global[0] - command->local[0];
    shorter.global = &global;
    return self.submit(&shorter);
}

static cl_int build_nothing(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    (void)program, (void)count, (void)devices, (void)options, (void)notify, (void)data;
    return CL_BUILD_PROGRAM_FAILURE;
}

static const struct faulty_mode modes[] = {
    {"builds-nothing", FAULTY_DEFECT, "Every build fails.", .hooks.clBuildProgram = build_nothing},
    {"source-lengths-ignored", FAULTY_DEFECT, "Where a source has several strings, each is read to its null.",
     .hooks.clCreateProgramWithSource = ignore_lengths},
    {"rebuild-ignored", FAULTY_DEFECT, "A program that has an executable is not built again.",
     .hooks.clBuildProgram = build_once},
    {"last-header-wins", FAULTY_DEFECT, "Of two embedded headers with one name, the last is used.",
     .hooks.clCompileProgram = take_last_header},
    {"library-of-first-input", FAULTY_DEFECT, "A library holds only the first of its inputs.",
     .hooks.clLinkProgram = shorten_library},
    {"build-calls-back-twice", FAULTY_DEFECT, "A build's callback is called twice.",
     .hooks.clBuildProgram = notify_twice},
    {"binary-status-unset", FAULTY_DEFECT, "The status of a binary is stored only if it is refused.",
     .hooks.clCreateProgramWithBinary = leave_status},
    {"sourceless-group-lost", FAULTY_DEFECT,
     "A kernel that was linked, or loaded from a binary, does not run its last work-group.",
     .command = lose_group_without_source},
};

FAULTY_FAMILY(self, modes)
