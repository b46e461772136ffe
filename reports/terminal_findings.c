#include "base/escape.h"
#include "base/units.h"
#include "reports/console.h"
#include "reports/wording.h"
#include "reports/writers.h"

enum {
    LINES_IN_FULL = 45, /* once findings of one sort have taken this many, the rest are only in the index */
    LINES_LISTED = 100, /* of each sort of baseline line */

    OTHERS_NAMED = 2,
    EVIDENCE_LINES = 5,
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

/* Returns how many lines it took. */
static size_t print_in_full(const struct console *console, const struct report_finding *finding,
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
    if (*finding->triage->debug)
        strbuf_printf(&lines, "debug: %s\n", finding->triage->debug);
    struct strbuf where = {0};
    strbuf_add(&where, finding->device->label);
    if (test->result->impact)
        strbuf_printf(&where, "  [%s]", impact_names[test->result->impact]);
    fputc('\n', console->file);
    console_heading(console, finding->type == FINDING_WARNING ? TINT_WARNING : TINT_BAD,
                    verdict_name(test->verdict), test->id, strbuf_text(&where));
    console_block(console, strbuf_text(&lines));
    size_t count = 2;
    for (size_t i = 0; i < lines.length; i++)
        count += lines.data[i] == '\n';
    strbuf_release(&where);
    strbuf_release(&lines);
    return count;
}

static void print_rest(const struct console *console, size_t count, size_t shown, const char *what)
{
    if (count > shown)
        console_print(console, TINT_NONE, "... and %zu more %s, in report.html\n", count - shown, what);
}

static size_t count_newer(const struct report_finding *finding)
{
    size_t count = 0;
    for (size_t i = 0; i < finding->test_count; i++)
        count += is_newer_than_baseline(finding->tests[i]);
    return count;
}

/* With `newer`, those of that device whose tests are all newer than the baseline. With NULL, all others. */
static void print_worst(const struct console *console, const struct report *report,
                        const struct report_request *request, enum finding_class type,
                        const struct report_device *newer)
{
    size_t lines = 0;
    for (size_t i = 0; i < report->finding_count && (request->verbose || lines < LINES_IN_FULL); i++) {
        const struct report_finding *finding = report->findings[i];
        const bool is_newer = count_newer(finding) == finding->test_count;
        if (finding->type == type && (newer ? is_newer && finding->device == newer : !is_newer))
            lines += print_in_full(console, finding, request->out);
    }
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
                        const struct report_device *device, const struct report_request *request)
{
    size_t count = 0;
    for (size_t i = 0; i < device->test_count; i++)
        count += is_newer_than_baseline(device->tests[i]);
    if (count == 0)
        return;
    console_print(console, TINT_STRONG, "\nNewer than the baseline: %zu failing test%s on %s\n", count,
                  plural(count), device->label);
    print_worst(console, report, request, FINDING_UNEXPECTED, device);
    print_how_to_accept(console, device, request->out);
}

void print_findings(const struct report *report, const struct report_request *request)
{
    const struct console console = console_on(request->terminal);
    print_worst(&console, report, request, FINDING_UNEXPECTED, NULL);
    print_worst(&console, report, request, FINDING_ERROR, NULL);
    if (request->verbose)
        print_worst(&console, report, request, FINDING_WARNING, NULL);
    for (size_t i = 0; i < report->device_count; i++) {
        const struct report_device *device = report->devices[i];
        print_standings(&console, device, STANDING_WORSE);
        print_standings(&console, device, STANDING_FIXED);
        print_stale(&console, device);
        print_newer(&console, report, device, request);
    }
}
