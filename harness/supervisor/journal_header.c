/* The records of supervisor/records.h that come before the first test. */
#include "base/random.h"
#include "model/judge.h"
#include "supervisor/host.h"
#include "supervisor/records.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *time_now(struct arena *arena)
{
    const time_t now = time(NULL);
    struct tm parts;
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return arena_strdup(arena, text);
}

static void record_run(struct run *run)
{
    const struct run_request *request = run->request;
    struct arena *arena = &run->arena;
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    struct run_record header = {
        .format = JOURNAL_FORMAT,
        .version = CLCONFORM_VERSION,
        .started = time_now(arena),
        .host = host,
        .command = request->command,
        .seed = request->seed,
        .profile = profile_names[request->plan.profile],
        .strict = request->strict,
        .plan = arena_printf(arena, "%016" PRIx64, plan_fingerprint(run->plan)),
        .loader = loader_path(arena),
        .environment = run->environment,
        .max_memory = run->limits.memory,
        .jobs = run->limits.slots,
        .limits = host_limits(arena),
        .edition = request->plan.paths.count ? 0 : plan_request_edition(&request->plan),
        .shard = request->plan.shard,
        .shards = request->plan.shard ? request->plan.shards : 0,
        .baseline = request->baselines.count ? request->baselines.items[0] : "",
        .reference = run->reference ? run->reference->label : "",
        .repeat = request->repeat,
        .duration = request->duration,
        .time_limit = request->time_limit,
        .fuzz = request->plan.fuzz,
    };
    for (size_t i = 0; i < request->baselines.count; i++)
        text_list_add(&header.baselines, arena, file_absolute_path(arena, request->baselines.items[i]));
    const bool took_first = run->target_count == 1 && !request->devices.count;
    for (size_t i = 0; took_first && i < run->inventory.device_count; i++)
        if (&run->inventory.devices[i] != run->targets[0].device &&
            &run->inventory.devices[i] != run->reference)
            text_list_add(&header.other_devices, arena, run->inventory.devices[i].label);
    journal_add(&run->journal, &(struct record){.type = RECORD_RUN, .run = header});
}

uint64_t baseline_hash(const struct baseline *baseline)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < baseline->count; i++)
        sum += hash_text(baseline->entries[i].verdict, baseline->entries[i].id);
    return sum;
}

static void record_device(struct run *run, const struct target *target)
{
    const struct device *device = target->device;
    const struct baseline *baseline = &target->baseline;
    struct device_record tested = {.icd = device->driver->icd.file,
                                   .library = device->driver->icd.library,
                                   .info = device->info,
                                   .planned = plan_count(run->plan),
                                   .libraries = device->driver->survey->libraries,
                                   .baseline = ""};
    if (baseline->file) {
        tested.baseline = baseline->file;
        tested.baseline_hash = arena_printf(&run->arena, "%" PRIu64, baseline_hash(baseline));
        tested.baseline_edition = max_u64(baseline->edition, FIRST_EDITION);
        tested.baseline_to_extend = baseline->file_to_extend;
    }
    journal_add(&run->journal,
                &(struct record){.type = RECORD_DEVICE, .device = device->label, .tested = tested});
}

void record_header(struct run *run, bool resumed)
{
    if (resumed) {
        journal_add(&run->journal,
                    &(struct record){.type = RECORD_RESUME, .resume.started = time_now(&run->arena)});
        return;
    }
    record_run(run);
    for (size_t i = 0; i < run->target_count; i++)
        record_device(run, &run->targets[i]);
}

/* What went well is a result only where a baseline says that it does not. */
static void record_outcome(struct run *run, const char *owner, const char *name, struct result *result)
{
    struct baseline baseline;
    struct strbuf error = {0};
    load_baseline(run, owner, "", &baseline, &error);
    strbuf_release(&error);
    const char *id = arena_printf(&run->arena, "discovery/%s", name);
    if (result->verdict != VERDICT_PASS || baseline_find(&baseline, id))
        record_incident(run, owner, &baseline, id, result);
    result_free(result);
    baseline_release(&baseline);
}

static struct result *judge_driver(const struct driver *driver)
{
    const struct survey *survey = driver->survey;
    if (driver->failure)
        return result_copy(driver->failure);
    for (size_t i = 0; i < survey->platforms.count; i++)
        if (*survey->platforms.items[i].error)
            return result_observed(SYMPTOM_DEGRADED, "%s does not list its devices: %s", driver->icd.library,
                                   survey->platforms.items[i].error);
    if (driver->icd.asked_for && !survey_device_count(survey))
        return result_observed(SYMPTOM_DEGRADED, "%s shows no device, so it was not tested",
                               driver->icd.library);
    return result_observed(SYMPTOM_NONE, "the driver loads");
}

void record_discovery(struct run *run)
{
    for (size_t i = 0; i < run->inventory.driver_count; i++) {
        const struct driver *driver = &run->inventory.drivers[i];
        if (driver->failure || driver->was_probed)
            record_outcome(run, driver->icd.name, driver->icd.name, judge_driver(driver));
    }
    if (run->shared_process && !run->stop)
        record_outcome(run, "host", "shared-process", result_copy(run->shared_process));
}

void record_stale_lines(struct run *run)
{
    static const char discovery[] = "discovery/";
    /* A run of some of a user's files cannot know what their other files define. */
    if (run->request->plan.paths.count)
        return;
    for (size_t t = 0; t < run->target_count; t++) {
        const struct target *target = &run->targets[t];
        for (size_t i = 0; i < target->baseline.count; i++) {
            const struct baseline_entry *entry = &target->baseline.entries[i];
            if (strncmp(entry->id, discovery, strlen(discovery)) != 0 && !plan_defines(run->plan, entry->id))
                journal_add(&run->journal, &(struct record){.type = RECORD_STALE,
                                                            .id = entry->id,
                                                            .device = target->device->label,
                                                            .stale = {entry->file, entry->line}});
        }
    }
}
