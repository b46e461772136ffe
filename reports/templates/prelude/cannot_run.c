static _Noreturn void cannot_run(const char *why)
{
    printf("cannot run here: %s\n", why);
    fflush(stdout);
    _exit(2);
}
