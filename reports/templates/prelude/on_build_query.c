static void on_build_query(cl_program built, void *log)
{
    cl_device_id targets[64] = {0};
    cl_build_status status = CL_BUILD_NONE;
    size_t length = 0;
    cl_int code = clGetProgramInfo(built, CL_PROGRAM_DEVICES, sizeof targets, (void *)targets, NULL);
    if (!code)
        code =
            clGetProgramBuildInfo(built, targets[0], CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
    if (!code)
        code = clGetProgramBuildInfo(built, targets[0], CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
    log_callback(log, code ? code : status);
}
