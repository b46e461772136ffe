#include "reports/report.h"

#include "base/escape.h"
#include "reports/fold.h"

#include <stdlib.h>
#include <string.h>

struct loader {
    struct report *report;
    const char *folder;
    struct report_part *part;
    struct name_index labels; /* the current part's labels -> places in the report's devices */
    struct name_index all_labels;
    struct strbuf *error;
    bool refused;
};

static void refuse(struct loader *loader, const struct report_part *other, const char *cause)
{
    if (!loader->refused)
        strbuf_printf(loader->error, "%s cannot be merged with %s: %s", loader->folder, other->folder, cause);
    loader->refused = true;
}

static bool same_field(const json_t *one, const json_t *other, const char *name)
{
    const json_t *left = json_object_get(one, name);
    const json_t *right = json_object_get(other, name);
    return left == right || json_equal(left, right);
}

static bool is_shard(const struct report_part *part)
{
    return field_u64(part->run, "shards") > 0;
}

uint64_t planned_rounds(const struct report_part *part)
{
    return field_real(part->run, "duration") > 0 ? 1 : max_u64(field_u64(part->run, "repeat"), 1);
}

static void check_shard_belongs(struct loader *loader, const struct report_part *first)
{
    const json_t *run = loader->part->run;
    if (!same_field(first->run, run, "shards"))
        refuse(loader, first, "they are not split into the same number of shards");
    else if (!same_field(first->run, run, "plan"))
        refuse(loader, first, "they are shards of different plans (other cases, profile or filters)");
    else if (!same_field(first->run, run, "seed"))
        refuse(loader, first, "they are shards with different seeds");
}

static void begin_part(struct loader *loader, json_t *run)
{
    struct report *report = loader->report;
    loader->part = arena_alloc(&report->arena, 1, sizeof *loader->part);
    *loader->part = (struct report_part){.folder = loader->folder, .run = json_incref(run)};
    report->parts =
        grow(report->parts, report->part_count, &report->part_capacity, sizeof(struct report_part *));
    report->parts[report->part_count++] = loader->part;
    name_index_release(&loader->labels);
    if (is_shard(report->parts[0]) || is_shard(loader->part))
        check_shard_belongs(loader, report->parts[0]);
}

/* The device's place, after adding it if it is new. `version` is "" unless the label needs one. */
static size_t place_of_device(struct loader *loader, const char *label, const char *version)
{
    struct report *report = loader->report;
    struct strbuf name = {0};
    strbuf_printf(&name, "%s%s%s", label, *version ? "@" : "", version);
    const size_t place = name_index_place(&loader->all_labels, strbuf_text(&name), report->device_count);
    if (place == report->device_count) {
        struct report_device *device = arena_alloc(&report->arena, 1, sizeof *device);
        device->label = arena_strdup(&report->arena, strbuf_text(&name));
        strbuf_truncate(&name, 0);
        escape_file_name(&name, label);
        device->file_name =
            arena_printf(&report->arena, "%s%s%s", strbuf_text(&name), *version ? "@" : "", version);
        device->part = loader->part;
        device->triaged = json_object();
        device->stale = json_object();
        report->devices = grow(report->devices, report->device_count, &report->device_capacity,
                               sizeof(struct report_device *));
        report->devices[report->device_count++] = device;
    }
    strbuf_release(&name);
    return place;
}

static struct report_device *device_of(struct loader *loader, const json_t *record)
{
    const char *label = field_text(record, "device");
    size_t place = name_index_find(&loader->labels, label);
    if (place == SIZE_MAX)
        place = name_index_place(&loader->labels, label, place_of_device(loader, label, ""));
    return loader->report->devices[place];
}

/* A CPU's name is left out: the machines of one CI pool differ in their model. */
static bool is_other_device(const struct report_device *device, const json_t *record)
{
    const json_t *info = json_object_get(record, "info");
    const bool same_model =
        strcmp(field_text(info, "type"), "cpu") == 0 || same_field(device->info, info, "name");
    return device->record && !(same_model && same_field(device->info, info, "driver_version"));
}

