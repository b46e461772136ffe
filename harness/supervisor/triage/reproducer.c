#include "supervisor/triage/reproducer.h"

#include "repro/repro.h"
#include "supervisor/triage/signature.h"
#include "testlib/common_keys.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_RECORDINGS = 3, /* for a failure that comes and goes */
    MOST_TRIES = 40,
    MOST_ENTRIES_READ = 500000 /* in the search for a choice, during which the supervisor does nothing else */
};

/* A failed allocation is the reproducer's own doing. Unless a check is needed, it makes the calls of a run in
 * which none failed, since those can be repeated. */
static bool records_clean_run(const struct result *failure)
{
    return failure->allocations.worst && (failure->verdict != VERDICT_FAIL || *failure->code);
}

static struct repro_failure failure_of(const struct spec *spec, const struct result *result,
                                       enum symptom symptom)
{
    return (struct repro_failure){result->message,
                                  symptom,
                                  code_named(result->code),
                                  guard_of(spec),
                                  result->allocations.worst,
                                  failing_call_of(spec),
                                  .error_counts = *result->code != '\0',
                                  .crash_counts = result->verdict == VERDICT_WARN && !*result->code};
}

/* The entries that the choice leads to, in the same form. NULL where the recording cannot be read. */
static char *complete(struct reproducer *reproducer, struct replay_choice choice, bool *can_be_judged)
{
    struct recording recording;
    const bool *kept = recording_choose(&recording, reproducer->file, &choice);
    char *flags = kept ? arena_alloc(&reproducer->arena, recording.count + 1, 1) : NULL;
    for (size_t i = 0; flags && i < recording.count; i++)
        flags[i] = kept[i] ? '1' : '0';
    *can_be_judged = recording_can_be_judged(&recording);
    recording_release(&recording);
    return flags;
}

/* The best choice without its next run of entries that need not be there, where that really leaves one out.
 */
static bool choose_without(struct reproducer *reproducer)
{
    const char *best = reproducer->best.entries;
    const size_t count = strlen(best);
    bool unused = false;
    reproducer->candidate.entries = "0";
    const char *least = complete(reproducer, reproducer->candidate, &unused);
    while (least && reproducer->run_length && (reproducer->entries_read += count) < MOST_ENTRIES_READ) {
        char *entries = arena_strdup(&reproducer->arena, best);
        size_t at = reproducer->run_start;
        for (size_t left = reproducer->run_length; left && at < count; entries[at++] = '0')
            left -= entries[at] == '1' && least[at] == '0';
        reproducer->run_start = at < count ? at : 0;
        reproducer->run_length /= at < count ? 1 : 2;
        reproducer->candidate.entries = entries;
        reproducer->candidate.entries = complete(reproducer, reproducer->candidate, &unused);
        if (strcmp(reproducer->candidate.entries, best) != 0 &&
            !(reproducer->best.is_shortened && strcmp(reproducer->candidate.entries, least) == 0))
            return true;
    }
    return false;
}

static bool choose(struct reproducer *reproducer)
{
    const enum reproducer_stage stage = reproducer->stage;
    reproducer->candidate = reproducer->best;
    reproducer->candidate.is_shortened |= stage == REPRODUCER_TRY_LEAST || stage == REPRODUCER_TRY_SHORTENED;
    if (stage == REPRODUCER_TRY_LEAST)
        reproducer->candidate.entries = "0";
    return stage == REPRODUCER_TRY_WITHOUT ? choose_without(reproducer) : stage != REPRODUCER_DONE;
}

bool reproducer_next(struct reproducer *reproducer, struct pool_job *job, const struct result *failure,
                     bool may_replay)
{
    if (!reproducer->has_file && !job->spec->kind->reproduce) {
        reproducer->file = memfd_create("clconform-recording", MFD_CLOEXEC);
        reproducer->has_file = reproducer->file >= 0;
        reproducer->best =
            (struct replay_choice){.symptom = records_clean_run(failure) ? SYMPTOM_CRASH : failure->symptom,
                                   .is_builtin = !job->spec->file};
        snprintf(reproducer->path, sizeof reproducer->path, "/proc/%d/fd/%d", getpid(), reproducer->file);
    }
    if (!reproducer->has_file || reproducer->job_count++ >= MOST_TRIES ||
        (reproducer->stage != REPRODUCER_RECORD && !(may_replay && choose(reproducer))))
        return false;
    job->recording = reproducer->path;
    job->replay = reproducer->candidate;
    job->fails_allocations &= !records_clean_run(failure);
    job->expects_hang = failure->symptom == SYMPTOM_HANG && !failure->allocations.worst;
    job->demand.alone |= failure->symptom == SYMPTOM_REFUSED;
    return true;
}

