static void on_event_enqueue(cl_event event, cl_int status, void *log)
{
    cl_command_queue owner = NULL;
    cl_int code =
        clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), (void *)&owner, NULL);
    if (!code)
        code = clEnqueueMarkerWithWaitList(owner, 1, &event, NULL);
    if (!code)
        code = clFlush(owner);
    log_callback(log, code ? code : status);
}
