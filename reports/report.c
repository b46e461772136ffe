#include "reports/report.h"

#include "base/escape.h"
#include "reports/fold.h"

#include <stdlib.h>
#include <string.h>

struct loader {
    struct report *report;
    const char *folder;
    struct report_part *part;
    struct text_table labels; /* the current part's labels -> places in the report's devices, from 1 */
    struct text_table all_labels;
    struct text_table programs_by_cause; /* numbers */
    struct text_table last_of_cause;     /* ids */
    struct strbuf *error;
    bool refused;
};

static void refuse(struct loader *loader, const struct report_part *other, const char *cause)
{
    if (!loader->refused)
        strbuf_printf(loader->error, "%s cannot be merged with %s: %s", loader->folder, other->folder, cause);
    loader->refused = true;
}

static bool is_shard(const struct report_part *part)
{
    return part->run->shards > 0;
}

uint64_t planned_rounds(const struct report_part *part)
{
    return part->run->duration > 0 ? 1 : max_u64(part->run->repeat, 1);
}

static void check_shard_belongs(struct loader *loader, const struct report_part *first)
{
    const struct run_record *run = loader->part->run;
    if (first->run->shards != run->shards)
        refuse(loader, first, "they are not split into the same number of shards");
    else if (strcmp(first->run->plan, run->plan) != 0)
        refuse(loader, first, "they are shards of different plans (other cases, profile or filters)");
    else if (first->run->seed != run->seed)
        refuse(loader, first, "they are shards with different seeds");
}

static const struct record *keep(struct report *report, struct record *record)
{
    record_list_add(&report->kept, record);
    return record;
}

static void begin_part(struct loader *loader, struct record *record)
{
    struct report *report = loader->report;
    loader->part = arena_alloc(&report->arena, 1, sizeof *loader->part);
    *loader->part = (struct report_part){.folder = loader->folder, .run = &keep(report, record)->run};
    report->parts =
        grow(report->parts, report->part_count, &report->part_capacity, sizeof(struct report_part *));
    report->parts[report->part_count++] = loader->part;
    text_table_release(&loader->labels);
    if (is_shard(report->parts[0]) || is_shard(loader->part))
        check_shard_belongs(loader, report->parts[0]);
}

/* The device's place, after adding it if it is new. `version` is "" unless the label needs one. */
static size_t place_of_device(struct loader *loader, const char *label, const char *version)
{
    struct report *report = loader->report;
    struct strbuf name = {0};
    strbuf_printf(&name, "%s%s%s", label, *version ? "@" : "", version);
    const size_t place = text_table_place(&loader->all_labels, strbuf_text(&name));
    if (place == report->device_count) {
        struct report_device *device = arena_alloc(&report->arena, 1, sizeof *device);
        device->label = arena_strdup(&report->arena, strbuf_text(&name));
        strbuf_truncate(&name, 0);
        escape_file_name(&name, label);
        device->file_name =
            arena_printf(&report->arena, "%s%s%s", strbuf_text(&name), *version ? "@" : "", version);
        device->part = loader->part;
        device->record = report->no_device;
        device->info = &device->record->info;
        report->devices = grow(report->devices, report->device_count, &report->device_capacity,
                               sizeof(struct report_device *));
        report->devices[report->device_count++] = device;
    }
    strbuf_release(&name);
    return place;
}

static struct report_device *device_of(struct loader *loader, const struct record *record)
{
    uint64_t *place = text_table_number(&loader->labels, record->device);
    if (*place == 0)
        *place = place_of_device(loader, record->device, "") + 1;
    return loader->report->devices[*place - 1];
}

/* A CPU's name is left out: the machines of one CI pool differ in their model. */
static bool is_other_device(const struct report_device *device, const struct record *record)
{
    const struct device_info *info = &record->tested.info;
    const bool same_model = strcmp(info->type, "cpu") == 0 || strcmp(device->info->name, info->name) == 0;
    return device->is_tested &&
           !(same_model && strcmp(device->info->driver_version, info->driver_version) == 0);
}

