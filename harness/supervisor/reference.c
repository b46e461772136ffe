#include "supervisor/reference.h"

#include "base/escape.h"
#include "model/judge.h"

#include <errno.h>
#include <string.h>

static bool is_selected(const struct selection *selection, const struct device *device)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->devices[i] == device)
            return true;
    return false;
}

static void list_labels(const struct selection *selection, struct strbuf *out)
{
    for (size_t i = 0; i < selection->count; i++)
        strbuf_printf(out, "%s %s", i ? "," : "", selection->devices[i]->label);
    strbuf_add_char(out, '\n');
}

bool reference_select(struct run *run, struct selection *selection, struct strbuf *error)
{
    const struct run_request *request = run->request;
    const char *selector = request->reference;
    if (!selector || !selection->count)
        return true;
    struct selection matches;
    struct selection all;
    struct strbuf ignored = {0};
    select_devices(&run->inventory, (struct text_list){&selector, 1}, false, &matches, &ignored);
    select_devices(&run->inventory, (struct text_list){0}, true, &all, &ignored);
    strbuf_release(&ignored);
    size_t candidates = 0;
    for (size_t i = 0; i < matches.count; i++) {
        if (matches.count > 1 && request->devices.count && is_selected(selection, matches.devices[i]))
            continue;
        run->reference = matches.devices[i];
        candidates++;
    }
    if (candidates != 1) {
        escape_line_printf(error, "clconform: --reference %s matches %s; choose one of", selector,
                           matches.count ? "several devices" : "no device");
        list_labels(matches.count ? &matches : &all, error);
        return false;
    }
    if (!request->devices.count && !request->all_devices && all.count > 1 && run->reference == all.devices[0])
        selection->devices[0] = all.devices[1];
    return true;
}

static bool is_needed(const struct run *run, const struct pool_job *job)
{
    return run->reference && job->demand.reference && !(job->replay.entries && *job->replay.entries);
}

/* Returns why it cannot run, or NULL. */
static const char *prepare_job(struct reference *reference, const struct run *run, const struct pool_job *job,
                               struct pool_job *own)
{
    if (run->reference == job->device)
        return "this device is the reference itself";
    struct result *obstacle = job_prepare(own, job->spec, run->reference, job->seed, run->limits.memory);
    const char *reason = obstacle ? arena_printf(&reference->arena, "the reference %s cannot run it: %s",
                                                 run->reference->label, obstacle->message)
                                  : NULL;
    result_free(obstacle);
    own->fails_allocations = false;
    own->exchange = (struct data_exchange){.reference_file = reference->file.path,
                                           .reference_label = run->reference->label,
                                           .is_on_reference = true};
    own->demand.fresh = true;
    return reason;
}

bool reference_prepare(struct reference *reference, const struct run *run, const struct pool_job *job,
                       struct pool_job *first)
{
    reference->obstacle = NULL;
    if (!is_needed(run, job) || (reference->id && strcmp(reference->id, job->spec->id) == 0))
        return false;
    result_free(reference->recheck);
    reference->recheck = NULL;
    reference->id = NULL;
    reference->obstacle =
        scratch_file_reset(&reference->file)
            ? prepare_job(reference, run, job, first)
            : arena_printf(&reference->arena, "no temporary file for the reference: %s", strerror(errno));
    if (reference->obstacle)
        return false;
    first->exchange.stores_results = true;
    reference->stage = REFERENCE_RECORDS;
    return true;
}

void reference_attach(const struct reference *reference, const struct run *run, struct pool_job *job)
{
    if (!is_needed(run, job))
        return;
    job->exchange.reference_file = reference->obstacle ? NULL : reference->file.path;
    job->exchange.reference_label = run->reference->label;
    job->exchange.no_reference = reference->obstacle;
}

static void copy_details(struct result *to, const struct result *from)
{
    for (size_t i = 0; i < from->details.count; i++)
        result_add_detail(to, "%s", from->details.items[i]);
}

