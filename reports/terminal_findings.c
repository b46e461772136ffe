#include "base/escape.h"
#include "reports/console.h"
#include "reports/wording.h"
#include "reports/writers.h"

enum {
    FINDINGS_IN_FULL = 40, /* for each device */
    LINES_LISTED = 100,    /* of each sort of baseline line */
    WARNINGS_LISTED = 20,
    OTHERS_NAMED = 2,
    EVIDENCE_LINES = 5,
    LONGEST_NOTE = 240,
};

static void word_others(struct strbuf *lines, const struct report_finding *finding)
{
    if (finding->test_count < 2)
        return;
    strbuf_printf(lines, "%zu tests share this cause, among them:\n", finding->test_count);
    size_t named = 0;
    for (size_t i = 0; i < finding->test_count && named < OTHERS_NAMED; i++) {
        if (finding->tests[i] == finding->example)
            continue;
        strbuf_printf(lines, "  %s\n", finding->tests[i]->id);
        named++;
    }
}

static void print_in_full(const struct console *console, const struct report_finding *finding,
                          const char *folder)
{
    const struct report_test *test = finding->example;
    struct strbuf lines = {0};
    word_diagnosis_lines(&lines, test);
    if (test->verdict == VERDICT_CRASH || test->verdict == VERDICT_TIMEOUT || test->verdict == VERDICT_ERROR)
        word_evidence_lines(&lines, test, EVIDENCE_LINES);
    word_rule_lines(&lines, test);
    if (test->standing == STANDING_NEW)
        word_standing_lines(&lines, test);
    word_others(&lines, finding);
    if (*finding->triage->reproducer)
        strbuf_printf(&lines, "reproducer: %s/repro/%s.c\n", folder, finding->repro_name);
    if (*finding->triage->case_file)
        strbuf_printf(&lines, "case: %s/repro/%s.yaml\n", folder, finding->repro_name);
    for (size_t i = 0; i < finding->file_count; i++)
        strbuf_printf(&lines, "file: %s/repro/%s\n", folder, finding->files[i]);
    if (*rerun_command(test))
        strbuf_printf(&lines, "rerun: %s\n", rerun_command(test));
    if (finding->triage && *finding->triage->debug)
        strbuf_printf(&lines, "debug: %s\n", finding->triage->debug);
    fputc('\n', console->file);
    console_heading(console, TINT_BAD, verdict_name(test->verdict), test->id, finding->device->label);
    console_block(console, strbuf_text(&lines));
    strbuf_release(&lines);
}

static void print_briefly(const struct console *console, const struct report_finding *finding)
{
    const struct report_test *test = finding->example;
    struct strbuf line = {0};
    word_one_line(&line, test->message, LONGEST_NOTE);
    if (finding->test_count > 1)
        strbuf_printf(&line, " (%zu tests)", finding->test_count);
    console_heading(console, TINT_WARNING, verdict_name(test->verdict), test->id, finding->device->label);
    console_block(console, strbuf_text(&line));
    strbuf_release(&line);
}

static void print_rest(const struct console *console, size_t count, size_t shown, const char *what)
{
    if (count > shown)
        console_print(console, TINT_NONE, "... and %zu more %s, in report.html\n", count - shown, what);
}

static void print_warnings(const struct console *console, const struct report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < report->finding_count; i++) {
        if (report->findings[i]->type != FINDING_WARNING || count++ >= WARNINGS_LISTED)
            continue;
        if (count == 1)
            fputc('\n', console->file);
        print_briefly(console, report->findings[i]);
    }
    print_rest(console, count, WARNINGS_LISTED, "warnings");
}

static size_t count_newer(const struct report_finding *finding)
{
    size_t count = 0;
    for (size_t i = 0; i < finding->test_count; i++)
        count += is_newer_than_baseline(finding->tests[i]);
    return count;
}