/* Whole runs of two versions of a driver stand side by side, the later run's as LABEL@VERSION. */
static size_t place_by_driver(struct loader *loader, const struct record *record)
{
    static const char plain[] = "0123456789.+-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    enum {
        LONGEST_VERSION = 40
    };
    const char *label = record->device;
    const size_t place = place_of_device(loader, label, "");
    if (is_shard(loader->part) || !is_other_device(loader->report->devices[place], record))
        return place;
    const char *version = record->tested.info.driver_version;
    const size_t length = min_u64(strspn(version, plain), LONGEST_VERSION);
    return place_of_device(loader, label, arena_strndup(&loader->report->arena, version, length));
}

static void check_not_repeated(struct loader *loader, const struct report_device *device)
{
    const struct run_record *run = loader->part->run;
    for (size_t i = 0; i < device->share_count; i++) {
        const struct report_part *earlier = device->shares[i].part;
        if (strcmp(earlier->run->plan, run->plan) == 0 && earlier->run->seed == run->seed &&
            earlier->run->shard == run->shard)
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

static void add_device(struct loader *loader, struct record *record)
{
    uint64_t *place = text_table_number(&loader->labels, record->device);
    if (*place == 0)
        *place = place_by_driver(loader, record) + 1;
    struct report_device *device = loader->report->devices[*place - 1];
    if (current_share(loader, device))
        return;
    if (is_other_device(device, record))
        refuse(loader, device->part, "one device label has two different drivers or models");
    check_not_repeated(loader, device);
    if (!device->is_tested) {
        device->is_tested = true;
        device->record = &keep(loader->report, record)->tested;
        device->info = &device->record->info;
    }
    device->shares =
        grow(device->shares, device->share_count, &device->share_capacity, sizeof *device->shares);
    device->shares[device->share_count++] =
        (struct device_share){.part = loader->part, .planned = record->tested.planned};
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

static void add_to_test(struct loader *loader, struct record *record, const char *id, bool may_be_first)
{
    struct report_device *device = device_of(loader, record);
    if (!may_be_first && text_table_get_place(&device->test_index, id) == SIZE_MAX)
        return;
    const size_t place = text_table_place(&device->test_index, id);
    if (place == device->test_count) {
        device->tests =
            grow(device->tests, device->test_count, &device->test_capacity, sizeof(struct report_test *));
        device->tests[device->test_count++] = fold_new_test(loader->report, id);
    }
    struct report_test *test = device->tests[place];
    const uint64_t rounds = test->rounds;
    fold_record(loader->report, test, record, loader->part->run->strict);
    struct device_share *share = current_share(loader, device);
    if (share && test->rounds > rounds && !is_discovery(id, test->kind) && !loader->part->run->fuzz)
        count_round(share, test, record->round);
}

/* The programs of `fuzz` have no end, so few get an entry of their own: the first that went wrong for each
 * cause. The rest of that cause are rounds of the last of them. Passes and skips are rounds of one entry for
 * each case. */
static void add_program(struct loader *loader, struct record *record)
{
    const struct result *result = record->result;
    struct arena arena = {0};
    const char *id = record->id;
    if (verdict_severity(result->verdict) == 0) {
        const size_t suite = strcspn(id, "/");
        const size_t name = suite + (id[suite] ? 1 + strcspn(id + suite + 1, "/") : 0);
        id = arena_printf(&arena, "%.*s/seed=%s", (int)name, id,
                          result->verdict == VERDICT_PASS ? "passed" : "skipped");
    } else {
        const char *cause =
            arena_printf(&arena, "%s %d %s", record->device, (int)result->standing, result->signature);
        const uint64_t count = ++*text_table_number(&loader->programs_by_cause, cause);
        if (count == PROGRAMS_KEPT)
            text_table_put(&loader->last_of_cause, arena_strdup(&loader->report->arena, cause),
                           arena_strdup(&loader->report->arena, id));
        else if (count > PROGRAMS_KEPT)
            id = text_table_get(&loader->last_of_cause, cause);
    }
    add_to_test(loader, record, id, true);
    loader->report->programs[result->verdict] += !result->not_run;
    arena_release(&arena);
}

static void add_test_record(struct loader *loader, struct record *record)
{
    const bool is_result = record->type == RECORD_RESULT;
    if (!loader->part->run->fuzz || (is_result && is_discovery(record->id, record->result->kind)))
        add_to_test(loader, record, record->id,
                    record->type != RECORD_RERUN && record->type != RECORD_SHRINK);
    else if (is_result)
        add_program(loader, record);
}

/* Shards triage one cause each for itself. Of those with the worst impact, the first with a reproducer
 * stands. */
static void add_triage(struct loader *loader, struct record *record)
{
    struct report_device *device = device_of(loader, record);
    const struct triaged *earlier = text_table_get(&device->triaged, record->finding.signature);
    const struct finding_record *stands = earlier ? &earlier->record->finding : NULL;
    if (stands && (stands->impact == record->finding.impact ? *stands->reproducer != '\0'
                                                            : stands->impact > record->finding.impact))
        return;
    struct triaged *triaged = arena_alloc(&loader->report->arena, 1, sizeof *triaged);
    *triaged = (struct triaged){keep(loader->report, record), loader->folder};
    text_table_put(&device->triaged, record->finding.signature, triaged);
}

static void add_stale(struct report_device *device, struct record *record)
{
    if (text_table_place(&device->stale_ids, record->id) == device->stale.count)
        record_list_add(&device->stale, record);
}

static void load_record(void *reader, struct record *record)
{
    struct loader *loader = reader;
    switch (loader->refused ? RECORD_UNKNOWN : record->type) {
    case RECORD_START:
    case RECORD_RESULT:
    case RECORD_RETRY:
    case RECORD_MEASUREMENT:
    case RECORD_RERUN:
    case RECORD_SHRINK:
        add_test_record(loader, record);
        break;
    case RECORD_RUN:
        begin_part(loader, record);
        break;
    case RECORD_DEVICE:
        add_device(loader, record);
        break;
    case RECORD_FINDING:
        add_triage(loader, record);
        break;
    case RECORD_STALE:
        add_stale(device_of(loader, record), record);
        break;
    case RECORD_RESUME:
        loader->part->end = NULL;
        break;
    case RECORD_END:
        loader->part->end = &keep(loader->report, record)->end;
        loader->part->seconds += fold_seconds(record->end.seconds);
        break;
    default:
        break;
    }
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
    text_table_release(&device->test_index);
    if (device->test_count)
        qsort(device->tests, device->test_count, sizeof(struct report_test *), compare_tests);
    for (size_t i = 0; i < device->test_count; i++) {
        tally_add(&device->tally, device->tests[i]);
        tally_add(&report->tally, device->tests[i]);
    }
    report->stale_lines += device->stale.count;
}

static const struct record *keep_empty(struct report *report, enum record_type type)
{
    struct record *record = record_new(type);
    keep(report, record);
    record_release(record);
    return record;
}

bool report_load(struct report *report, const char *const *folders, size_t count, bool every_shard,
                 struct strbuf *error)
{
    report->no_result = keep_empty(report, RECORD_RESULT)->result;
    report->no_triage = &keep_empty(report, RECORD_FINDING)->finding;
    report->no_device = &keep_empty(report, RECORD_DEVICE)->tested;
    struct loader loader = {.report = report, .error = error};
    bool loaded = true;
    for (size_t i = 0; loaded && i < count; i++) {
        loader.folder = folders[i];
        loaded = journal_read(folders[i], load_record, &loader, NULL, error) && !loader.refused;
    }
    text_table_release(&loader.labels);
    text_table_release(&loader.all_labels);
    text_table_release(&loader.programs_by_cause);
    text_table_release(&loader.last_of_cause);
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
    text_table_release(&device->test_index);
    text_table_release(&device->triaged);
    record_list_release(&device->stale);
    text_table_release(&device->stale_ids);
}

void report_release(struct report *report)
{
    record_list_release(&report->kept);
    for (size_t i = 0; i < report->device_count; i++)
        release_device(report->devices[i]);
    for (size_t i = 0; i < report->finding_count; i++)
        free(report->findings[i]->tests);
    free(report->parts);
    free(report->devices);
    free(report->findings);
    text_table_release(&report->problems);
    text_table_release(&report->texts);
    arena_release(&report->arena);
    *report = (struct report){0};
}