static struct result *unusable(const struct run *run, const struct result *own)
{
    const char *label = run->reference->label;
    if (own->verdict == VERDICT_SKIP)
        return result_observed(SYMPTOM_UNSUPPORTED, "the reference %s cannot run it: %s", label,
                               own->message);
    struct result *result = result_observed(SYMPTOM_MISTAKE, "not run: on the reference %s it ends as %s: %s",
                                            label, verdict_name(own->verdict), own->message);
    copy_details(result, own);
    return result;
}

/* Takes the tested device's result over. */
static struct result *conclude(const struct reference *reference, const struct run *run,
                               struct result *tested)
{
    const struct result *recheck = reference->recheck;
    const struct device *device = run->reference;
    if (recheck->symptom != SYMPTOM_WRONG_DATA) {
        result_add_detail(tested, "the reference is %s, driver %s; with -cl-opt-disable it %s",
                          device->info.name, device->info.driver_version,
                          recheck->verdict == VERDICT_PASS || recheck->verdict == VERDICT_WARN
                              ? "agrees with itself"
                              : arena_printf(&tested->arena, "ends as %s, so its results are unconfirmed",
                                             verdict_name(recheck->verdict)));
        return tested;
    }
    struct result *result = result_observed(
        SYMPTOM_MISTAKE,
        "the reference %s cannot judge: run again with -cl-opt-disable, it differs from itself",
        device->label);
    result_add_detail(result, "the reference is wrong, the kernel has a race, or the tolerance is too tight");
    result_add_detail(result, "on the reference: %s", recheck->message);
    copy_details(result, recheck);
    result_add_detail(result, "on this device: %s", tested->message);
    result_free(tested);
    return result;
}

struct result *reference_learn(struct reference *reference, const struct run *run, const struct pool_job *job,
                               struct result *result, struct pool_job *next)
{
    const enum reference_stage stage = reference->stage;
    reference->stage = REFERENCE_IDLE;
    if (stage == REFERENCE_RECORDS) {
        const bool is_sound = result->verdict == VERDICT_PASS || result->symptom == SYMPTOM_DEGRADED;
        struct result *obstacle = is_sound ? NULL : unusable(run, result);
        reference->id = is_sound ? arena_strdup(&reference->arena, job->spec->id) : NULL;
        result_free(result);
        return obstacle;
    }
    if (stage == REFERENCE_RECHECKS) {
        reference->recheck = result;
        result = reference->suspended;
        reference->suspended = NULL;
    }
    if (!result->differs_from_reference || !is_needed(run, job) || !reference->id)
        return result;
    if (reference->recheck)
        return conclude(reference, run, result);
    prepare_job(reference, run, job, next);
    next->unoptimised = true;
    reference->suspended = result;
    reference->stage = REFERENCE_RECHECKS;
    return NULL;
}

void reference_cancel(struct reference *reference)
{
    result_free(reference->suspended);
    reference->suspended = NULL;
    reference->stage = REFERENCE_IDLE;
}

void reference_release(struct reference *reference)
{
    result_free(reference->suspended);
    result_free(reference->recheck);
    scratch_file_release(&reference->file);
    arena_release(&reference->arena);
    *reference = (struct reference){0};
}

struct result *reference_run_alone(struct reference *reference, struct run *run, const struct pool_job *job)
{
    struct pool_job first;
    if (!reference_prepare(reference, run, job, &first))
        return NULL;
    struct pool *pool = pool_open(run->limits, run->inventory.device_count, &run->signals);
    struct result *result = NULL;
    pool_submit(pool, 0, &first);
    while (!result && !run->signals.stop) {
        size_t count = 0;
        const struct pool_event *events = pool_wait(pool, &count);
        for (size_t i = 0; i < count; i++) {
            record_release(events[i].record);
            if (events[i].type == POOL_RESULT)
                result = events[i].result;
            else
                result_free(events[i].result);
        }
    }
    pool_close(pool);
    return result ? reference_learn(reference, run, job, result, &first)
                  : result_observed(SYMPTOM_UNSUPPORTED, "not run: a signal stopped the run");
}
