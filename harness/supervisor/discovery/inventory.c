#include "supervisor/discovery/inventory.h"

#include "base/file.h"
#include "model/judge.h"
#include "supervisor/discovery/labels.h"
#include "supervisor/discovery/probe.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *make_temporary_folder(struct arena *arena)
{
    const char *const places[] = {getenv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char *folder =
            places[i] && places[i][0] == '/' ? arena_printf(arena, "%s/clconform-XXXXXX", places[i]) : NULL;
        if (folder && mkdtemp(folder))
            return folder;
    }
    die("cannot make a temporary folder: %s", strerror(errno));
}

/* Writes an .icd file into the private folder `name`, and returns that folder. A nested file stays
 * nested, so that the loader decides whether it counts. */
static const char *show_to_loader(struct inventory *inventory, const char *name, const struct icd *icd)
{
    struct arena *arena = &inventory->arena;
    const char *folder = arena_printf(arena, "%s/%s", inventory->folder, name);
    const char *place = icd->is_nested ? arena_printf(arena, "%s/nested", folder) : folder;
    const char *line = arena_printf(arena, "%s\n", icd->library);
    if (!file_make_folder(place) ||
        !file_replace(arena_printf(arena, "%s/%s.icd", place, icd->name), line, strlen(line))) {
        const int cause = errno;
        file_remove_tree(inventory->folder);
        die("cannot write in %s: %s", inventory->folder, strerror(cause));
    }
    return folder;
}

/* A left-over .icd file hurts nobody's results, unless it is the very driver that was to be tested. */
static struct result *load_failure(const struct icd *icd, const char *cause)
{
    return result_observed(icd->asked_for ? SYMPTOM_MISTAKE : SYMPTOM_DEGRADED, "%s cannot be loaded: %s",
                           icd->file ? icd->file : icd->library, cause);
}

static struct driver driver_from(struct inventory *inventory, const struct icd *icd,
                                 const struct probe_run *probe)
{
    struct record *message = probe->survey ? probe->survey : record_new(RECORD_SURVEY);
    struct driver driver = {*icd, probe->setting, &message->survey, probe->failure,
                            probe->survey || probe->failure};
    record_list_add(&inventory->surveys, message);
    record_release(message);
    const char *load_error = driver.survey->load_error;
    if (!driver.failure && !icd->library[0])
        driver.failure = load_failure(icd, "the file cannot be read, or names no library");
    else if (!driver.failure && load_error[0])
        driver.failure = load_failure(icd, load_error);
    else if (!driver.failure && probe->survey && icd->is_malformed)
        driver.failure =
            result_observed(SYMPTOM_DEGRADED,
                            "applications do not get this driver: loaders refuse %s, which must hold the "
                            "library's name and a newline alone (no CRLF, spaces or byte order mark)",
                            icd->file);
    return driver;
}

/* Two .icd files can name one library in different ways. */
static struct driver *find_listed(const struct inventory *inventory, const struct driver *driver)
{
    const char *path = driver->survey->path;
    for (size_t i = 0; i < inventory->driver_count && path[0] && driver->icd.library[0]; i++)
        if (strcmp(inventory->drivers[i].survey->path, path) == 0)
            return &inventory->drivers[i];
    return NULL;
}

static void probe_drivers(struct inventory *inventory, const struct icd_list *icds,
                          const struct inventory_request *request)
{
    struct arena *arena = &inventory->arena;
    struct probe_run *probes = arena_alloc(arena, icds->count, sizeof *probes);
    for (size_t i = 0; i < icds->count; i++) {
        const struct icd *icd = &icds->items[i];
        probes[i].setting.wrapper = request->wrapper;
        probes[i].setting.vendors =
            icd->is_linked ? NULL : show_to_loader(inventory, arena_printf(arena, "%zu", i), icd);
        probes[i].library = icd->library;
        probes[i].is_optional = icd->is_nested;
        probes[i].who = arena_printf(arena, "the process that loaded %s", icd->library);
    }
    probes_run(probes, icds->count, request->timeout, request->signals);

    inventory->drivers = arena_alloc(arena, icds->count, sizeof *inventory->drivers);
    for (size_t i = 0; i < icds->count; i++) {
        struct driver driver = driver_from(inventory, &icds->items[i], &probes[i]);
        struct driver *listed = find_listed(inventory, &driver);
        const bool is_passed_over = driver.icd.is_nested && probes[i].survey && !*driver.survey->path;
        if (listed && listed->failure && !driver.failure) {
            result_free(listed->failure);
            *listed = driver;
        } else if (listed || is_passed_over) {
            result_free(driver.failure);
        } else {
            inventory->drivers[inventory->driver_count++] = driver;
        }
    }
}

