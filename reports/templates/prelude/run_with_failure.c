#include <time.h>
static void run_once(void (*test)(void))
{
    if (NEW_CONTEXT)
        OK((context = clCreateContext(NULL, 1, &device, NULL, NULL, &err), err));
    OK((queue = clCreateCommandQueue(context, device, 0, &err), err));
    test();
}

/* A warm-up, the run with the failure, and one more, which a lock that was left held would stop. */
static void run_with_failure(void (*test)(void))
{
    const time_t start = time(NULL);
    run_once(test);
    *has_warmed_up = 1;
    countdown = nth;
    alarm(getenv("NTH") ? 0 : 3 + 3 * (time(NULL) - start));
    run_once(test);
    if (countdown > 0)
        _exit(NOT_REACHED);
    run_once(test);
    _exit(0);
}
