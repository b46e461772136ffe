/* The records of supervisor/records.h that come before the first test. */
#include "base/random.h"
#include "model/result.h"
#include "supervisor/host.h"
#include "supervisor/records.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static json_t *time_now(void)
{
    const time_t now = time(NULL);
    struct tm parts;
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return json_string(text);
}

static void add_options(json_t *record, const struct run_request *request, struct arena *arena)
{
    if (!request->plan.paths.count)
        json_object_set_new(record, "edition", json_u64(plan_request_edition(&request->plan)));
    if (request->plan.shard) {
        json_object_set_new(record, "shard", json_u64(request->plan.shard));
        json_object_set_new(record, "shards", json_u64(request->plan.shards));
    }
    if (request->baselines.count) {
        result_set_text(record, "baseline", request->baselines.items[0]);
        json_object_set_new(record, "baselines", json_array());
    }
    for (size_t i = 0; i < request->baselines.count; i++)
        json_array_append_new(json_object_get(record, "baselines"),
                              json_text(file_absolute_path(arena, request->baselines.items[i])));
    if (request->repeat)
        json_object_set_new(record, "repeat", json_u64(request->repeat));
    if (request->duration > 0)
        json_object_set_new(record, "duration", json_real(request->duration));
    if (request->time_limit > 0)
        json_object_set_new(record, "time_limit", json_real(request->time_limit));
}

static void record_run(struct run *run)
{
    const struct run_request *request = run->request;
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    json_t *command = json_array();
    for (size_t i = 0; i < request->command.count; i++)
        json_array_append_new(command, json_text(request->command.items[i]));
    json_t *record =
        json_pack("{si ss so so so so ss sb}", "format", 1, "version", CLCONFORM_VERSION, "started",
                  time_now(), "host", json_text(host), "command", command, "seed", json_u64(request->seed),
                  "profile", profile_names[request->plan.profile], "strict", request->strict);
    json_object_set_new(record, "plan", json_sprintf("%016" PRIx64, plan_fingerprint(run->plan)));
    result_set_text(record, "loader", loader_path(&run->arena));
    json_object_set(record, "environment", run->environment);
    json_object_set_new(record, "max_memory", json_u64(run->limits.memory));
    json_object_set_new(record, "jobs", json_u64(run->limits.slots));
    json_object_set_new(record, "limits", host_limits());
    add_options(record, request, &run->arena);
    journal_add(&run->journal, "run", record);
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
    json_t *record =
        json_pack("{ss so so so so}", "device", device->label, "icd", json_text(device->driver->icd.file),
                  "library", json_text(device->driver->icd.library), "info",
                  device_info_to_json(&device->info), "planned", json_u64(plan_count(run->plan)));
    json_object_set(record, "libraries", json_object_get(device->driver->survey, "libraries"));
    if (target->baseline.file) {
        result_set_text(record, "baseline", target->baseline.file);
        json_object_set_new(record, "baseline_hash",
                            json_sprintf("%" PRIu64, baseline_hash(&target->baseline)));
        json_object_set_new(record, "baseline_edition",
                            json_u64(max_u64(target->baseline.edition, FIRST_EDITION)));
        if (target->baseline.file_to_extend)
            result_set_text(record, "baseline_to_extend", target->baseline.file_to_extend);
    }
    journal_add(&run->journal, "device", record);
}

void record_header(struct run *run, bool resumed)
{
    if (resumed) {
        journal_add(&run->journal, "resume", json_pack("{so}", "started", time_now()));
        return;
    }
    record_run(run);
    for (size_t i = 0; i < run->target_count; i++)
        record_device(run, &run->targets[i]);
}

/* What went well is a result only where a baseline says that it does not. */
static void record_outcome(struct run *run, const char *owner, const char *name, json_t *result)
{
    struct baseline baseline;
    struct strbuf error = {0};
    load_baseline(run, owner, "", &baseline, &error);
    strbuf_release(&error);
    const char *id = arena_printf(&run->arena, "discovery/%s", name);
    result_set_text(result, "id", id);
    if (result_verdict(result) != VERDICT_PASS || baseline_find(&baseline, id))
        record_incident(run, owner, &baseline, result);
    else
        json_decref(result);
    baseline_release(&baseline);
}

static json_t *judge_driver(const struct driver *driver)
{
    if (driver->failure)
        return json_deep_copy(driver->failure);
    const json_t *platforms = json_object_get(driver->survey, "platforms");
    bool has_device = false;
    for (size_t i = 0; i < json_array_size(platforms); i++) {
        const json_t *platform = json_array_get(platforms, i);
        if (field_text(platform, "error")[0])
            return result_observed(SYMPTOM_DEGRADED, "%s does not list its devices: %s", driver->icd.library,
                                   field_text(platform, "error"));
        has_device |= json_array_size(json_object_get(platform, "devices")) > 0;
    }
    if (driver->icd.asked_for && !has_device)
        return result_observed(SYMPTOM_DEGRADED, "%s shows no device, so it was not tested",
                               driver->icd.library);
    return result_observed(SYMPTOM_NONE, "the driver loads");
}

void record_discovery(struct run *run)
{
    for (size_t i = 0; i < run->inventory.driver_count; i++) {
        const struct driver *driver = &run->inventory.drivers[i];
        if (driver->failure || driver->survey)
            record_outcome(run, driver->icd.name, driver->icd.name, judge_driver(driver));
    }
    if (run->shared_process && !run->stop)
        record_outcome(run, "host", "shared-process", json_incref(run->shared_process));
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
                journal_add(&run->journal, "stale",
                            json_pack("{ss so so so}", "device", target->device->label, "file",
                                      json_text(entry->file), "line", json_u64(entry->line), "id",
                                      json_text(entry->id)));
        }
    }
}
