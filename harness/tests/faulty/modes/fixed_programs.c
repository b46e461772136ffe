/* Defects in builds, binaries and printf that real drivers have had and fixed. */
#include "fixed_notes.h"

static struct faulty_family self;

typedef void build_notify(cl_program program, void *data);

static bool has_source(cl_program program)
{
    size_t size = 0;

    faulty_driver.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    return size > 1;
}

static bool is_compiled_object(cl_program program)
{
    cl_device_id devices[64] = {0};
    cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;

    if (faulty_driver.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, NULL))
        return false;
    faulty_driver.clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BINARY_TYPE, sizeof type, &type,
                                        NULL);
    return type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
}

static cl_int fail_build(cl_program program, build_notify *notify, void *data, cl_int code)
{
    if (notify)
        notify(program, data);
    return code;
}

/* After clvk, which took the source of a program that it had compiled once for intermediate code. */
static cl_int fail_second_compile(cl_program program, cl_uint count, const cl_device_id *devices,
                                  const char *options, cl_uint header_count, const cl_program *headers,
                                  const char **names, build_notify *notify, void *data)
{
    if (has_source(program) && is_compiled_object(program))
        return fail_build(program, notify, data, CL_COMPILE_PROGRAM_FAILURE);
    return self.next.clCompileProgram(program, count, devices, options, header_count, headers, names, notify,
                                      data);
}

/* After clvk, which passed the options to its compiler through a shell, unquoted. */
static cl_int fail_on_brackets(cl_program program, cl_uint count, const cl_device_id *devices,
                               const char *options, build_notify *notify, void *data)
{
    if (options && strpbrk(options, "()") && has_source(program))
        return fail_build(program, notify, data, CL_BUILD_PROGRAM_FAILURE);
    return self.next.clBuildProgram(program, count, devices, options, notify, data);
}

/* After clvk, whose binaries did not record their type. */
static cl_int call_object_executable(cl_program program, cl_device_id device, cl_program_build_info name,
                                     size_t size, void *value, size_t *size_ret)
{
    static const cl_program_binary_type executable = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    cl_int status = self.next.clGetProgramBuildInfo(program, device, name, size, value, size_ret);

    if (status == CL_SUCCESS && name == CL_PROGRAM_BINARY_TYPE && !has_source(program) &&
        is_compiled_object(program))
        return faulty_answer(&executable, sizeof executable, size, value, size_ret);
    return status;
}

/* After clvk, which answered with its empty list of kernels before any build. */
static cl_int count_unbuilt_kernels(cl_program program, cl_program_info name, size_t size, void *value,
                                    size_t *size_ret)
{
    static const size_t none = 0;
    cl_int status = self.next.clGetProgramInfo(program, name, size, value, size_ret);

    if (status == CL_INVALID_PROGRAM_EXECUTABLE && name == CL_PROGRAM_NUM_KERNELS)
        return faulty_answer(&none, sizeof none, size, value, size_ret);
    if (status == CL_INVALID_PROGRAM_EXECUTABLE && name == CL_PROGRAM_KERNEL_NAMES)
        return faulty_answer("", 1, size, value, size_ret);
    return status;
}

/* PoCL merges sub-devices in its answers, so a context has a note for each device that it was given. */
static cl_context note_devices(const cl_context_properties *properties, cl_uint count,
                               const cl_device_id *devices,
                               void (*notify)(const char *, const void *, size_t, void *), void *data,
                               cl_int *error)
{
    cl_context context = self.next.clCreateContext(properties, count, devices, notify, data, error);

    for (cl_uint i = 0; context && i < count; i++)
        note_set(context, i, devices[i]);
    return context;
}

static cl_int note_partial_build(cl_program program, cl_uint count, const cl_device_id *devices,
                                 const char *options, build_notify *notify, void *data)
{
    cl_int status = self.next.clBuildProgram(program, count, devices, options, notify, data);
    cl_context context = NULL;

    if (status != CL_SUCCESS || !faulty_find(program))
        return status;
    faulty_driver.clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context, NULL);
    note_set(program, 0, count ? note_get(context, count) : NULL);
    return status;
}

/* After Rusticl, which looked for the kernel on devices that the program was not built for. */
static cl_kernel refuse_partial_build(cl_program program, const char *name, cl_int *error)
{
    if (note_get(program, 0))
        return faulty_refuse(error, CL_INVALID_PROGRAM_EXECUTABLE);
    return self.next.clCreateKernel(program, name, error);
}

/* Copies a string literal's text up to its closing quote, and returns the position of that. */
static const char *unescape_twice(FILE *out, const char *text)
{
    while (*text && *text != '"') {
        if (strncmp(text, "\\\\", 2) == 0) {
            text += 2;
            if (*text == 'n')
                fputc('\\', out);
            if (!*text || *text == '"')
                break;
        }
        if (text[0] == '\\' && text[1])
            fputc(*text++, out);
        fputc(*text++, out);
    }
    return text;
}

/* After Intel's compute-runtime, which interpreted escapes that the compiler had already resolved. */
static void rewrite_formats(FILE *out, const char *source, cl_context context)
{
    static const char opening[] = "printf(\"";

    (void)context;
    for (const char *call = strstr(source, opening); call; call = strstr(source, opening)) {
        const char *format = call + strlen(opening);
        fwrite(source, 1, (size_t)(format - source), out);
        source = unescape_twice(out, format);
    }
    fputs(source, out);
}

static const struct faulty_mode modes[] = {
    {"second-compile-fails", FAULTY_DEFECT,
     "clCompileProgram fails on a source program that is already a compiled object.",
     .hooks.clCompileProgram = fail_second_compile},
    {"bracketed-option-fails", FAULTY_DEFECT, "A build fails if its options hold a round bracket.",
     .hooks.clBuildProgram = fail_on_brackets},
    {"reloaded-object-called-executable", FAULTY_DEFECT,
     "A program made from a compiled object's binary says that it is an executable.",
     .hooks.clGetProgramBuildInfo = call_object_executable},
    {"unbuilt-program-counts-kernels", FAULTY_DEFECT,
     "The queries for a program's kernel count and names succeed when it has no executable.",
     .hooks.clGetProgramInfo = count_unbuilt_kernels},
    {"partial-build-has-no-kernels", FAULTY_DEFECT,
     "clCreateKernel fails if the last build left out a device or sub-device of the context.",
     .hooks.clCreateContext = note_devices, .hooks.clBuildProgram = note_partial_build,
     .hooks.clCreateKernel = refuse_partial_build, .watch = notes_watch},
    {"printf-backslash-escapes", FAULTY_DEFECT,
     "printf takes a literal backslash in its format for the start of an escape.",
     .rewrite = rewrite_formats},
};

FAULTY_FAMILY(self, modes)