/* Whole runs of two versions of a driver stand side by side, the later run's as LABEL@VERSION. */
static size_t place_by_driver(struct loader *loader, const json_t *record)
{
    static const char plain[] = "0123456789.+-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    enum {
        LONGEST_VERSION = 40
    };
    const char *label = field_text(record, "device");
    const size_t place = place_of_device(loader, label, "");
    if (is_shard(loader->part) || !is_other_device(loader->report->devices[place], record))
        return place;
    const char *version = field_text(json_object_get(record, "info"), "driver_version");
    const size_t length = min_u64(strspn(version, plain), LONGEST_VERSION);
    return place_of_device(loader, label, arena_strndup(&loader->report->arena, version, length));
}

static void check_not_repeated(struct loader *loader, const struct report_device *device)
{
    const json_t *run = loader->part->run;
    for (size_t i = 0; i < device->share_count; i++) {
        const struct report_part *earlier = device->shares[i].part;
        if (same_field(earlier->run, run, "plan") && same_field(earlier->run, run, "seed") &&
            same_field(earlier->run, run, "shard"))
            refuse(loader, earlier,
                   is_shard(earlier) ? "they hold the same shard twice"
                                     : "they hold the same tests on the same device twice");
    }
}

static struct device_share *current_share(const struct loader *loader, const struct report_device *device)
{
    struct device_share *last = device->share_count ? &device->shares[device->share_count - 1] : NULL;
    return last && last->part == loader->part ? last : NULL;
}

static void add_device(struct loader *loader, json_t *record)
{
    const size_t place =
        name_index_place(&loader->labels, field_text(record, "device"), place_by_driver(loader, record));
    struct report_device *device = loader->report->devices[place];
    if (current_share(loader, device))
        return;
    if (is_other_device(device, record))
        refuse(loader, device->part, "one device label has two different drivers or models");
    check_not_repeated(loader, device);
    if (!device->record) {
        device->record = json_incref(record);
        device->info = json_object_get(record, "info");
    }
    device->shares =
        grow(device->shares, device->share_count, &device->share_capacity, sizeof *device->shares);
    device->shares[device->share_count++] =
        (struct device_share){.part = loader->part, .planned = field_u64(record, "planned")};
}

/* A result counts towards the plan only as the test's next round, so none can stand in for a missing one. */
static void count_round(struct device_share *share, struct report_test *test, uint64_t round)
{
    if (test->counted_in != share->part && !is_shard(share->part))
        test->last_round = 0;
    test->counted_in = share->part;
    round = round ? round : test->last_round + 1;
    share->finished += round > test->last_round && round <= planned_rounds(share->part);
    share->has_gap |= round - 1 > test->last_round;
    test->last_round = max_u64(test->last_round, round);
}

static void add_to_test(struct loader *loader, json_t *record, bool may_be_first)
{
    struct report_device *device = device_of(loader, record);
    const char *id = field_text(record, "id");
    if (!may_be_first && name_index_find(&device->test_index, id) == SIZE_MAX)
        return;
    const size_t place = name_index_place(&device->test_index, id, device->test_count);
    if (place == device->test_count) {
        device->tests =
            grow(device->tests, device->test_count, &device->test_capacity, sizeof(struct report_test *));
        device->tests[device->test_count++] = fold_new_test(loader->report, id);
    }
    struct report_test *test = device->tests[place];
    const uint64_t rounds = test->rounds;
    fold_record(loader->report, test, record, field_flag(loader->part->run, "strict"));
    struct device_share *share = current_share(loader, device);
    if (share && test->rounds > rounds && !is_discovery(id, test->kind))
        count_round(share, test, field_u64(record, "round"));
}

/* Shards triage one cause each for itself. The first that has a reproducer stands. */
static void add_triage(struct report_device *device, json_t *record, const char *folder)
{
    json_object_set_new(record, "folder", json_string_nocheck(folder));
    const char *signature = field_text(record, "signature");
    if (!*field_text(json_object_get(device->triaged, signature), "reproducer"))
        json_object_set(device->triaged, signature, record);
}

static void set_end(struct report_part *part, json_t *end)
{
    json_decref(part->end);
    part->end = json_incref(end);
    part->seconds += fold_seconds(end);
}

