static void on_event(cl_event event, cl_int status, void *log)
{
    log_callback(log, status);
}
