/* Waits for the newest command, whose error may show only in its event. */
static inline void settle(int may_run_out)
{
    if (outcome != CL_SUCCESS)
        return;
    clWaitForEvents(1, &newest);
    CHECK(clGetEventInfo(newest, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof outcome, &outcome, NULL));
    if (outcome < 0 && may_run_out)
        exit(0); /* as it may, and nothing is promised of the context from here on */
}
