/* One test on several host threads. */
#include "device/state.h"

#include <string.h>

struct thread {
    pthread_t handle;
    const struct test *parent;
    void (*body)(struct test *test, size_t index, void *shared);
    void *shared;
    size_t index;
    size_t count;
    pthread_rwlock_t *gate;
    struct outcome outcome;
};

static void *run_thread(void *argument)
{
    struct thread *thread = argument;
    pthread_rwlock_rdlock(thread->gate);
    pthread_rwlock_unlock(thread->gate);

    struct test *test = test_begin_beside(thread->parent, thread->count);
    thread->body(test, thread->index, thread->shared);
    thread->outcome = test_end(test);
    return NULL;
}

static void add_tallies(struct test *test, const struct outcome *from)
{
    struct outcome *to = &test->outcome;
    to->bytes_checked += from->bytes_checked;
    to->facts_checked += from->facts_checked;
    to->largest_group = max_u64(to->largest_group, from->largest_group);
    if (from->warning.length)
        test_warn(test, "%s", strbuf_text(&from->warning));
}

/* Of the threads' endings the weightiest is the test's. A failed command excuses the errors that other
 * threads then get from the same context, but not their wrong data. */
enum weight {
    WEIGHT_NONE,
    WEIGHT_SKIP,
    WEIGHT_RESTART,
    WEIGHT_REFUSAL,
    WEIGHT_FAULT,
    WEIGHT_FAILED_COMMAND,
    WEIGHT_WRONG_DATA
};

static enum weight weight_of(const struct outcome *outcome)
{
    if (outcome->restart.call)
        return outcome->restart.in_event ? WEIGHT_FAILED_COMMAND : WEIGHT_RESTART;
    switch (outcome->observation.symptom) {
    case SYMPTOM_NONE:
        return WEIGHT_NONE;
    case SYMPTOM_UNSUPPORTED:
        return WEIGHT_SKIP;
    case SYMPTOM_REFUSED:
        return WEIGHT_REFUSAL;
    case SYMPTOM_WRONG_DATA:
        return WEIGHT_WRONG_DATA;
    default:
        return WEIGHT_FAULT;
    }
}

static void adopt_ending(struct test *test, const struct thread *thread)
{
    const struct observation *seen = &thread->outcome.observation;
    struct outcome *to = &test->outcome;
    to->restart = thread->outcome.restart;
    if (seen->symptom == SYMPTOM_NONE)
        return;
    outcome_observe(to, seen->symptom, &seen->rule, "%s", seen->message);
    to->observation.call = seen->call;
    to->observation.code = seen->code;
    to->observation.injected = seen->injected;
    to->observation.modest = seen->modest;
    test_detail(test, "%sseen on host thread %zu", strbuf_text(&thread->outcome.details), thread->index);
}

static void take_in(struct test *test, struct thread *threads, size_t count)
{
    const struct thread *weightiest = threads;
    for (size_t i = 0; i < count; i++) {
        add_tallies(test, &threads[i].outcome);
        if (weight_of(&threads[i].outcome) > weight_of(&weightiest->outcome))
            weightiest = &threads[i];
    }
    if (count)
        adopt_ending(test, weightiest);
    for (size_t i = 0; i < count; i++)
        outcome_release(&threads[i].outcome);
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
        threads[started] = (struct thread){
            .parent = test, .body = body, .shared = shared, .index = started, .count = count, .gate = &gate};
        problem = pthread_create(&threads[started].handle, NULL, run_thread, &threads[started]);
        if (problem)
            break;
    }
    pthread_rwlock_unlock(&gate);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i].handle, NULL);
    take_in(test, threads, started);
    if (problem)
        test_mistake(test, "cannot start host thread %zu of %zu: %s", started + 1, count, strerror(problem));
}
