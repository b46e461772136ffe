/* Looks for a smaller test that fails in the same way, among the candidates that its kind offers
 * (model/shrink.h). The caller runs each candidate and hands back its outcome. */
#pragma once

#include "supervisor/triage/job_sequence.h"

struct shrinker {
    struct pool_job smallest;   /* the smallest test seen to fail */
    struct job_outcome failure; /* and how it did */
    struct pairs settings;      /* key -> value: what makes it from the test of the plan */
    struct pool_job candidate;
    struct pairs candidate_settings;
    bool exhausted; /* the kind has no further candidate */
    uint64_t memory_budget;
    struct shrink shrink;
    struct arena arena;           /* the kind's, and that of every candidate that failed */
    struct arena candidate_arena; /* of the present one */
};

/* Takes the outcome over. The shrinker must not move until it is released. */
void shrinker_init(struct shrinker *shrinker, const struct pool_job *job, struct job_outcome failure,
                   uint64_t memory_budget);
void shrinker_release(struct shrinker *shrinker);

/* Sets `candidate` and its settings, or returns false where there is none. */
bool shrinker_next(struct shrinker *shrinker);
/* Takes the outcome over. */
void shrinker_learn(struct shrinker *shrinker, struct job_outcome outcome);