/* With `newer`, the findings whose tests are all newer than the baseline; without it, the others. */
static void print_failures(const struct console *console, const struct report *report,
                           const struct report_device *device, const char *folder, bool newer)
{
    size_t count = 0;
    for (size_t i = 0; i < report->finding_count; i++) {
        const struct report_finding *finding = report->findings[i];
        const bool fails = finding->type == FINDING_UNEXPECTED || finding->type == FINDING_ERROR;
        if (finding->device == device && fails && newer == (count_newer(finding) == finding->test_count) &&
            count++ < FINDINGS_IN_FULL)
            print_in_full(console, finding, folder);
    }
    print_rest(console, count, FINDINGS_IN_FULL, "findings");
}

static void print_baseline_line(const struct console *console, const struct report_device *device,
                                const char *tag, const char *id, struct strbuf *text, size_t earlier)
{
    if (earlier == 0)
        fputc('\n', console->file);
    if (earlier < LINES_LISTED) {
        console_heading(console, TINT_BAD, tag, id, device->label);
        console_block(console, strbuf_text(text));
    }
    strbuf_release(text);
}

static void print_standings(const struct console *console, const struct report_device *device,
                            enum standing standing)
{
    size_t count = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i]->standing != standing)
            continue;
        struct strbuf text = {0};
        word_standing_lines(&text, device->tests[i]);
        print_baseline_line(console, device, standing_names[standing], device->tests[i]->id, &text, count++);
    }
    print_rest(console, count, LINES_LISTED, standing_names[standing]);
}

static void print_stale(const struct console *console, const struct report_device *device)
{
    for (size_t i = 0; i < device->stale.count; i++) {
        const struct record *stale = device->stale.items[i];
        struct strbuf text = {0};
        word_stale(&text, stale);
        print_baseline_line(console, device, "stale", stale->id, &text, i);
    }
    print_rest(console, device->stale.count, LINES_LISTED, "stale");
}

static void print_how_to_accept(const struct console *console, const struct report_device *device,
                                const char *folder)
{
    const char *baseline = device->record->baseline_to_extend;
    struct strbuf path = {0};
    struct strbuf command = {0};
    strbuf_printf(&path, "%s%s/" NEWER_FAILURES "/%s.csv", *folder == '-' ? "./" : "", folder,
                  device->file_name);
    if (*baseline) {
        strbuf_add(&command, "cat ");
        escape_shell(&command, strbuf_text(&path));
        strbuf_add(&command, " >> ");
        escape_shell(&command, baseline);
        console_print(console, TINT_NONE, "\nTo accept these failures and no others: %s\n",
                      strbuf_text(&command));
    } else {
        console_print(console, TINT_NONE, "\nTo accept these failures, add the lines of %s to the baseline\n",
                      strbuf_text(&path));
    }
    console_print(console, TINT_NONE, "To leave out the newer tests: --edition %" PRIu64 "\n",
                  device->record->baseline_edition);
    strbuf_release(&command);
    strbuf_release(&path);
}

static void print_newer(const struct console *console, const struct report *report,
                        const struct report_device *device, const char *folder)
{
    size_t count = 0;
    for (size_t i = 0; i < device->test_count; i++)
        count += is_newer_than_baseline(device->tests[i]);
    if (count == 0)
        return;
    console_print(console, TINT_STRONG, "\nNewer than the baseline: %zu failing test%s on %s\n", count,
                  plural(count), device->label);
    print_failures(console, report, device, folder, true);
    print_how_to_accept(console, device, folder);
}

void print_findings(const struct report *report, FILE *terminal, const char *folder)
{
    const struct console console = console_on(terminal);
    print_warnings(&console, report);
    for (size_t i = 0; i < report->device_count; i++) {
        const struct report_device *device = report->devices[i];
        print_failures(&console, report, device, folder, false);
        print_standings(&console, device, STANDING_WORSE);
        print_standings(&console, device, STANDING_FIXED);
        print_stale(&console, device);
        print_newer(&console, report, device, folder);
    }
}
