#include "worker/attempts.h"

#include "model/kind.h"
#include "plan/spec_json.h"
#include "testlib/common_keys.h"

#include <string.h>

static struct retry_policy policy_of(struct param retry, struct arena *arena)
{
    const struct param errors = param_at(retry, "errors");
    const struct param remedies = param_at(retry, "remedies");
    cl_int *codes = arena_alloc(arena, param_count(errors), sizeof *codes);
    enum remedy *ladder = arena_alloc(arena, param_count(remedies), sizeof *ladder);
    for (size_t i = 0; i < param_count(errors); i++)
        codes[i] = code_named(as_text(param_item(errors, i)));
    for (size_t i = 0; i < param_count(remedies); i++)
        ladder[i] = (enum remedy)as_choice(param_item(remedies, i));
    return (struct retry_policy){
        .attempts = (uint32_t)as_u64(param_at(retry, "attempts")),
        .backoff = as_seconds(param_at(retry, "backoff")),
        .errors = codes,
        .error_count = param_count(errors),
        .remedies = ladder,
        .remedy_count = param_count(remedies),
    };
}

static struct injection injection_of(struct param inject)
{
    if (!param_present(inject))
        return (struct injection){0};
    const char *call = as_text(param_at(inject, "call"));
    return (struct injection){
        .call = strcmp(call, "any") == 0 ? NULL : call,
        .error = as_error(param_at(inject, "error")),
        .after = as_u64(param_at(inject, "after")),
        .times = as_u64(param_at(inject, "times")),
        .in_event = strcmp(as_text(param_at(inject, "at")), "event") == 0,
    };
}

struct execution execution_of(const struct job *job, struct param keys, struct arena *arena)
{
    const struct param route = param_at(keys, "build_route");
    return (struct execution){
        .route = param_present(route) ? (enum route)as_choice(route) : ROUTE_SOURCE,
        .guard = guard_of(job->spec),
        .policy = policy_of(param_at(keys, "retry"), arena),
        .injection =
            job->exchange.is_on_reference ? (struct injection){0} : injection_of(param_at(keys, "inject")),
        .exchange = job->exchange,
        .rule = stated_rule(keys, job->spec->kind->rule),
        .case_rule = stated_rule(keys, NULL),
        .budget = job->budget,
        .builtin = job->spec->file == NULL,
        .unoptimised = job->unoptimised,
        .record = job->record,
        .listener = job->listener,
    };
}

/* One start of the test: as the case has it, or reduced. */
struct attempt {
    const struct spec *spec;
    uint64_t size;  /* as it ran */
    uint64_t group; /* likewise */
};

static bool scales(const struct kind *kind, struct param keys, const char *key)
{
    return kind->scales && kind->scales(keys, key);
}

static struct outcome start(struct session *session, const struct job *job, struct execution *execution,
                            struct attempt *attempt)
{
    const struct kind *kind = attempt->spec->kind;
    struct symbols symbols;
    struct param keys;
    struct strbuf error = {0};
    struct outcome outcome = {0};
    if (spec_bind(attempt->spec, session_device(session), job->seed, &symbols, &keys, &error)) {
        attempt->size = symbols.values[SYMBOL_SIZE];
        execution->size_scales = attempt->size > 1 && scales(kind, keys, "size");
        execution->group_scales = scales(kind, keys, "group");
        struct test *test = test_begin(session, execution);
        record_common_keys(test, attempt->spec, keys);
        kind->run(test, keys);
        outcome = test_end(test);
        attempt->group = outcome.largest_group;
    } else {
        outcome_observe(&outcome, SYMPTOM_MISTAKE, NULL, "%s", strbuf_text(&error));
    }
    strbuf_release(&error);
    return outcome;
}

/* The spec stays as it is where its key cannot take the half. */
static const struct spec *halved(const struct spec *spec, const char *key, uint64_t value,
                                 struct arena *arena)
{
    struct strbuf ignored = {0};
    const struct spec *smaller =
        spec_with(spec, key, arena_printf(arena, "%" PRIu64, value / 2), arena, &ignored);
    strbuf_release(&ignored);
    return smaller ? smaller : spec;
}

