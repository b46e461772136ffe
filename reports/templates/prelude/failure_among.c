/* A call can succeed while its command fails. */
static cl_int failure_among(const cl_event *events, size_t count)
{
    cl_int status = CL_COMPLETE;
    for (size_t i = 0; i < count && status >= 0; i++)
        if (events[i])
            clGetEventInfo(events[i], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status < 0 ? status : CL_SUCCESS;
}
