#include <pthread.h>
#include <sched.h>
static _Atomic size_t absent;

/* It spins, since threads that are woken leave microseconds apart. */
static void *meet_and_call(void *call)
{
    absent--;
    for (long spins = 0; absent; spins++)
        if (spins > 20000)
            sched_yield();
    err = CL_SUCCESS;
    (*(void (**)(void))call)();
    return (void *)(intptr_t)err;
}

/* Calls the functions at the same moment, each on its own thread, and leaves their first error in `err`. */
static void run_together(void (**calls)(void), size_t count)
{
    pthread_t threads[64];
    absent = count;
    for (size_t i = 1; i < count; i++)
        NEED(pthread_create(&threads[i], NULL, meet_and_call, &calls[i]) == 0);
    void *code = meet_and_call(&calls[0]);
    for (size_t i = 1; i < count && pthread_join(threads[i], &code) == 0; i++)
        err = err ? err : (cl_int)(intptr_t)code;
}
#define TOGETHER(...)                                                                                        \
    run_together((void (*[])(void)){__VA_ARGS__}, sizeof((void *[]){__VA_ARGS__}) / sizeof(void *))