static void load_record(void *reader, json_t *record)
{
    struct loader *loader = reader;
    const char *type = field_text(record, "type");
    if (loader->refused)
        return;
    if (strcmp(type, "start") == 0 || strcmp(type, "result") == 0 || strcmp(type, "retry") == 0 ||
        strcmp(type, "measurement") == 0)
        add_to_test(loader, record, true);
    else if (strcmp(type, "rerun") == 0 || strcmp(type, "shrink") == 0)
        add_to_test(loader, record, false);
    else if (strcmp(type, "run") == 0)
        begin_part(loader, record);
    else if (strcmp(type, "device") == 0)
        add_device(loader, record);
    else if (strcmp(type, "finding") == 0)
        add_triage(device_of(loader, record), record, loader->folder);
    else if (strcmp(type, "stale") == 0)
        json_object_set(device_of(loader, record)->stale, field_text(record, "id"), record);
    else if (strcmp(type, "resume") == 0)
        set_end(loader->part, NULL);
    else if (strcmp(type, "end") == 0)
        set_end(loader->part, record);
}

static void tally_add(struct tally *tally, const struct report_test *test)
{
    tally->tests++;
    tally->rounds += is_discovery(test->id, test->kind) ? 1 : test->rounds;
    tally->verdicts[test->verdict]++;
    tally->standings[test->standing]++;
    tally->not_run += test->not_run != NULL;
    tally->bytes_checked = capped_sum(tally->bytes_checked, test->bytes_checked);
    tally->seconds += test->seconds;
    for (size_t injected = 0; test->history && injected < COUNT_OF(tally->retries); injected++)
        tally->retries[injected] += test->history->retries[injected];
}

size_t suite_end(const struct report_device *device, size_t first)
{
    size_t end = first;
    while (end < device->test_count && device->tests[end]->suite == device->tests[first]->suite)
        end++;
    return end;
}

static int compare_tests(const void *left, const void *right)
{
    const struct report_test *one = *(struct report_test *const *)left;
    const struct report_test *other = *(struct report_test *const *)right;
    return one->suite == other->suite ? strverscmp(one->id, other->id) : strcmp(one->suite, other->suite);
}

static void settle_device(struct report *report, struct report_device *device)
{
    name_index_release(&device->test_index);
    if (device->test_count)
        qsort(device->tests, device->test_count, sizeof(struct report_test *), compare_tests);
    for (size_t i = 0; i < device->test_count; i++) {
        tally_add(&device->tally, device->tests[i]);
        tally_add(&report->tally, device->tests[i]);
    }
    report->stale_lines += json_object_size(device->stale);
}

bool report_load(struct report *report, const char *const *folders, size_t count, bool every_shard,
                 struct strbuf *error)
{
    report->texts = json_object();
    report->problems = json_array();
    struct loader loader = {.report = report, .error = error};
    bool loaded = true;
    for (size_t i = 0; loaded && i < count; i++) {
        loader.folder = folders[i];
        loaded = journal_read(folders[i], load_record, &loader, NULL, error) && !loader.refused;
    }
    name_index_release(&loader.labels);
    name_index_release(&loader.all_labels);
    if (!loaded)
        return false;

    for (size_t i = 0; i < report->part_count; i++)
        report->seconds += report->parts[i]->seconds;
    for (size_t i = 0; i < report->device_count; i++)
        settle_device(report, report->devices[i]);
    report_group_findings(report);
    report_find_problems(report, every_shard);
    return true;
}

static void release_device(struct report_device *device)
{
    for (size_t i = 0; i < device->test_count; i++)
        fold_release(device->tests[i]);
    free(device->tests);
    free(device->shares);
    name_index_release(&device->test_index);
    json_decref(device->record);
    json_decref(device->triaged);
    json_decref(device->stale);
}

void report_release(struct report *report)
{
    for (size_t i = 0; i < report->part_count; i++) {
        json_decref(report->parts[i]->run);
        json_decref(report->parts[i]->end);
    }
    for (size_t i = 0; i < report->device_count; i++)
        release_device(report->devices[i]);
    for (size_t i = 0; i < report->finding_count; i++)
        free(report->findings[i]->tests);
    free(report->parts);
    free(report->devices);
    free(report->findings);
    json_decref(report->problems);
    json_decref(report->texts);
    arena_release(&report->arena);
    *report = (struct report){0};
}
