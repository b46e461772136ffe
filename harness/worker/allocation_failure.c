#include "worker/allocation_failure.h"

#include "base/libc.h"
#include "base/random.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SITE_FRAMES = 6, /* about half are ours, and then one is often operator new */
    MOST_SITES = 32768,
    SITE_SLOTS = 2 * MOST_SITES
};

enum phase {
    PHASE_IDLE,
    PHASE_COUNT,
    PHASE_FAIL
};

struct counter {
    struct allocation_watch watch;
    enum phase phase;
    uint64_t target;
    struct allocation_note *note;
    pthread_mutex_t lock; /* a test may call from several threads */
    uint64_t count;
    uint64_t *sites;  /* a hash set */
    uint64_t *firsts; /* the first allocation at each site, in order */
    size_t site_count;
};

static void note_site(struct counter *counter)
{
    void *frames[SITE_FRAMES] = {0};
    libc_backtrace(frames, SITE_FRAMES);
    uint64_t site = 0;
    for (size_t i = 0; i < SITE_FRAMES; i++)
        site = random_mix(site + (uintptr_t)frames[i]);
    site |= UINT64_C(1) << 63;
    size_t slot = site % SITE_SLOTS;
    while (counter->sites[slot] && counter->sites[slot] != site)
        slot = (slot + 1) % SITE_SLOTS;
    if (counter->sites[slot] || counter->site_count == MOST_SITES)
        return;
    counter->sites[slot] = site;
    counter->firsts[counter->site_count++] = counter->count;
}

static bool count_and_fail(struct allocation_watch *watch, const char *call, size_t size)
{
    struct counter *counter = (struct counter *)watch;
    if (counter->phase == PHASE_IDLE)
        return false;
    pthread_mutex_lock(&counter->lock);
    const bool fails = ++counter->count == counter->target;
    if (counter->phase == PHASE_COUNT)
        note_site(counter);
    pthread_mutex_unlock(&counter->lock);
    if (fails) {
        struct allocation_note *note = counter->note;
        note->size = size;
        snprintf(note->call, sizeof note->call, "%s", call);
        stack_note_take(&note->stack);
        note->failed = counter->target;
    }
    return fails;
}

/* All of them where `most` allows, and otherwise the first at each of some sites, evenly spread. */
static void choose(const struct counter *counter, uint64_t most)
{
    struct allocation_note *note = counter->note;
    const bool takes_all = counter->count <= most;
    note->count = counter->count;
    note->chosen_count = takes_all ? counter->count : min_u64(counter->site_count, most);
    for (uint64_t i = 0; i < note->chosen_count; i++)
        note->chosen[i] = takes_all ? i + 1 : counter->firsts[i * counter->site_count / note->chosen_count];
}

static bool is_clean(const struct outcome *outcome)
{
    return outcome->observation.symptom == SYMPTOM_NONE && !outcome->warning.length && !outcome->abandoned;
}

static void run_again(struct session *session, const struct job *job, struct execution *execution,
                      struct outcome *outcome)
{
    outcome_release(outcome);
    execution->ladder = (struct ladder){0};
    *outcome = run_attempts(session, job, execution);
}

static void run_phases(struct session *session, const struct job *job, struct execution *execution,
                       struct counter *counter, struct outcome *outcome)
{
    run_again(session, job, execution, outcome);
    if (outcome->observation.symptom == SYMPTOM_NONE && outcome->abandoned)
        outcome_observe(outcome, SYMPTOM_MISTAKE, NULL,
                        "a case that fails a user event cannot have `fail_allocation`: its context is then "
                        "unfit for another run");
    if (!is_clean(outcome))
        return;
    counter->phase = counter->target ? PHASE_FAIL : PHASE_COUNT;
    run_again(session, job, execution, outcome);
    counter->phase = PHASE_IDLE;
    if (!is_clean(outcome))
        return;
    if (counter->count < max_u64(counter->target, 1)) {
        outcome_observe(outcome, SYMPTOM_UNSUPPORTED, NULL,
                        "the driver makes %" PRIu64 " allocations in %s on the calling thread",
                        counter->count,
                        execution->watched_call ? execution->watched_call : "the test's calls");
    } else if (counter->target) {
        run_again(session, job, execution, outcome);
        if (!is_clean(outcome))
            strbuf_add(&outcome->details, "this showed only when the test was run once more\n");
    }
}

struct outcome run_with_failed_allocation(struct session *session, const struct job *job, struct param key,
                                          struct execution *execution)
{
    struct outcome outcome = {0};
    job->allocation_note->failed = 0;
    const char *obstacle = allocator_obstacle();
    if (obstacle) {
        outcome_observe(&outcome, SYMPTOM_UNSUPPORTED, NULL, "allocations cannot be made to fail: %s",
                        obstacle);
        return outcome;
    }
    struct counter counter = {.watch = {count_and_fail},
                              .target = job->allocation,
                              .note = job->allocation_note,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .sites = xcalloc(SITE_SLOTS, sizeof *counter.sites),
                              .firsts = xcalloc(MOST_SITES, sizeof *counter.firsts)};
    const char *call = as_text(param_at(key, "call"));
    execution->watched_call = strcmp(call, "any") == 0 ? NULL : call;
    execution->watch = &counter.watch;
    run_phases(session, job, execution, &counter, &outcome);
    execution->watch = NULL;
    if (outcome.observation.symptom == SYMPTOM_UNSUPPORTED && !execution->was_watched &&
        outcome.bytes_checked + outcome.facts_checked)
        outcome_observe(&outcome, SYMPTOM_MISTAKE, NULL, "no allocation was failed: the test never calls %s",
                        call);
    if (!counter.target)
        choose(&counter, as_u64(param_at(key, "most")));
    free(counter.sites);
    free(counter.firsts);
    return outcome;
}
