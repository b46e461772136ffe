static void on_event_retain(cl_event event, cl_int status, void *log)
{
    cl_int code = clRetainEvent(event);
    if (!code)
        code = clReleaseEvent(event);
    log_callback(log, code ? code : status);
}
