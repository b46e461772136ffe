static inline void add_define(char *options, size_t room, const char *name, unsigned long long value)
{
    snprintf(options + strlen(options), room - strlen(options), "%s-D%s=%llu", *options ? " " : "", name,
             value);
}

static inline cl_program try_build(const char *source, const char *options)
{
    static char log[1 << 16];
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &outcome);
    TRY(clBuildProgram(program, 1, &device, options, NULL, NULL));
    if (outcome == CL_SUCCESS)
        return program;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
    fprintf(stderr, "%s\n", log);
    return NULL;
}

static inline cl_kernel try_kernel(cl_program program, const char *name)
{
    return program ? clCreateKernel(program, name, &outcome) : NULL;
}
