static cl_program build(const char *text, const char *build_options)
{
    static char log[65536];
    cl_int code;
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &code);
    CHECK(code);
    code = clBuildProgram(program, 0, NULL, build_options, NULL, NULL);
    if (code != CL_SUCCESS) {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        FAIL("clBuildProgram gave error %d\n%s", code, log);
    }
    return program;
}
