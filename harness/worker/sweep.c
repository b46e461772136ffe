#include "worker/sweep.h"

/* Each position is a whole run, so the time grows with the square of this. */
enum {
    MOST_POSITIONS = 5000
};

/* Leaves an observation in the outcome unless the run ended as it had to. */
static void check_ending(struct outcome *outcome, const struct session *session, bool must_fail)
{
    struct observation *seen = &outcome->observation;
    if (must_fail && seen->injected)
        *seen = (struct observation){0};
    else if (must_fail && seen->symptom == SYMPTOM_NONE)
        outcome_observe(outcome, SYMPTOM_MISTAKE, NULL, "the test passed although its calls failed for good");

    if (seen->symptom == SYMPTOM_NONE && outcome->abandoned)
        outcome_observe(
            outcome, SYMPTOM_MISTAKE, NULL,
            "a case that fails a user event cannot be swept: its context is then unfit for another run");
    if (seen->symptom == SYMPTOM_NONE && session_stray_objects(session) != 0)
        outcome_observe(outcome, SYMPTOM_MISTAKE, NULL, "the harness left %" PRId64 " OpenCL objects behind",
                        session_stray_objects(session));
}

struct outcome run_sweep(struct session *session, const struct job *job, struct execution *execution,
                         bool for_good)
{
    struct injection *injection = &execution->injection;
    injection->times = for_good ? UINT64_MAX : 1;
    injection->spares_probes = true;
    const uint64_t first = injection->after;
    uint64_t bytes_checked = 0;
    for (;; injection->after++) {
        injection->seen = 0;
        execution->ladder = (struct ladder){0};
        struct outcome outcome = run_attempts(session, job, execution);
        const bool struck = injection->seen > injection->after;
        const uint64_t positions = injection->after - first;
        check_ending(&outcome, session, struck && for_good);
        bytes_checked += outcome.bytes_checked;
        outcome.bytes_checked = bytes_checked;

        if (outcome.observation.symptom == SYMPTOM_NONE && struck && positions >= MOST_POSITIONS)
            outcome_observe(&outcome, SYMPTOM_MISTAKE, NULL,
                            "a sweep takes at most %d calls: make the test smaller", MOST_POSITIONS);
        if (outcome.observation.symptom != SYMPTOM_NONE) {
            if (struck)
                strbuf_printf(&outcome.details, "the sweep had reached call %" PRIu64 "\n",
                              injection->after + 1);
            return outcome;
        }
        if (!struck) {
            strbuf_printf(&outcome.details, "an error was injected %s at each of %" PRIu64 " calls\n",
                          for_good ? "for good" : "once", positions);
            injection->after = first;
            return outcome;
        }
        outcome_release(&outcome);
    }
}
