#include "supervisor/triage/shrinker.h"

#include "plan/spec_json.h"
#include "supervisor/triage/shrink_numbers.h"
#include "supervisor/triage/signature.h"

void shrinker_init(struct shrinker *shrinker, const struct pool_job *job, struct job_outcome failure,
                   uint64_t memory_budget)
{
    *shrinker = (struct shrinker){.smallest = *job,
                                  .failure = failure,

                                  .memory_budget = memory_budget,
                                  .shrink = {.device = &job->device->info, .arena = &shrinker->arena}};
}

void shrinker_release(struct shrinker *shrinker)
{
    job_outcome_release(&shrinker->failure);
    arena_release(&shrinker->arena);
    arena_release(&shrinker->candidate_arena);
}

static bool ask_kind(struct shrinker *shrinker)
{
    const struct pool_job *smallest = &shrinker->smallest;
    const struct kind *kind = smallest->spec->kind;
    struct symbols symbols;
    struct param keys;
    shrinker->shrink.setting_count = 0;
    if (!job_bind(smallest, &symbols, &keys))
        return false;
    return kind->shrink ? kind->shrink(&shrinker->shrink, keys)
                        : shrink_numbers(&shrinker->shrink, keys, smallest, shrinker->failure.result);
}

/* The smallest test with the candidate's settings, or NULL where its keys do not take them. */
static const struct spec *candidate_spec(const struct shrinker *shrinker, struct arena *arena)
{
    const struct shrink *shrink = &shrinker->shrink;
    const struct spec *spec = shrinker->smallest.spec;
    struct strbuf ignored = {0};
    for (size_t i = 0; spec && i < shrink->setting_count; i++)
        spec = spec_with(spec, shrink->settings[i].key, shrink->settings[i].value, arena, &ignored);
    strbuf_release(&ignored);
    return spec;
}

static struct pairs candidate_settings(const struct shrinker *shrinker, struct arena *arena)
{
    const struct shrink *shrink = &shrinker->shrink;
    struct pairs settings = shrinker->settings;
    for (size_t i = 0; i < shrink->setting_count; i++)
        pairs_set(&settings, arena, shrink->settings[i].key, shrink->settings[i].value);
    return settings;
}

static bool prepare_candidate(struct shrinker *shrinker)
{
    const struct pool_job *from = &shrinker->smallest;
    arena_release(&shrinker->candidate_arena);
    const struct spec *spec = candidate_spec(shrinker, &shrinker->candidate_arena);
    if (!spec)
        return false;
    shrinker->candidate_settings = candidate_settings(shrinker, &shrinker->candidate_arena);
    struct result *obstacle =
        job_prepare(&shrinker->candidate, spec, from->device, from->seed, shrinker->memory_budget);
    const bool can_run = !obstacle;
    result_free(obstacle);
    const enum symptom symptom = shrinker->failure.result->symptom;
    shrinker->candidate.demand.alone |= symptom == SYMPTOM_REFUSED;
    shrinker->candidate.expects_hang = symptom == SYMPTOM_HANG;
    return can_run;
}

bool shrinker_next(struct shrinker *shrinker)
{
    while (ask_kind(shrinker)) {
        if (prepare_candidate(shrinker))
            return true;
        shrinker->shrink.last = SHRINK_NEITHER;
    }
    shrinker->exhausted = true;
    return false;
}

void shrinker_learn(struct shrinker *shrinker, struct job_outcome outcome)
{
    if (!same_failure(shrinker->smallest.spec->kind, shrinker->failure.result, outcome.result)) {
        shrinker->shrink.last = outcome.result->verdict == VERDICT_PASS ? SHRINK_PASSES : SHRINK_NEITHER;
        job_outcome_release(&outcome);
        return;
    }
    shrinker->shrink.last = SHRINK_FAILS;
    shrinker->settings = candidate_settings(shrinker, &shrinker->arena);
    const struct spec *lasting = candidate_spec(shrinker, &shrinker->arena);
    shrinker->smallest = shrinker->candidate;
    shrinker->smallest.spec = lasting;
    job_outcome_release(&shrinker->failure);
    shrinker->failure = outcome;
}
