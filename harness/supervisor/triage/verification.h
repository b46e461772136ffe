/* From a test's first result to its final one. An unexpected result is run again in a fresh worker, and where
 * it then passes, after the tests that came before it: that tells `fail` from `flaky`, and both from a
 * refusal that other work brought about. The caller runs each experiment and hands back its outcome. */
#pragma once

#include "supervisor/triage/experiment.h"
#include "supervisor/triage/search.h"

enum verification_stage {
    VERIFY_DONE,
    VERIFY_UNHINDERED, /* with all the memory and the full timeout, where it had neither */
    VERIFY_FIXED,      /* a listed failure has passed, which a race can do by chance */
    VERIFY_FRESH,
    VERIFY_AFTER_LAST,
    VERIFY_AFTER_ALL,
    VERIFY_AFTER_FEWER,
    VERIFY_AFTER_FIRST, /* only the oldest of those that are needed */
    VERIFY_AFTER_AGAIN
};

struct verification {
    struct run *run;
    const struct subject *subject;
    enum verification_stage stage;
    struct experiment_outcome outcome; /* as it stands */
    struct experiment_outcome passed;  /* of the rerun that passed, if one did */
    struct prelude history;            /* what the worker had run before */
    struct prelude prelude;            /* what the failure needs before it */
    struct prelude tried;              /* of the present experiment */
    struct search search;              /* over the number of earlier tests */
    double search_deadline;
    uint32_t failures;
    uint32_t reruns_left;
};

/* Takes the outcome over. The history must stay as it is until the end. */
void verification_begin(struct verification *verification, struct run *run, const struct subject *subject,
                        struct experiment_outcome first, struct prelude history);
/* Returns false once the result is final. */
bool verification_next(struct verification *verification, struct experiment *experiment);
void verification_learn(struct verification *verification, struct experiment_outcome outcome, double seconds);
/* At any stage. Hands over the result as it stands, which needs `verification->prelude` before it. There is
 * none where the end comes before the rerun without which the first result means nothing. */
struct experiment_outcome verification_end(struct verification *verification);
