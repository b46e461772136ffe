/* Errors of our own making. An injected call never reaches the driver. */
#include "device/state.h"

#include <string.h>

static bool matches(const struct test *test, const char *call)
{
    const struct injection *injection = &test->execution->injection;
    if (!injection->times || test->diagnosing)
        return false;
    if (injection->spares_probes && test->probing && test->probe_mode == PROBE_ONCE)
        return false;
    return !injection->call || strcmp(injection->call, call) == 0;
}

/* Whether any of the next `count` matching calls is to fail. */
static bool is_due(const struct injection *injection, uint64_t count)
{
    return injection->seen + count > injection->after &&
           injection->seen < capped_sum(injection->after, injection->times);
}

bool injection_strikes(struct test *test, const char *call, bool in_event)
{
    struct injection *injection = &test->execution->injection;
    if (injection->in_event != in_event || !matches(test, call))
        return false;
    pthread_mutex_lock(&test->session->lock);
    const bool due = is_due(injection, 1);
    injection->seen++;
    pthread_mutex_unlock(&test->session->lock);
    return due;
}

struct allocation_watch *watch_for(struct test *test, const char *call)
{
    struct execution *execution = test->execution;
    /* The kind judges the code of such a probe itself, and would not repeat the call. */
    const bool is_spared = test->diagnosing || (test->probing && test->probe_mode == PROBE_ONCE);
    if (!execution->watch || is_spared ||
        (execution->watched_call && strcmp(execution->watched_call, call) != 0))
        return NULL;
    pthread_mutex_lock(&test->session->lock);
    execution->was_watched = true;
    pthread_mutex_unlock(&test->session->lock);
    return execution->watch;
}

bool injection_passes_over(struct test *test, const char *const *calls)
{
    for (const char *const *call = calls; *call; call++)
        if (watch_for(test, *call))
            return false;
    struct injection *injection = &test->execution->injection;
    uint64_t count = 0;
    for (; *calls && !injection->in_event; calls++)
        count += matches(test, *calls);
    if (!count)
        return true;
    pthread_mutex_lock(&test->session->lock);
    const bool due = is_due(injection, count);
    injection->seen += due ? 0 : count;
    pthread_mutex_unlock(&test->session->lock);
    return !due;
}