static void list_devices(struct inventory *inventory)
{
    size_t capacity = 0;
    for (size_t d = 0; d < inventory->driver_count; d++) {
        const struct survey *survey = inventory->drivers[d].survey;
        for (size_t p = 0; p < survey->platforms.count; p++) {
            const struct platform *platform = &survey->platforms.items[p];
            for (size_t i = 0; i < platform->devices.count; i++) {
                const size_t index = inventory->device_count++;
                inventory->devices = grow(inventory->devices, index, &capacity, sizeof *inventory->devices);
                inventory->devices[index] = (struct device){.index = index,
                                                            .driver = &inventory->drivers[d],
                                                            .platform = p,
                                                            .position = i,
                                                            .info = platform->devices.items[i]};
            }
        }
    }
}

bool inventory_take(struct inventory *inventory, const struct inventory_request *request,
                    struct strbuf *error)
{
    *inventory = (struct inventory){0};
    struct icd_list icds = {0};
    const bool found = icd_find(&icds, request->icds, &inventory->arena, error);
    if (found) {
        inventory->folder = make_temporary_folder(&inventory->arena);
        probe_drivers(inventory, &icds, request);
        list_devices(inventory);
        label_devices(inventory->devices, inventory->device_count, &inventory->arena);
    }
    free(icds.items);
    return found;
}

void inventory_remove_folder(struct inventory *inventory)
{
    if (inventory->folder)
        file_remove_tree(inventory->folder);
    inventory->folder = NULL;
}

void inventory_release(struct inventory *inventory)
{
    inventory_remove_folder(inventory);
    for (size_t i = 0; i < inventory->driver_count; i++)
        result_free(inventory->drivers[i].failure);
    record_list_release(&inventory->surveys);
    free(inventory->devices);
    arena_release(&inventory->arena);
    *inventory = (struct inventory){0};
}

size_t survey_device_count(const struct survey *survey)
{
    size_t count = 0;
    for (size_t i = 0; i < survey->platforms.count; i++)
        count += survey->platforms.items[i].devices.count;
    return count;
}

/* No specification promises that drivers get along, so the worst that this gives is a `warn`. */
static struct result *judge_together(const struct probe_run *probe, size_t drivers, size_t devices)
{
    if (probe->failure && !result_went_wrong(probe->failure))
        return result_copy(probe->failure);
    if (probe->failure) {
        struct result *result = result_observed(
            SYMPTOM_DEGRADED, "the installed drivers cannot share a process: %s", probe->failure->message);
        result_copy_evidence(result, probe->failure);
        result->signal = arena_strdup(&result->arena, probe->failure->signal);
        for (size_t i = 0; i < probe->failure->backtrace.count; i++)
            text_list_add(&result->backtrace, &result->arena, probe->failure->backtrace.items[i]);
        return result;
    }
    if (survey_device_count(&probe->survey->survey) < devices)
        return result_observed(
            SYMPTOM_DEGRADED,
            "the installed drivers cannot share a process: together they show %zu devices, "
            "and one by one %zu",
            survey_device_count(&probe->survey->survey), devices);
    return result_observed(SYMPTOM_NONE, "%zu drivers share a process", drivers);
}

struct result *inventory_try_together(struct inventory *inventory, const struct inventory_request *request)
{
    struct probe_run probe = {.setting.wrapper = request->wrapper, .who = "one that loaded them all"};
    size_t drivers = 0;
    size_t devices = 0;
    for (size_t i = 0; i < inventory->driver_count; i++) {
        const struct driver *driver = &inventory->drivers[i];
        if (driver->failure || !driver->survey->platforms.count)
            continue;
        probe.setting.vendors = show_to_loader(inventory, "together", &driver->icd);
        drivers++;
        devices += survey_device_count(driver->survey);
    }
    if (drivers < 2)
        return NULL;
    probes_run(&probe, 1, request->timeout, request->signals);
    struct result *result = probe.survey || probe.failure ? judge_together(&probe, drivers, devices) : NULL;
    record_release(probe.survey);
    result_free(probe.failure);
    return result;
}
