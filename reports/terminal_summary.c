#include "base/escape.h"
#include "base/units.h"
#include "reports/console.h"
#include "reports/wording.h"
#include "reports/writers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    REASONS_LISTED = 15,
    PROBLEMS_LISTED = 20,
    LONGEST_REASON = 200,
    LONGEST_LABEL = 40,
    FINDINGS_LISTED = 100, /* of each sort */
};

struct skip_reason {
    const char *message; /* of the first such test */
    uint64_t count;
    bool varies;
};

/* Reasons that differ only in their figures are one reason. The 64 of cl_khr_fp64 is no figure. */
static void add_without_figures(struct strbuf *key, const char *message)
{
    for (const char *at = message; *at; at++) {
        const bool begins_word = at == message || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
        if (begins_word && isdigit((unsigned char)*at))
            at += strspn(at, "0123456789.") - 1;
        else
            strbuf_add_char(key, *at);
    }
}

static int compare_reasons(const void *left, const void *right)
{
    const struct skip_reason *one = left;
    const struct skip_reason *other = right;
    if (one->count != other->count)
        return one->count > other->count ? -1 : 1;
    return strcmp(one->message, other->message);
}

/* `reasons` has room for one for each such test. Returns how many there are, the commonest first. */
static size_t gather_reasons(const struct report_device *device, enum verdict verdict,
                             struct skip_reason *reasons)
{
    struct text_table index = {0};
    struct strbuf key = {0};
    size_t count = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct report_test *test = device->tests[i];
        if (test->verdict != verdict || test->not_run ||
            (verdict == VERDICT_PASS && (!*test->message || is_discovery(test->id, test->kind))))
            continue;
        strbuf_truncate(&key, 0);
        add_without_figures(&key, test->message);
        const size_t place = text_table_place(&index, strbuf_text(&key));
        if (place == count)
            reasons[count++].message = test->message;
        reasons[place].count++;
        reasons[place].varies |= strcmp(reasons[place].message, test->message) != 0;
    }
    qsort(reasons, count, sizeof *reasons, compare_reasons);
    strbuf_release(&key);
    text_table_release(&index);
    return count;
}

static void print_reasons(const struct console *console, const struct report_device *device,
                          enum verdict verdict, const char *title)
{
    struct skip_reason *reasons = xcalloc(device->tally.verdicts[verdict], sizeof *reasons);
    const size_t count = gather_reasons(device, verdict, reasons);
    if (count)
        console_print(console, TINT_NONE, "\n%s on %s:\n", title, device->label);
    uint64_t others = 0;
    for (size_t i = 0; i < count; i++) {
        if (i >= REASONS_LISTED) {
            others += reasons[i].count;
            continue;
        }
        struct strbuf line = {0};
        word_one_line(&line, reasons[i].message, LONGEST_REASON);
        console_print(console, TINT_NONE, "%5" PRIu64 " test%s %s%s\n", reasons[i].count,
                      reasons[i].count == 1 ? ": " : "s:", strbuf_text(&line),
                      reasons[i].varies ? " (figures vary)" : "");
        strbuf_release(&line);
    }
    if (others)
        console_print(console, TINT_NONE, "%5" PRIu64 " more for other reasons, in report.html\n", others);
    free(reasons);
}

static void print_left_out(const struct console *console, const struct report_device *device)
{
    if (device->tally.not_run)
        console_print(console, TINT_NONE, "\nNot run on %s:\n", device->label);
    for (size_t first = 0, end = 0; first < device->test_count; first = end) {
        end = suite_end(device, first);
        size_t left_out = 0;
        const char *why = NULL;
        for (size_t i = first; i < end; i++) {
            left_out += device->tests[i]->not_run != NULL;
            why = why ? why : device->tests[i]->not_run;
        }
        if (why)
            console_print(console, TINT_NONE, "%5zu of %zu in %s (%s)\n", left_out, end - first,
                          device->tests[first]->suite, why);
    }
}

static void print_index_line(const struct console *console, const struct report *report,
                             const struct report_finding *finding)
{
    struct strbuf title = {0};
    word_title(&title, finding);
    size_t count = 0;
    for (size_t i = 0; i < finding->test_count; i++)
        count += finding->device->part->run->fuzz ? finding->tests[i]->rounds : 1;
    console_print(console, finding->type == FINDING_WARNING ? TINT_WARNING : TINT_BAD, "  %-12s",
                  finding_tag(finding));
    console_print(console, TINT_NONE, " %4zu  %s", count, strbuf_text(&title));
    console_print(console, TINT_FAINT, "  (%s%s%s)", finding->example->id,
                  report->device_count > 1 ? " on " : "",
                  report->device_count > 1 ? finding->device->label : "");
    if (is_newer_than_baseline(finding->example))
        console_print(console, TINT_NONE, ", newer than the baseline");
    fputc('\n', console->file);
    strbuf_release(&title);
}

