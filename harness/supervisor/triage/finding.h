/* Records a test's final result, and makes a finding of it if it is the first with its cause: shrinks the
 * test, tries it without optimisation, and writes its reproducer. The caller runs each job and hands back its
 * outcome.
 *
 * Where it takes the shrunk test to tell the cause, the result is recorded only after shrinking. One that
 * --resume read from the journal is not recorded again. */
#pragma once

#include "supervisor/triage/reproducer.h"
#include "supervisor/triage/shrinker.h"

enum finding_step {
    STEP_SHRINK,
    STEP_UNOPTIMISED,
    STEP_REPRODUCER,
    STEP_DONE
};

struct finding {
    struct run *run;
    const struct planned_test *test;
    struct prelude prelude;
    enum finding_step step;
    struct result *unrecorded; /* the result, while its signature is not known */
    struct record *record;     /* NULL once the failure has joined another finding */
    struct shrinker shrinker;
    struct reproducer reproducer;
    double deadline;
};

/* Takes the outcome over. Returns false, with nothing to end, where the result needs no finding. */
bool finding_begin(struct finding *finding, struct run *run, const struct planned_test *test,
                   struct job_outcome outcome, struct prelude prelude);
/* Returns false once there is nothing more to try, or no more time. */
bool finding_next(struct finding *finding, struct job_sequence *sequence);
/* The outcome is empty where the job ran past its deadline. */
void finding_learn(struct finding *finding, struct job_outcome outcome, double seconds);
/* At any stage. Records what is known. */
void finding_end(struct finding *finding);
