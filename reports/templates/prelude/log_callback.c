/* The log is three numbers: the calls so far, the last status, and how many callbacks came before it. */
static void log_callback(_Atomic cl_int *log, cl_int status)
{
    static _Atomic cl_int total;
    if (!log)
        return;
    log[1] = status;
    log[2] = total++;
    log[0]++;
}