static void print_index(const struct console *console, const struct report *report,
                        const struct report_request *request)
{
    size_t count = 0;
    bool has_files = false;
    for (; count < report->finding_count && report->findings[count]->type != FINDING_KNOWN; count++)
        has_files = has_files || report->findings[count]->repro_name;
    if (count == 0)
        return;
    console_print(console, TINT_STRONG, "\n%zu finding%s (impact, number of tests, what happens):", count,
                  count > 1 ? "s, worst first" : "");
    fputc('\n', console->file);
    size_t listed[FINDING_KNOWN] = {0};
    size_t left_out = 0;
    for (size_t i = 0; i < count; i++) {
        if (request->verbose || listed[report->findings[i]->type]++ < FINDINGS_LISTED)
            print_index_line(console, report, report->findings[i]);
        else
            left_out++;
    }
    if (left_out)
        console_print(console, TINT_NONE, "  ... and %zu more\n", left_out);
    if (has_files)
        console_print(console, TINT_NONE, "Reproducers and bug reports: %s/repro/\n", request->out);
    struct strbuf folder = {0};
    escape_shell(&folder, request->out);
    if (!request->verbose && count > 1)
        console_print(console, TINT_NONE, "All findings in full: clconform report %s --verbose\n",
                      strbuf_text(&folder));
    strbuf_release(&folder);
}

static void print_other_devices(const struct console *console, const struct report *report)
{
    const struct text_list others = report->parts[0]->run->other_devices;
    struct strbuf labels = {0};
    for (size_t i = 0; i < others.count; i++) {
        size_t place = 0;
        while (place < report->device_count && strcmp(report->devices[place]->label, others.items[i]) != 0)
            place++;
        if (place == report->device_count)
            strbuf_printf(&labels, "%s%s", labels.length ? ", " : "", others.items[i]);
    }
    if (labels.length)
        console_print(console, TINT_NONE, "Not tested: %s. Add --all-devices, or choose with --device\n",
                      strbuf_text(&labels));
    strbuf_release(&labels);
}

static int digits_of(uint64_t number)
{
    return snprintf(NULL, 0, "%" PRIu64, number);
}

static void print_counts(const struct console *console, const struct report *report, const char *label,
                         const struct tally *tally)
{
    size_t label_width = strlen(label);
    for (size_t i = 0; i < report->device_count; i++)
        label_width = max_u64(label_width, min_u64(strlen(report->devices[i]->label), LONGEST_LABEL));
    int widths[VERDICT_COUNT];
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        widths[i] = digits_of(report->tally.verdicts[i]);

    struct strbuf counts = {0};
    word_counts(&counts, tally, widths);
    if (tally->standings[STANDING_KNOWN])
        strbuf_printf(&counts, " (%" PRIu64 " known)", tally->standings[STANDING_KNOWN]);
    console_print(console, TINT_STRONG, "%-*s", (int)label_width, label);
    console_print(console, TINT_NONE, "  %s\n", strbuf_text(&counts));
    strbuf_release(&counts);
}

/* Under `fuzz` an entry stands for many programs, so those are what is counted. */
static void print_programs(const struct console *console, const struct report *report)
{
    struct tally programs = {0};
    int widths[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        programs.verdicts[i] = report->programs[i];
        programs.tests += report->programs[i];
    }
    struct strbuf counts = {0};
    word_counts(&counts, &programs, widths);
    console_print(console, TINT_NONE, "\n%" PRIu64 " program%s in %s, %.1f a second: %s\n", programs.tests,
                  plural(programs.tests), show_seconds(report->seconds).text,
                  report->seconds > 0 ? (double)programs.tests / report->seconds : 0, strbuf_text(&counts));
    strbuf_release(&counts);
}

static bool is_all_fuzz(const struct report *report)
{
    for (size_t i = 0; i < report->part_count; i++)
        if (!report->parts[i]->run->fuzz)
            return false;
    return true;
}

static void print_totals(const struct console *console, const struct report *report)
{
    const struct tally *tally = &report->tally;
    fputc('\n', console->file);
    for (size_t i = 0; i < report->device_count; i++)
        print_counts(console, report, report->devices[i]->label, &report->devices[i]->tally);
    if (report->device_count > 1)
        print_counts(console, report, "all", tally);
    if (tally->not_run)
        console_print(console, TINT_NONE, "%" PRIu64 " of ", tally->tests - tally->not_run);
    console_print(console, TINT_NONE, "%" PRIu64 " test%s in %s, %s checked", tally->tests,
                  plural(tally->tests), show_seconds(report->seconds).text,
                  show_bytes(tally->bytes_checked).text);
    if (tally->rounds > tally->tests)
        console_print(console, TINT_NONE, "; %" PRIu64 " results over all rounds", tally->rounds);
    if (tally->retries[false])
        console_print(console, TINT_NONE, "; %" PRIu64 " refused call%s tried again", tally->retries[false],
                      plural(tally->retries[false]));
    fputc('\n', console->file);
}

static void print_problems(const struct console *console, const struct report *report)
{
    const size_t count = report->problems.count;
    if (count)
        console_print(console, TINT_NONE, "\nThe run is incomplete:\n");
    for (size_t i = 0; i < count && i < PROBLEMS_LISTED; i++)
        console_block(console, report->problems.texts[i]);
    if (count > PROBLEMS_LISTED)
        console_block(console, "and more, in report.html");
}

void print_summary(const struct report *report, const struct report_request *request)
{
    const struct console console = console_on(request->terminal);
    for (size_t i = 0; i < report->device_count; i++) {
        print_reasons(&console, report->devices[i], VERDICT_SKIP, "Skipped");
        print_reasons(&console, report->devices[i], VERDICT_PASS, "Passed with a note");
        print_left_out(&console, report->devices[i]);
    }
    print_index(&console, report, request);
    print_problems(&console, report);
    if (is_all_fuzz(report))
        print_programs(&console, report);
    else
        print_totals(&console, report);
    print_other_devices(&console, report);
}
