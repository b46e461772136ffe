#include "worker/runner.h"

#include "model/judge.h"
#include "model/kind.h"
#include "testlib/common_keys.h"
#include "worker/sweep.h"

#include <string.h>

/* An outcome with no observation is a pass only if the test did all that its case says. */
static void conclude(struct outcome *outcome, const struct trial *trial)
{
    const struct injection *injection = &trial->injection;
    const bool warned = outcome->warning.length > 0;
    const enum symptom symptom = outcome->observation.symptom;
    if (warned && (symptom == SYMPTOM_NONE || symptom == SYMPTOM_UNSUPPORTED))
        outcome_observe(outcome, SYMPTOM_DEGRADED, NULL, "%s", strbuf_text(&outcome->warning));
    else if (warned)
        strbuf_printf(&outcome->details, "before that: %s\n", strbuf_text(&outcome->warning));
    else if (symptom != SYMPTOM_NONE)
        return;
    else if (!outcome->bytes_checked && !outcome->facts_checked)
        outcome_observe(outcome, SYMPTOM_MISTAKE, NULL, "the test checked nothing");
    else if (injection->times && injection->seen <= injection->after)
        outcome_observe(outcome, SYMPTOM_MISTAKE, NULL,
                        "the error was never injected: the test makes %" PRIu64 " calls of %s",
                        injection->seen, injection->call ? injection->call : "any kind");
}

static struct outcome run_bound(struct session *session, const struct job *job, struct param keys,
                                struct trial *trial)
{
    struct outcome outcome = {0};
    struct strbuf reason = {0};
    const char *sweep = as_text(param_at(param_at(keys, "inject"), "sweep"));
    if (!needs_are_met(keys, session_device(session), &reason))
        outcome_observe(&outcome, SYMPTOM_UNSUPPORTED, NULL, "%s", strbuf_text(&reason));
    else if (sweep)
        outcome = run_sweep(session, job, trial, strcmp(sweep, "for-good") == 0);
    else
        outcome = run_attempts(session, job, trial);
    strbuf_release(&reason);
    conclude(&outcome, trial);
    return outcome;
}

static json_t *lines_of(struct strbuf *text)
{
    json_t *lines = json_array();
    char *rest = NULL;
    for (const char *line = strtok_r(text->data, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        json_array_append_new(lines, json_text(line));
    return lines;
}

static json_t *result_of(struct outcome *outcome, const struct trial *trial, uint64_t version)
{
    json_t *result = judge_to_json(&outcome->observation, version);
    json_object_set_new(result, "bytes_checked", json_u64(outcome->bytes_checked));
    if (outcome->details.length)
        json_object_set_new(result, "details", lines_of(&outcome->details));
    if (trial->real_retries || trial->injected_retries)
        json_object_set_new(result, "retries",
                            json_pack("{so so}", "real", json_u64(trial->real_retries), "injected",
                                      json_u64(trial->injected_retries)));
    if (outcome->largest_group)
        json_object_set_new(result, "group", json_u64(outcome->largest_group));
    if (trial->tainted)
        json_object_set_new(result, "tainted", json_true());
    return result;
}

static bool has_size(const struct kind *kind, struct param keys)
{
    for (const struct key *key = kind->keys; key->name; key++)
        if (strcmp(key->name, "size") == 0)
            return param_present(param_at(keys, "size"));
    return false;
}

json_t *run_test(struct session *session, const struct job *job)
{
    const struct device_info *device = session_device(session);
    struct arena arena = {0};
    struct strbuf error = {0};
    struct symbols symbols;
    struct param keys;
    struct trial trial = {0};
    struct outcome outcome = {0};
    const bool bound = spec_bind(job->spec, device, job->seed, &symbols, &keys, &error);
    if (bound) {
        trial = trial_of(job, keys, &arena);
        outcome = run_bound(session, job, keys, &trial);
    } else {
        outcome_observe(&outcome, SYMPTOM_MISTAKE, NULL, "%s", strbuf_text(&error));
    }

    json_t *result = result_of(&outcome, &trial, device->version);
    if (bound && has_size(job->spec->kind, keys))
        json_object_set_new(result, "size", json_u64(symbols.values[SYMBOL_SIZE]));
    outcome_release(&outcome);
    strbuf_release(&error);
    arena_release(&arena);
    return result;
}
