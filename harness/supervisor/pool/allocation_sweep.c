#include "supervisor/pool/allocation_sweep.h"

#include "base/escape.h"
#include "model/backtrace.h"
#include "model/judge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBERS_LISTED = 12,
    SITE_FRAMES = 2, /* few, so that calls which share an allocation share its finding */
    CRASH_FRAMES_SHOWN = 4
};

static const struct {
    const char *ending;
    enum symptom symptom;
    struct rule rule;
} aftermaths[AFTERMATH_COUNT] = {
    {"right data", SYMPTOM_NONE, {RULE_ROBUSTNESS, .text = ""}},
    {"an error that no retry cures",
     SYMPTOM_DEGRADED,
     {RULE_ROBUSTNESS,
      .text = "A call whose allocation fails returns a resource error, and can be repeated."}},
    {"a crash",
     SYMPTOM_DEGRADED,
     {RULE_ROBUSTNESS,
      .text = "A call whose allocation fails returns an error, and does not end the process."}},
    {"a hang",
     SYMPTOM_HANG,
     {RULE_ROBUSTNESS, .text = "After a failed allocation, every call still returns."}},
    {"wrong data or lost work",
     SYMPTOM_WRONG_DATA,
     {RULE_REQUIRED,
      .text = "A call whose allocation fails either does its work, or returns an error and does not."}},
};

void allocation_sweep_begin(struct allocation_sweep *sweep, const struct pool_job *job)
{
    allocation_sweep_release(sweep);
    if (!job->fails_allocations)
        return;
    sweep->is_active = true;
    sweep->tries_suspect = job->suspect.allocation && !job->only_allocation;
    sweep->allocation = job->only_allocation ? job->only_allocation : job->suspect.allocation;
}

static bool has_failed(const struct allocation_sweep *sweep, const struct allocation_note *note)
{
    return sweep->allocation && note->failed == sweep->allocation;
}

double allocation_sweep_timeout(struct allocation_sweep *sweep, const struct allocation_note *note,
                                double stall)
{
    if (!sweep->is_active)
        return 0;
    if (has_failed(sweep, note))
        return (sweep->counts[AFTERMATH_HANG] ? 0.25 : 1) + 5 * sweep->longest_stall;
    sweep->longest_stall = fmax(sweep->longest_stall, stall);
    return 0;
}

/* The call claimed to have done what it had not, and so a check failed or a later call found it missing. */
static bool is_lost_work(const struct result *result, const char *call)
{
    if (result->verdict != VERDICT_FAIL)
        return false;
    if (result->symptom != SYMPTOM_WRONG_CODE)
        return result->symptom == SYMPTOM_WRONG_DATA || result->symptom == SYMPTOM_WRONG_VALUE;
    const bool is_later = strcmp(result->call, call) != 0;
    return !*result->code || strcmp(result->code, "CL_SUCCESS") == 0 ||
           (is_later && strncmp(result->code, "CL_INVALID_", strlen("CL_INVALID_")) == 0);
}

static enum aftermath aftermath_of(const struct result *result, const char *call)
{
    if (result->verdict == VERDICT_PASS)
        return AFTERMATH_RECOVERED;
    if (result->symptom == SYMPTOM_CRASH)
        return AFTERMATH_CRASH;
    if (result->symptom == SYMPTOM_HANG)
        return AFTERMATH_HANG;
    return is_lost_work(result, call) ? AFTERMATH_WRONG_RESULT : AFTERMATH_OTHER_ERROR;
}

static const char *site_of(struct text_list backtrace, struct arena *arena)
{
    const char *site = "";
    for (size_t i = 0, taken = 0; i < backtrace.count && taken < SITE_FRAMES; i++) {
        /* A frame reads "#2 library+0x1f symbol". */
        const char *frame = backtrace.items[i] + strcspn(backtrace.items[i], " ");
        if (!frame_is_runtime(backtrace.items[i]))
            site = arena_printf(arena, "%s%s%.*s", site, taken++ ? " <" : "",
                                1 + (int)strcspn(frame + 1, " "), frame);
    }
    return site;
}

/* The test's result, should this job's be the worst. */
static struct result *verdict_on(const struct result *seen, enum aftermath aftermath, const char *call,
                                 const struct allocation_note *note, uint64_t version)
{
    struct observation observation = {aftermaths[aftermath].symptom, aftermaths[aftermath].rule,
                                      .message = ""};
    observation.rule.link = observation.rule.type == RULE_REQUIRED ? call : NULL;
    struct result *result = judge_result(&observation, version);
    if (aftermath == AFTERMATH_RECOVERED)
        return result;
    struct arena *arena = &result->arena;
    result->allocations.worst = note->failed;
    result->message =
        arena_printf(arena, "after allocation %" PRIu64 " (%s) in %s was made to fail, %s",
                     result->allocations.worst, show_bytes(note->size).text, call, seen->message);
    result->call = arena_strdup(arena, call);
    /* The error that followed, if it was one. */
    result->code = arena_strdup(arena, strcmp(seen->code, "CL_SUCCESS") == 0 ? "" : seen->code);
    result->signal = arena_strdup(arena, seen->signal);
    result->group = seen->group;
    result_copy_evidence(result, seen);
    for (size_t i = 0; i < seen->details.count; i++)
        result_add_detail(result, "%s", seen->details.items[i]);
    for (size_t i = 0; i < min_u64(seen->backtrace.count, CRASH_FRAMES_SHOWN); i++)
        result_add_detail(result, "it crashed at %s", seen->backtrace.items[i]);
    result_add_detail(result, "the backtrace is that of the allocation");
    result->backtrace = stack_note_lines(&note->stack, arena);
    result->signature =
        arena_printf(arena, "%s %s after a failed allocation at%s", verdict_name(result->verdict),
                     aftermaths[aftermath].ending, site_of(result->backtrace, arena));
    return result;
}

