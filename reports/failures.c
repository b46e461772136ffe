#include "reports/wording.h"
#include "reports/writers.h"

#include <string.h>

bool is_in_flakes(const struct report_test *test)
{
    return !standing_fails(test->standing) && strcmp(test->result->baseline.status, FLAKES_STATUS) == 0;
}

/* A line that still holds stays as it is: a known flake that passed this time is still a flake. */
static bool keeps_its_line(const struct report_test *test)
{
    return !standing_fails(test->standing) && *test->result->baseline.status && !is_in_flakes(test);
}

static void add_comment(struct strbuf *csv, const char *text)
{
    strbuf_add(csv, "\n# ");
    word_one_line(csv, *text ? text : "No reason given.", LONGEST_COMMENT);
    strbuf_add_char(csv, '\n');
}

static bool has_improved(const struct report_test *test)
{
    for (enum verdict listed = VERDICT_WARN; listed < VERDICT_ERROR; listed++)
        if (strcmp(test->result->baseline.status, baseline_status(listed)) == 0)
            return baseline_is_lenient(listed, test->verdict);
    return false;
}

static void add_line(struct strbuf *csv, const struct report_test *test)
{
    const char *status = keeps_its_line(test) && !has_improved(test) ? test->result->baseline.status
                                                                     : baseline_status(test->verdict);
    word_one_line(csv, test->id, strlen(test->id));
    strbuf_add_char(csv, ',');
    word_one_line(csv, status, strlen(status));
    strbuf_add_char(csv, '\n');
}

static bool is_listed_whole(const struct report_finding *finding)
{
    return finding && (finding->type == FINDING_UNEXPECTED || finding->type == FINDING_KNOWN);
}

static void add_finding(struct strbuf *csv, const struct report_finding *finding)
{
    const char *reason = finding->example->result->baseline.reason;
    add_comment(csv, finding->type == FINDING_KNOWN && *reason ? reason : finding->example->message);
    for (size_t i = 0; i < finding->test_count; i++)
        add_line(csv, finding->tests[i]);
}

static void add_dormant_lines(struct strbuf *csv, const struct report_device *device)
{
    const char *last_reason = NULL;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct report_test *test = device->tests[i];
        if (is_listed_whole(test->finding) || !keeps_its_line(test))
            continue;
        const char *reason = test->result->baseline.reason;
        if (!last_reason || strcmp(reason, last_reason) != 0)
            add_comment(csv, reason);
        last_reason = reason;
        add_line(csv, test);
    }
}

/* Only a run of the built-in suites has an edition. */
static void add_edition(struct strbuf *csv, const struct report_device *device)
{
    const uint64_t edition = device->is_tested ? device->part->run->edition : 0;
    if (edition)
        strbuf_printf(csv, "# " BASELINE_EDITION_WORDS "%" PRIu64 "\n", edition);
}

static void write_device(const struct report *report, const struct report_device *device, const char *folder,
                         struct output *output)
{
    struct strbuf text = {0};
    struct strbuf csv = {0};
    if (device->is_tested)
        word_device(&text, device->info);
    strbuf_add(&csv, "# Known failures of ");
    word_one_line(&csv, device->is_tested ? strbuf_text(&text) : device->label, LONGEST_COMMENT);
    strbuf_add_char(&csv, '\n');
    add_edition(&csv, device);
    const size_t heading = csv.length;

    for (size_t i = 0; i < report->finding_count; i++)
        if (report->findings[i]->device == device && is_listed_whole(report->findings[i]))
            add_finding(&csv, report->findings[i]);
    add_dormant_lines(&csv, device);

    /* A device with no failure gets a file too, or it would fall back on that of its sibling. */
    strbuf_truncate(&text, 0);
    strbuf_printf(&text, "%s/%s.csv", folder, device->file_name);
    if (device->is_tested || csv.length > heading)
        output_write(output, strbuf_text(&text), &csv);
    strbuf_release(&csv);
    strbuf_release(&text);
}

/* A run that rewrote its own baseline would make each new failure a known one in the next run. */
const char *write_failures(const struct report *report, struct output *output)
{
    const char *folder = "failures";
    for (size_t number = 1; output_holds_input(output, folder); number++) {
        output_protect_baseline(output, output_path(output, folder));
        folder = number == 1 ? "new-failures" : arena_printf(&output->arena, "new-failures-%zu", number);
    }
    for (size_t i = 0; i < report->device_count; i++)
        write_device(report, report->devices[i], folder, output);
    return folder;
}

static void add_newer_lines(struct strbuf *csv, const struct report_finding *finding)
{
    size_t count = 0;
    for (size_t i = 0; i < finding->test_count; i++) {
        if (!is_newer_than_baseline(finding->tests[i]))
            continue;
        if (count++ == 0)
            add_comment(csv, finding->tests[i]->message);
        add_line(csv, finding->tests[i]);
    }
}

void write_newer_failures(const struct report *report, struct output *output)
{
    for (size_t d = 0; d < report->device_count; d++) {
        const struct report_device *device = report->devices[d];
        struct strbuf csv = {0};
        /* The file that this is appended to may lack its last line end. */
        strbuf_add(&csv, "\n");
        add_edition(&csv, device);
        const size_t heading = csv.length;
        for (size_t i = 0; i < report->finding_count; i++)
            if (report->findings[i]->device == device)
                add_newer_lines(&csv, report->findings[i]);
        if (csv.length > heading)
            output_write(output, arena_printf(&output->arena, NEWER_FAILURES "/%s.csv", device->file_name),
                         &csv);
        strbuf_release(&csv);
    }
}
