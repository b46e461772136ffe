static void on_event_profile(cl_event event, cl_int status, void *log)
{
    cl_ulong end = 0;
    cl_int code = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    log_callback(log, code ? code : status);
}
