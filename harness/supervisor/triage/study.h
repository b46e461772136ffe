/* Makes the finding for a group of failures from the first of them: tries it without optimisation, shrinks
 * it, and writes its reproducer. The caller runs each experiment and hands back its outcome. */
#pragma once

#include "supervisor/triage/experiment.h"
#include "supervisor/triage/search.h"

struct study {
    struct run *run;
    const struct subject *subject;
    struct prelude prelude;
    struct arena arena;
    json_t *finding;
    json_t *settings;                  /* key -> the number that it was shrunk to */
    struct task smallest;              /* the smallest form seen to fail */
    struct experiment_outcome failure; /* and how it did */
    struct task tried;
    bool tries_unoptimised;
    bool shrinks;
    size_t pass; /* through the keys to shrink */
    bool searching;
    struct search search;
    uint64_t first_number; /* of this pass */
    bool first_is_guess;   /* and so was never seen to fail */
    double deadline;
};

/* Takes the outcome over. Returns false, with nothing to end, where the result needs no finding. */
bool study_begin(struct study *study, struct run *run, const struct subject *subject,
                 struct experiment_outcome outcome, struct prelude prelude);
/* Returns false once there is nothing more to try, or no more time. */
bool study_next(struct study *study, struct experiment *experiment);
/* The outcome is empty where the experiment ran past its deadline. */
void study_learn(struct study *study, struct experiment_outcome outcome, double seconds);
/* At any stage. Records the finding with what is known. */
void study_end(struct study *study);
