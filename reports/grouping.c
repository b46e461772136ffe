/* Gathers the tests that went wrong into findings, one for each device and cause. */
#include "reports/report.h"

#include "base/escape.h"

#include <stdlib.h>
#include <string.h>

static enum finding_class class_of(const struct report_test *test)
{
    if (test->verdict == VERDICT_ERROR)
        return FINDING_ERROR;
    if (test->standing == STANDING_KNOWN)
        return FINDING_KNOWN;
    return test->standing == STANDING_NEW || test->standing == STANDING_WORSE ? FINDING_UNEXPECTED
                                                                              : FINDING_WARNING;
}

/* A known failure's cause is the one that its baseline gives. */
static void add_cause(struct strbuf *key, const struct report_test *test)
{
    const char *signature = test->result->signature;
    const char *reason = test->result->baseline.reason;
    strbuf_printf(key, "%d ", (int)class_of(test));
    if (class_of(test) == FINDING_KNOWN && *reason)
        strbuf_printf(key, "reason %s", reason);
    else if (*signature)
        strbuf_printf(key, "signature %s", signature);
    else
        strbuf_printf(key, "%s %s %s", verdict_name(test->verdict), test->suite, test->message);
}

/* NULL where the journal has no `finding` record for it. */
static const struct triaged *triaged_of(const struct report_finding *finding)
{
    return finding->type == FINDING_KNOWN
               ? NULL
               : text_table_get(&finding->device->triaged, finding->example->result->signature);
}

static void add_finding(struct report *report, const struct report_device *device,
                        const struct report_test *first)
{
    struct report_finding *finding = arena_alloc(&report->arena, 1, sizeof *finding);
    *finding = (struct report_finding){
        .device = device, .type = class_of(first), .example = first, .number = report->finding_count};
    const struct triaged *triaged = triaged_of(finding);
    finding->triage = triaged ? &triaged->record->finding : report->no_triage;
    report->findings = grow(report->findings, report->finding_count, &report->finding_capacity,
                            sizeof(struct report_finding *));
    report->findings[report->finding_count++] = finding;
}

static void join_finding(struct report_finding *finding, struct report_test *test)
{
    finding->tests =
        grow(finding->tests, finding->test_count, &finding->test_capacity, sizeof(struct report_test *));
    finding->tests[finding->test_count++] = test;
    test->finding = finding;
    const struct triaged *triaged = triaged_of(finding);
    if (triaged ? strcmp(test->id, triaged->record->id) == 0
                : test->result->impact > finding->example->result->impact)
        finding->example = test;
}

static void group_device(struct report *report, const struct report_device *device)
{
    struct text_table causes = {0};
    struct strbuf key = {0};
    const size_t first = report->finding_count;
    for (size_t i = 0; i < device->test_count; i++) {
        struct report_test *test = device->tests[i];
        if (verdict_severity(test->verdict) == 0)
            continue;
        strbuf_truncate(&key, 0);
        add_cause(&key, test);
        const size_t place = first + text_table_place(&causes, strbuf_text(&key));
        if (place == report->finding_count)
            add_finding(report, device, test);
        join_finding(report->findings[place], test);
    }
    strbuf_release(&key);
    text_table_release(&causes);
}

static int compare_findings(const void *left, const void *right)
{
    const struct report_finding *one = *(struct report_finding *const *)left;
    const struct report_finding *other = *(struct report_finding *const *)right;
    if (one->type != other->type)
        return one->type < other->type ? -1 : 1;
    const struct result *result = one->example->result;
    const struct result *other_result = other->example->result;
    if (result->impact != other_result->impact)
        return result->impact > other_result->impact ? -1 : 1;
    /* An invalid call that crashes is worse than one that is accepted. */
    if (verdict_severity(result->verdict) != verdict_severity(other_result->verdict))
        return verdict_severity(result->verdict) > verdict_severity(other_result->verdict) ? -1 : 1;
    return (one->number > other->number) - (one->number < other->number);
}

static void name_reproducer(struct report *report, struct report_finding *finding, struct text_table *taken)
{
    struct strbuf name = {0};
    escape_file_name(&name,
                     arena_printf(&report->arena, "%s-%s", finding->device->label, finding->example->id));
    const size_t length = name.length;
    for (size_t copy = 2; ++*text_table_number(taken, strbuf_text(&name)) > 1; copy++) {
        strbuf_truncate(&name, length);
        strbuf_printf(&name, "-%zu", copy);
    }
    finding->repro_name = arena_strdup(&report->arena, strbuf_text(&name));
    strbuf_release(&name);
}

/* A journal may come from anywhere, so it can name only plain files of its own repro/. */
static void add_file(struct report *report, struct report_finding *finding, const char *folder,
                     const char *name)
{
    struct strbuf plain = {0};
    escape_file_name(&plain, name);
    const char *path = arena_printf(&report->arena, "%s/repro/%s", folder, strbuf_text(&plain));
    if (*name && strcmp(name, strbuf_text(&plain)) == 0 && file_is_regular(path) &&
        file_is_within(path, folder)) {
        finding->file_sources[finding->kept_count] = path;
        finding->files[finding->kept_count++] = name;
    }
    strbuf_release(&plain);
}

static void add_data_file(struct report *report, struct report_finding *finding,
                          const struct report_test *test)
{
    if (test->counted_in && test->result->data_file && *test->result->data_file)
        add_file(report, finding, test->counted_in->folder, test->result->data_file);
}

static void find_files(struct report *report, struct report_finding *finding)
{
    const struct text_list names = finding->triage->files;
    finding->files = arena_alloc(&report->arena, names.count + finding->test_count, sizeof *finding->files);
    finding->file_sources =
        arena_alloc(&report->arena, names.count + finding->test_count, sizeof *finding->files);
    for (size_t i = 0; i < names.count; i++)
        add_file(report, finding, triaged_of(finding)->folder, names.items[i]);
    add_data_file(report, finding, finding->example);
    finding->file_count = finding->kept_count;
    for (size_t i = 0; i < finding->test_count; i++)
        if (finding->tests[i] != finding->example)
            add_data_file(report, finding, finding->tests[i]);
}

void report_group_findings(struct report *report)
{
    for (size_t i = 0; i < report->device_count; i++)
        group_device(report, report->devices[i]);
    if (report->finding_count)
        qsort(report->findings, report->finding_count, sizeof(struct report_finding *), compare_findings);

    struct text_table taken = {0};
    for (size_t i = 0; i < report->finding_count; i++) {
        struct report_finding *finding = report->findings[i];
        finding->number = i;
        find_files(report, finding);
        if (triaged_of(finding))
            name_reproducer(report, finding, &taken);
    }
    text_table_release(&taken);
}
