#include "worker/runner.h"

#include "device/replay.h"
#include "model/judge.h"
#include "model/kind.h"
#include "repro/choice.h"
#include "testlib/common_keys.h"
#include "worker/allocation_failure.h"
#include "worker/sweep.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* An outcome with no observation is a pass only if the test did all that its case says. */
static void conclude(struct outcome *outcome, const struct execution *execution)
{
    const struct injection *injection = &execution->injection;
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
                                struct execution *execution)
{
    struct outcome outcome = {0};
    struct strbuf reason = {0};
    const char *sweep = as_text(param_at(param_at(keys, "inject"), "sweep"));
    const bool is_tested = !job->exchange.is_on_reference;
    if (!needs_are_met(keys, session_device(session), &reason))
        outcome_observe(&outcome, SYMPTOM_UNSUPPORTED, NULL, "%s", strbuf_text(&reason));
    else if (is_tested && param_present(param_at(keys, "fail_allocation")))
        outcome = run_with_failed_allocation(session, job, param_at(keys, "fail_allocation"), execution);
    else if (is_tested && sweep)
        outcome = run_sweep(session, job, execution, strcmp(sweep, "for-good") == 0);
    else
        outcome = run_attempts(session, job, execution);
    strbuf_release(&reason);
    conclude(&outcome, execution);
    return outcome;
}

static struct text_list lines_of(const struct strbuf *text, struct arena *arena)
{
    struct text_list lines = {arena_alloc(arena, text->length / 2 + 1, sizeof *lines.items), 0};
    char *rest = NULL;
    for (const char *line = strtok_r(arena_strdup(arena, strbuf_text(text)), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        lines.items[lines.count++] = line;
    return lines;
}

static struct result *result_of(const struct outcome *outcome, const struct execution *execution,
                                uint64_t version)
{
    struct result *result = judge_result(&outcome->observation, version);
    result->bytes_checked = outcome->bytes_checked;
    result->details = lines_of(&outcome->details, &result->arena);
    result->retries = (struct retry_counts){execution->real_retries, execution->injected_retries};
    result->group = outcome->largest_group;
    result->tainted = execution->tainted;
    result->differs_from_reference = execution->exchange.differs_from_reference;
    return result;
}

static bool has_size(const struct kind *kind, struct param keys)
{
    for (const struct key *key = kind->keys; key->name; key++)
        if (strcmp(key->name, "size") == 0)
            return param_present(param_at(keys, "size"));
    return false;
}

static struct result *run_spec(struct session *session, const struct job *job)
{
    const struct device_info *device = session_device(session);
    struct arena arena = {0};
    struct strbuf error = {0};
    struct symbols symbols;
    struct param keys;
    struct execution execution = {0};
    struct outcome outcome = {0};
    const bool bound = spec_bind(job->spec, device, job->seed, &symbols, &keys, &error);
    if (bound) {
        execution = execution_of(job, keys, &arena);
        outcome = run_bound(session, job, keys, &execution);
    } else {
        outcome_observe(&outcome, SYMPTOM_MISTAKE, NULL, "%s", strbuf_text(&error));
    }

    struct result *result = result_of(&outcome, &execution, device->version);
    result->has_size = bound && has_size(job->spec->kind, keys);
    result->size = result->has_size ? symbols.values[SYMBOL_SIZE] : 0;
    outcome_release(&outcome);
    strbuf_release(&error);
    arena_release(&arena);
    return result;
}

static struct result *replay(struct session *session, int file, const struct job *job)
{
    struct recording recording;
    const bool *kept = recording_choose(&recording, file, &job->replay);
    const bool fails = kept && replay_fails(session, &recording, kept, guard_of(job->spec));
    struct result *result = result_observed(fails ? recording.symptom : SYMPTOM_NONE, "replayed");
    result->tainted = true;
    recording_release(&recording);
    return result;
}

struct result *run_test(struct session *session, const struct job *job)
{
    if (!job->recording || !*job->recording)
        return run_spec(session, job);
    const int file = open(job->recording, O_RDWR | O_CLOEXEC);
    if (file <= 0)
        return result_observed(SYMPTOM_MISTAKE, "cannot open the recording");
    const bool replays = job->replay.entries && *job->replay.entries;
    session_record(session, replays ? 0 : file);
    struct result *result = replays ? replay(session, file, job) : run_spec(session, job);
    session_record(session, 0);
    close(file);
    return result;
}
