static void on_event_signal(cl_event event, cl_int status, void *log)
{
    cl_context owner = NULL;
    cl_int code = clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), (void *)&owner, NULL);
    cl_event user = code ? NULL : clCreateUserEvent(owner, &code);
    if (!code)
        code = clSetUserEventStatus(user, CL_COMPLETE);
    if (!code)
        code = clReleaseEvent(user);
    log_callback(log, code ? code : status);
}