static void tally(struct allocation_sweep *sweep, const struct pool_job *job, const struct result *seen,
                  const struct allocation_note *note)
{
    struct strbuf call = {0};
    escape_printable(&call, note->call, strnlen(note->call, sizeof note->call));
    const enum aftermath aftermath = aftermath_of(seen, strbuf_text(&call));
    const uint64_t count = ++sweep->counts[aftermath];
    if (count <= NUMBERS_LISTED)
        strbuf_printf(&sweep->numbers[aftermath], "%s%" PRIu64, count > 1 ? ", " : "", sweep->allocation);
    else if (count == NUMBERS_LISTED + 1)
        strbuf_add(&sweep->numbers[aftermath], ", ...");
    if (!sweep->worst || aftermath > sweep->worst_aftermath) {
        result_free(sweep->worst);
        sweep->worst = verdict_on(seen, aftermath, strbuf_text(&call), note, job->device->info.version);
        sweep->worst_aftermath = aftermath;
    }
    strbuf_release(&call);
}

static struct result *finish(struct allocation_sweep *sweep, struct result *result)
{
    result->seconds = sweep->seconds;
    result->bytes_checked = sweep->bytes_checked;
    allocation_sweep_release(sweep);
    return result;
}

static struct result *conclude(struct allocation_sweep *sweep)
{
    if (!sweep->worst)
        return finish(sweep,
                      result_observed(SYMPTOM_UNSUPPORTED, "the driver did not repeat its allocations"));
    struct result *result = sweep->worst;
    sweep->worst = NULL;
    const uint64_t *counts = sweep->counts;
    result->allocations = (struct allocation_counts){sweep->made,
                                                     result->allocations.worst,
                                                     counts[AFTERMATH_RECOVERED],
                                                     counts[AFTERMATH_OTHER_ERROR],
                                                     counts[AFTERMATH_CRASH],
                                                     counts[AFTERMATH_HANG],
                                                     counts[AFTERMATH_WRONG_RESULT]};
    if (sweep->made)
        result_add_detail(result, "of %" PRIu64 " allocations, %s", sweep->made,
                          sweep->made == sweep->chosen_count ? "each was failed in turn"
                                                             : "a sample by call site was failed");
    for (size_t i = AFTERMATH_COUNT; i-- > 0;)
        if (counts[i] && sweep->made)
            result_add_detail(result, "%" PRIu64 " ended in %s: number %s", counts[i], aftermaths[i].ending,
                              strbuf_text(&sweep->numbers[i]));
    return finish(sweep, result);
}

static void take_choice(struct allocation_sweep *sweep, const struct allocation_note *note)
{
    sweep->made = note->count;
    sweep->chosen_count = min_u64(note->chosen_count, COUNT_OF(note->chosen));
    sweep->chosen = xcalloc(sweep->chosen_count + 1, sizeof *sweep->chosen);
    for (size_t i = 0; i < sweep->chosen_count; i++)
        sweep->chosen[i] = max_u64(note->chosen[i], 1);
}

/* Whether the job's result says nothing of a failed allocation, and so must be the test's. */
static bool stands_alone(const struct allocation_sweep *sweep, const struct pool_job *job,
                         const struct result *result, bool failed)
{
    if (failed)
        return (result->verdict == VERDICT_ERROR && !*result->call) || result->over_budget;
    const bool was_not_reached =
        result->verdict == VERDICT_SKIP && sweep->allocation && !job->only_allocation;
    return result->verdict != VERDICT_PASS && !was_not_reached;
}

/* The allocation that was the worst last time is not now, so the others are tried. */
static void start_over(struct allocation_sweep *sweep)
{
    const double seconds = sweep->seconds;
    allocation_sweep_release(sweep);
    *sweep = (struct allocation_sweep){.is_active = true, .has_begun = true, .seconds = seconds};
}

struct result *allocation_sweep_learn(struct allocation_sweep *sweep, const struct pool_job *job,
                                      struct result *result, const struct allocation_note *note)
{
    if (!sweep->is_active)
        return result;
    const bool failed = has_failed(sweep, note);
    sweep->has_begun = true;
    sweep->seconds += result->seconds;
    sweep->bytes_checked += result->bytes_checked;
    if (stands_alone(sweep, job, result, failed)) {
        if (sweep->worst && result_went_wrong(sweep->worst)) {
            result_add_detail(sweep->worst, "the rest were not tried: %s", result->message);
            result_free(result);
            return conclude(sweep);
        }
        if (!failed && verdict_severity(result->verdict) > 0 && result->verdict != VERDICT_ERROR)
            result_add_detail(result, "this was in a run in which no allocation failed");
        return finish(sweep, result);
    }
    if (failed)
        tally(sweep, job, result, note);
    else if (!sweep->allocation)
        take_choice(sweep, note);
    result_free(result);

    /* A rerun only has to meet the failure again, and a recording must end with it. */
    const bool is_confirmed =
        job->suspect.allocation && sweep->worst && sweep->worst->verdict == job->suspect.verdict;
    if (sweep->tries_suspect && !is_confirmed)
        start_over(sweep);
    else if (!is_confirmed && sweep->next < sweep->chosen_count)
        sweep->allocation = sweep->chosen[sweep->next++];
    else
        return conclude(sweep);
    return NULL;
}

void allocation_sweep_release(struct allocation_sweep *sweep)
{
    for (size_t i = 0; i < AFTERMATH_COUNT; i++)
        strbuf_release(&sweep->numbers[i]);
    free(sweep->chosen);
    result_free(sweep->worst);
    *sweep = (struct allocation_sweep){0};
}