static void learn_recording(struct reproducer *reproducer, const struct result *failure,
                            const struct result *result)
{
    bool can_be_judged = false;
    const bool is_clean = records_clean_run(failure);
    const bool is_same = result && (is_clean                     ? result->verdict == VERDICT_PASS
                                    : result_went_wrong(failure) ? same_symptom(failure, result)
                                                                 : result->symptom == failure->symptom);
    if (is_same) {
        reproducer->recorded = result_copy(is_clean ? failure : result);
        reproducer->best.entries = complete(reproducer, reproducer->best, &can_be_judged);
    }
    if (is_same || reproducer->job_count >= MOST_RECORDINGS)
        reproducer->stage = reproducer->best.entries && can_be_judged && !failure->allocations.worst
                                ? REPRODUCER_TRY_LEAST
                                : REPRODUCER_DONE;
    reproducer->run_length = reproducer->best.entries ? divide_up(strlen(reproducer->best.entries), 2) : 0;
}

void reproducer_learn(struct reproducer *reproducer, const struct result *failure,
                      const struct result *result)
{
    if (reproducer->stage == REPRODUCER_RECORD) {
        learn_recording(reproducer, failure, result);
        return;
    }
    const bool fails = result && result->symptom == failure->symptom;
    const enum reproducer_stage stage = reproducer->stage;
    if (fails)
        reproducer->best = reproducer->candidate;
    /* Each try of a hang costs a timeout. */
    if (!result || (stage == REPRODUCER_TRY_LEAST && (fails || failure->symptom == SYMPTOM_HANG)) ||
        (stage == REPRODUCER_TRY_ALL && !fails))
        reproducer->stage = REPRODUCER_DONE;
    else if (stage != REPRODUCER_TRY_WITHOUT)
        reproducer->stage++;
    reproducer->is_doubtful = result && stage == REPRODUCER_TRY_ALL && !fails;
}

static void add_detail(struct record *finding, const char *text)
{
    text_list_add(&finding->finding.details, &finding->arena, text);
}

static char *write_from_recording(struct reproducer *reproducer, const struct pool_job *job,
                                  struct output *output, struct record *finding)
{
    if (!reproducer->recorded) {
        add_detail(
            finding,
            reproducer->stage == REPRODUCER_RECORD
                ? "no standalone reproducer: the test's calls were not recorded before the run stopped"
                : "no standalone reproducer: the test did not fail again while its calls were recorded");
        return NULL;
    }
    struct recording recording;
    struct repro_data data = {0};
    const bool *kept = recording_choose(&recording, reproducer->file, &reproducer->best);
    const struct repro_failure failure = failure_of(job->spec, reproducer->recorded, recording.symptom);
    char *source =
        kept ? repro_from_recording(job->spec, &job->device->info, &failure, &recording, kept, &data) : NULL;
    if (!source)
        add_detail(finding, "no standalone reproducer: the test has too many calls or too much data");
    else if (reproducer->is_doubtful)
        add_detail(finding, "the reproducer may not fail every time: its calls did not when they were tried");
    if (source && data.bytes.length &&
        output_write(output, arena_printf(&reproducer->arena, "repro/%s", data.name), &data.bytes))
        text_list_add(&finding->finding.files, &finding->arena, data.name);
    strbuf_release(&data.bytes);
    recording_release(&recording);
    return source;
}

void reproducer_write(struct reproducer *reproducer, const struct pool_job *job,
                      const struct job_outcome *failure, struct output *output, struct record *finding)
{
    const struct repro_failure seen = failure_of(job->spec, failure->result, failure->result->symptom);
    char *source = job->spec->kind->reproduce
                       ? repro_from_template(job->spec, &job->device->info, job->seed, &seen)
                       : write_from_recording(reproducer, job, output, finding);
    if (source)
        finding->finding.reproducer = arena_strdup(&finding->arena, source);
    free(source);
}

void reproducer_release(struct reproducer *reproducer)
{
    if (reproducer->has_file)
        close(reproducer->file);
    result_free(reproducer->recorded);
    arena_release(&reproducer->arena);
}
