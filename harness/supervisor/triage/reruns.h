/* From a test's first result to its final one (docs/triage.md, "Reruns"). An unexpected result is run again
 * in a fresh worker, and where it then passes, after the tests that came before it. That tells `fail` from
 * `flaky`, and both from a refusal that other work brought about. The caller runs each job, records it, and
 * hands back its outcome. */
#pragma once

#include "supervisor/triage/job_sequence.h"
#include "supervisor/triage/search.h"

enum rerun_stage {
    RERUN_DONE,
    RERUN_FRESH,  /* in a fresh worker, `left` more times */
    RERUN_SEARCH, /* after earlier tests, for the fewest that make it fail */
    RERUN_CONFIRM /* after those once more, since a failure can also come by chance */
};

struct reruns {
    const struct run *run;
    const struct planned_test *test;
    enum rerun_stage stage;
    struct job_outcome outcome; /* as it stands */
    bool replaced;              /* it is a rerun's, whose records are not in the journal */
    uint32_t failures;
    uint32_t left;

    struct job_outcome passed; /* of the fresh rerun that passed, if one did */
    struct prelude history;    /* what the worker had run before the test */
    struct prelude prelude;    /* what the failure needs before it */
    struct prelude tried;      /* in the present job */
    struct search search;      /* over the number of earlier tests; zeroed until some make it fail */
    double search_deadline;
};

/* Takes the outcome over. The history must stay as it is until the end. */
void reruns_begin(struct reruns *reruns, const struct run *run, const struct planned_test *test,
                  struct job_outcome first, struct prelude history);
/* Returns false once the result is final. */
bool reruns_next(const struct reruns *reruns, struct job_sequence *sequence);
void reruns_learn(struct reruns *reruns, struct job_outcome outcome, double seconds);
/* At any stage. Hands over the outcome as it stands, which needs `reruns->prelude` before it. The outcome is
 * empty if the run stopped before a required rerun. */
struct job_outcome reruns_end(struct reruns *reruns);
