/* One test on several host threads. */
#include "device/state.h"

#include <string.h>

struct thread {
    pthread_t handle;
    const struct test *parent;
    void (*body)(struct test *test, size_t index, void *shared);
    void *shared;
    size_t index;
    pthread_rwlock_t *gate;
    struct outcome outcome;
};

static void *run_thread(void *argument)
{
    struct thread *thread = argument;
    pthread_rwlock_rdlock(thread->gate);
    pthread_rwlock_unlock(thread->gate);

    struct test *test = test_begin_beside(thread->parent);
    thread->body(test, thread->index, thread->shared);
    thread->outcome = test_end(test);
    return NULL;
}

static void take_in(struct test *test, const struct thread *thread)
{
    const struct outcome *from = &thread->outcome;
    struct outcome *to = &test->outcome;
    to->bytes_checked += from->bytes_checked;
    to->facts_checked += from->facts_checked;
    to->largest_group = max_u64(to->largest_group, from->largest_group);
    if (from->warning.length)
        test_warn(test, "%s", strbuf_text(&from->warning));

    /* An observation outranks another thread's wish to start again. */
    const struct observation *seen = &from->observation;
    if (to->observation.symptom != SYMPTOM_NONE)
        return;
    if (seen->symptom == SYMPTOM_NONE) {
        to->restart = from->restart.call ? from->restart : to->restart;
        return;
    }
    to->restart.call = NULL;
    outcome_observe(to, seen->symptom, &seen->rule, "%s", seen->message);
    to->observation.call = seen->call;
    to->observation.code = seen->code;
    to->observation.injected = seen->injected;
    test_detail(test, "%sseen on host thread %zu", strbuf_text(&from->details), thread->index);
}

void test_in_threads(struct test *test, size_t count,
                     void (*body)(struct test *test, size_t index, void *shared), void *shared)
{
    if (!test_ok(test))
        return;
    /* The gate holds the threads until all exist, so that they really overlap. */
    pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
    pthread_rwlock_wrlock(&gate);
    struct thread *threads = arena_alloc(&test->arena, count, sizeof *threads);
    size_t started = 0;
    int problem = 0;
    for (; started < count; started++) {
        threads[started] =
            (struct thread){.parent = test, .body = body, .shared = shared, .index = started, .gate = &gate};
        problem = pthread_create(&threads[started].handle, NULL, run_thread, &threads[started]);
        if (problem)
            break;
    }
    pthread_rwlock_unlock(&gate);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i].handle, NULL);
    for (size_t i = 0; i < started; i++) {
        take_in(test, &threads[i]);
        outcome_release(&threads[i].outcome);
    }
    if (problem)
        test_mistake(test, "cannot start host thread %zu of %zu: %s", started + 1, count, strerror(problem));
}
