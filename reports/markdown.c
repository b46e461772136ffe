/* summary.md, for the page of a CI job. */
#include "base/escape.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <string.h>

/* GitHub shows no summary of more than 1 MiB. */
enum {
    FINDINGS_IN_FULL = 10,
    ROWS = 100,
    LINES_IN_FULL = 40,
    LONGEST_TEXT = 400
};

static void add_text(struct strbuf *page, const char *text)
{
    struct strbuf line = {0};
    word_one_line(&line, text, LONGEST_TEXT);
    escape_markdown(page, strbuf_text(&line));
    strbuf_release(&line);
}

static void add_cell(struct strbuf *page, const char *text)
{
    strbuf_add(page, "| ");
    add_text(page, text);
    strbuf_add_char(page, ' ');
}

/* Nothing in an indented block can end it. */
static void add_block(struct strbuf *page, struct strbuf *lines)
{
    char *rest = lines->data;
    for (size_t count = 0; rest && *rest && count < LINES_IN_FULL; count++) {
        strbuf_add(page, "    ");
        word_one_line(page, strsep(&rest, "\n"), LONGEST_TEXT);
        strbuf_add_char(page, '\n');
    }
    strbuf_add(page, rest && *rest ? "    ...\n" : "");
}

static void add_devices(struct strbuf *page, const struct report *report)
{
    struct strbuf text = {0};
    strbuf_add(page, "\n| Device | Driver | Results | Known failures |\n|---|---|---|---:|\n");
    for (size_t i = 0; i < report->device_count && i < ROWS; i++) {
        const struct report_device *device = report->devices[i];
        add_cell(page, device->label);
        strbuf_truncate(&text, 0);
        if (device->is_tested)
            word_device(&text, device->info);
        add_cell(page, strbuf_text(&text));
        strbuf_add(page, "| ");
        word_counts(page, &device->tally, NULL);
        strbuf_printf(page, " | %" PRIu64 " |\n", device->tally.standings[STANDING_KNOWN]);
    }
    strbuf_release(&text);
}

static void add_row(struct strbuf *page, size_t *rows, const char *tag, const char *label, const char *id,
                    size_t tests, const struct strbuf *text)
{
    if (*rows == 0)
        strbuf_add(page, "\n| Impact | Device | Test | Tests | What happened |\n|---|---|---|---:|---|\n");
    if (++*rows > ROWS)
        return;
    add_cell(page, tag);
    add_cell(page, label);
    add_cell(page, id);
    strbuf_printf(page, "| %zu ", tests);
    add_cell(page, strbuf_text(text));
    strbuf_add(page, "|\n");
}

static void add_baseline_rows(struct strbuf *page, size_t *rows, const struct report_device *device)
{
    struct strbuf text = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i]->standing != STANDING_FIXED)
            continue;
        strbuf_truncate(&text, 0);
        word_headline(&text, device->tests[i]);
        add_row(page, rows, "fixed", device->label, device->tests[i]->id, 1, &text);
    }
    for (size_t i = 0; i < device->stale.count; i++) {
        strbuf_truncate(&text, 0);
        word_stale(&text, device->stale.items[i]);
        add_row(page, rows, "stale", device->label, device->stale.items[i]->id, 0, &text);
    }
    strbuf_release(&text);
}

static bool fails_the_run(const struct report_finding *finding)
{
    return finding->type == FINDING_UNEXPECTED || finding->type == FINDING_ERROR;
}

static void add_index(struct strbuf *page, const struct report *report)
{
    size_t rows = 0;
    struct strbuf text = {0};
    for (size_t i = 0; i < report->finding_count; i++) {
        const struct report_finding *finding = report->findings[i];
        strbuf_truncate(&text, 0);
        word_title(&text, finding);
        if (fails_the_run(finding))
            add_row(page, &rows, finding_tag(finding), finding->device->label, finding->example->id,
                    finding->test_count, &text);
    }
    strbuf_release(&text);
    for (size_t i = 0; i < report->device_count; i++)
        add_baseline_rows(page, &rows, report->devices[i]);
    if (rows > ROWS)
        strbuf_printf(page, "\n%zu more are in `report.html`.\n", rows - ROWS);
}

static void add_finding(struct strbuf *page, const struct report_finding *finding)
{
    const struct report_test *test = finding->example;
    struct strbuf lines = {0};
    word_diagnosis_lines(&lines, test);
    word_rule_lines(&lines, test);
    if (*finding->triage->reproducer)
        strbuf_printf(&lines, "reproducer: repro/%s.c\n", finding->repro_name);
    strbuf_printf(page, "\n### %s: ", finding_tag(finding));
    add_text(page, test->id);
    strbuf_add(page, " on ");
    add_text(page, finding->device->label);
    strbuf_add(page, "\n\n");
    add_block(page, &lines);
    strbuf_release(&lines);
}

void write_markdown(const struct report *report, struct output *output)
{
    struct strbuf page = {0};
    struct strbuf outcome = {0};
    word_outcome(&outcome, report);
    strbuf_printf(&page, "## clconform: %s\n\n", status_title(report_status(report)));
    add_text(&page, strbuf_text(&outcome));
    strbuf_add_char(&page, '\n');
    add_devices(&page, report);
    add_index(&page, report);
    for (size_t i = 0, shown = 0; i < report->finding_count && shown < FINDINGS_IN_FULL; i++) {
        if (fails_the_run(report->findings[i])) {
            add_finding(&page, report->findings[i]);
            shown++;
        }
    }
    output_write(output, SUMMARY_NAME, &page);
    strbuf_release(&outcome);
    strbuf_release(&page);
}