static void apply(struct session *session, const struct retry *retry, struct attempt *attempt,
                  struct arena *arena)
{
    if (retry->remedy == REMEDY_SMALLER_GROUP)
        attempt->spec = halved(attempt->spec, "group", attempt->group, arena);
    if (retry->remedy == REMEDY_SMALLER_SIZE)
        attempt->spec = halved(attempt->spec, "size", attempt->size, arena);
    if (retry->remedy == REMEDY_NEW_CONTEXT || retry->in_event)
        session_drop_context(session);
}

/* What a start ended in, as the outcome of the retry that led to it. */
static cl_int ending_code(const struct outcome *outcome)
{
    if (outcome->restart.call)
        return outcome->restart.code;
    if (outcome->observation.symptom == SYMPTOM_NONE)
        return CL_SUCCESS;
    return outcome->observation.code ? outcome->observation.code : CL_INVALID_OPERATION;
}

static bool was_refused(const struct outcome *outcome)
{
    return outcome->restart.call || outcome->observation.symptom == SYMPTOM_REFUSED;
}

static void warn_of_reduction(struct outcome *outcome, const struct retry *cause, const struct attempt *whole,
                              const struct attempt *reduced)
{
    struct strbuf *warning = &outcome->warning;
    strbuf_truncate(warning, 0);
    strbuf_add(warning, "right only with");
    if (reduced->size != whole->size)
        strbuf_printf(warning, " size %" PRIu64 " in place of %" PRIu64, reduced->size, whole->size);
    if (reduced->size == whole->size || reduced->group < whole->group)
        strbuf_printf(warning, "%s a work-group of %" PRIu64 " in place of %" PRIu64,
                      reduced->size != whole->size ? " and" : "", reduced->group, whole->group);
    strbuf_printf(warning, ": %s is refused with %s%s", cause->call, show_code(cause->code).text,
                  cause->injected ? " (injected)" : "");
}

/* A reduced test was right, but the refusals may simply have passed. One more try of the whole test tells. */
static struct outcome confirm_reduction(struct session *session, const struct job *job,
                                        struct execution *execution, const struct retry *cause,
                                        struct attempt whole, const struct attempt *reduced,
                                        struct outcome of_reduced)
{
    struct attempt again = whole;
    execution->ladder = (struct ladder){0};
    struct outcome of_whole = start(session, job, execution, &again);
    if (!was_refused(&of_whole)) {
        outcome_release(&of_reduced);
        return of_whole;
    }
    outcome_release(&of_whole);
    warn_of_reduction(&of_reduced, cause, &whole, reduced);
    return of_reduced;
}

struct outcome run_attempts(struct session *session, const struct job *job, struct execution *execution)
{
    struct arena arena = {0};
    struct attempt attempt = {.spec = job->spec};
    struct outcome outcome = start(session, job, execution, &attempt);
    const struct attempt whole = attempt;
    struct retry retry = {0};
    while (outcome.restart.call) {
        retry = outcome.restart;
        outcome_release(&outcome);
        execution->ladder = retry.ladder;
        apply(session, &retry, &attempt, &arena);
        retry_wait(session, execution, &retry);
        outcome = start(session, job, execution, &attempt);
        retry_record(session, execution, &retry, ending_code(&outcome));
    }

    if (attempt.spec != job->spec) {
        const enum symptom symptom = outcome.observation.symptom;
        if (symptom == SYMPTOM_NONE) {
            outcome = confirm_reduction(session, job, execution, &retry, whole, &attempt, outcome);
        } else if (symptom == SYMPTOM_UNSUPPORTED || symptom == SYMPTOM_MISTAKE) {
            outcome_observe(&outcome, SYMPTOM_REFUSED, &execution->rule,
                            "%s was refused with %s, and the test cannot be made smaller", retry.call,
                            show_code(retry.code).text);
            outcome.observation.injected = retry.injected;
        } else {
            strbuf_printf(&outcome.details, "this was after refusals had reduced the test to %s\n",
                          attempt.spec->id);
        }
    }
    arena_release(&arena);
    return outcome;
}
