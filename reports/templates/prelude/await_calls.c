static int await_calls(const void *log, cl_int calls)
{
    for (int tries = 0; tries < 1000 && *(const _Atomic cl_int *)log < calls; tries++)
        usleep(10000);
    return *(const _Atomic cl_int *)log >= calls;
}
