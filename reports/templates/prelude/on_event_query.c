static void on_event_query(cl_event event, cl_int status, void *log)
{
    cl_int now = CL_QUEUED;
    cl_int code = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof now, &now, NULL);
    log_callback(log, code ? code : now > status ? now : status);
}
