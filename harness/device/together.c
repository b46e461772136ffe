/* Calls that reach the driver at the same moment. Their threads take turns at everything else, so the test
 * never has two of them at once. */
#include "device/call.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

enum {
    SPINS = 20000 /* before a thread gives up its core to those that it waits for */
};

struct meeting {
    struct test *test;
    pthread_mutex_t turn;
    _Atomic size_t absent;
};

struct caller {
    struct meeting *meeting;
    struct call *call;
    pthread_t thread;
    size_t later; /* how many come after it */
    bool has_arrived;
};

static void arrive(struct caller *caller)
{
    caller->meeting->absent -= !caller->has_arrived;
    caller->has_arrived = true;
}

/* It spins, since threads that are woken leave microseconds apart. */
static void around_driver(void *state, bool entering)
{
    struct caller *caller = state;
    if (!entering) {
        pthread_mutex_lock(&caller->meeting->turn);
        return;
    }
    pthread_mutex_unlock(&caller->meeting->turn);
    arrive(caller);
    for (uint64_t spins = 0; caller->meeting->absent; spins++)
        if (spins > SPINS)
            sched_yield();
}

static void *make_call(void *state)
{
    struct caller *caller = state;
    caller->call->around_driver = around_driver;
    caller->call->around_state = caller;
    /* They set out in their order, in which a recording can be replayed by one thread. */
    while (caller->meeting->absent > caller->later + 1)
        sched_yield();
    pthread_mutex_lock(&caller->meeting->turn);
    call_make(caller->meeting->test, caller->call);
    pthread_mutex_unlock(&caller->meeting->turn);
    arrive(caller);
    return NULL;
}

void calls_make_together(struct test *test, struct call *calls, size_t count)
{
    if (count == 0 || count > MOST_TOGETHER)
        die("%zu calls cannot be made together", count);
    struct meeting meeting = {test, PTHREAD_MUTEX_INITIALIZER, count};
    struct caller callers[MOST_TOGETHER];
    size_t started = 1;
    int problem = 0;
    for (size_t i = 0; i < count; i++) {
        callers[i] = (struct caller){.meeting = &meeting, .call = &calls[i], .later = count - 1 - i};
        calls[i].joins = i > 0;
    }
    pthread_mutex_lock(&meeting.turn);
    while (started < count && !problem) {
        problem = pthread_create(&callers[started].thread, NULL, make_call, &callers[started]);
        started += !problem;
    }
    if (problem)
        test_mistake(test, "cannot start host thread %zu of %zu: %s", started + 1, count, strerror(problem));
    meeting.absent -= count - started;
    pthread_mutex_unlock(&meeting.turn);
    make_call(&callers[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(callers[i].thread, NULL);
}
