#include "reports/wording.h"

#include "base/escape.h"
#include "base/units.h"
#include "model/backtrace.h"

#include <string.h>

enum {
    LONGEST_LINE = 2000,
    MOST_DETAIL_LINES = 200,
    MOST_PROGRAM_LINES = 60,
    TESTS_WITH_EVIDENCE = 20, /* of one finding */
};

void word_one_line(struct strbuf *out, const char *text, size_t limit)
{
    size_t length = strnlen(text, limit);
    while (length > 0 && ((uint8_t)text[length] & 0xC0) == 0x80)
        length--;
    const size_t start = out->length;
    escape_printable(out, text, length);
    for (size_t i = start; i < out->length; i++)
        if (out->data[i] == '\n' || out->data[i] == '\t')
            out->data[i] = ' ';
    if (text[length])
        strbuf_add(out, "...");
}

void word_device(struct strbuf *out, const struct device_info *info)
{
    strbuf_printf(out, "%s (%s, driver %s)", info->name, info->platform_name, info->driver_version);
}

/* "FILE:LINE lists it as Fail: REASON", or nothing where the test is not listed. */
static void word_listing(struct strbuf *out, const struct report_test *test)
{
    const struct listing *listing = &test->result->baseline;
    if (!test->result->is_listed)
        return;
    const char *reason = listing->reason;
    strbuf_printf(out, "%s:%" PRIu64 " lists it as %s%s%s", listing->file, listing->line, listing->status,
                  *reason ? ": " : "", reason);
}

static void word_standing(struct strbuf *out, const struct report_test *test)
{
    if (test->standing == STANDING_FIXED)
        strbuf_printf(out, "fixed (now %s), so remove its line: ", verdict_name(test->verdict));
    else if (test->standing == STANDING_WORSE)
        strbuf_printf(out, "worse than known (now %s): ", verdict_name(test->verdict));
    else if (test->standing == STANDING_KNOWN)
        strbuf_printf(out, "known failure (%s): ", verdict_name(test->verdict));
    word_listing(out, test);
}

static bool is_judged_by_listing(const struct report_test *test)
{
    return test->standing != STANDING_AS_EXPECTED && test->standing != STANDING_NEW;
}

void word_headline(struct strbuf *out, const struct report_test *test)
{
    if (is_judged_by_listing(test)) {
        word_standing(out, test);
        strbuf_add(out, *test->message ? "; " : "");
    }
    word_one_line(out, test->message, LONGEST_LINE);
    if (test->rounds > 1 && test->failed_rounds)
        strbuf_printf(out, " (failed %" PRIu64 " of %" PRIu64 " rounds)", test->failed_rounds, test->rounds);
}

bool is_newer_than_baseline(const struct report_test *test)
{
    if (test->standing != STANDING_NEW || test->verdict == VERDICT_ERROR || !test->finding ||
        test->result->is_listed)
        return false;
    const uint64_t known = test->finding->device->record->baseline_edition;
    return known > 0 && test->result->edition > known;
}

void word_standing_lines(struct strbuf *out, const struct report_test *test)
{
    const char *file = test->finding ? test->finding->device->record->baseline : "";
    if (is_judged_by_listing(test) || test->result->is_listed) {
        word_standing(out, test);
        strbuf_add_char(out, '\n');
    } else if (is_newer_than_baseline(test)) {
        strbuf_printf(out,
                      "new: this test of edition %" PRIu64 " is newer than %s, which has no line %s,%s\n",
                      test->result->edition, file, test->id, baseline_status(test->verdict));
    } else if (test->standing == STANDING_NEW && test->verdict != VERDICT_ERROR && *file) {
        strbuf_printf(out, "new: %s has no line %s,%s\n", file, test->id, baseline_status(test->verdict));
    }
}

void word_stale(struct strbuf *out, const struct record *stale)
{
    strbuf_printf(out, "%s:%" PRIu64 " names no test, so remove or correct the line", stale->stale.file,
                  stale->stale.line);
}

void word_counts(struct strbuf *out, const struct tally *tally, const int *widths)
{
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        strbuf_printf(out, "%s%*" PRIu64 " %s", verdict ? ", " : "", widths ? widths[verdict] : 0,
                      tally->verdicts[verdict] - (verdict == VERDICT_SKIP ? tally->not_run : 0),
                      verdict_name(verdict));
    if (tally->not_run)
        strbuf_printf(out, ", %" PRIu64 " not run", tally->not_run);
}

const char *status_title(enum exit_status status)
{
    return status == EXIT_AS_EXPECTED ? "OK" : status == EXIT_UNEXPECTED ? "FAILED" : "INCOMPLETE";
}

static void add_clause(struct strbuf *out, size_t start, uint64_t count, const char *noun, const char *rest)
{
    if (count)
        strbuf_printf(out, "%s%" PRIu64 " %s%s%s", out->length > start ? ", " : "", count, noun,
                      plural(count), rest);
}

void word_outcome(struct strbuf *out, const struct report *report)
{
    const uint64_t *standings = report->tally.standings;
    const uint64_t errors = report->tally.verdicts[VERDICT_ERROR];
    const size_t start = out->length;
    add_clause(out, start, report->problems.count, "problem", " with the run");
    add_clause(out, start, errors, "error", " (not the driver's fault)");
    add_clause(out, start, standings[STANDING_NEW] - errors, "new failure", "");
    add_clause(out, start, standings[STANDING_WORSE], "test", " worse than known");
    add_clause(out, start, standings[STANDING_FIXED], "fixed test", " still in the baseline");
    add_clause(out, start, report->stale_lines, "stale baseline line", "");
    if (out->length == start)
        strbuf_add(out, report_status(report) == EXIT_AS_EXPECTED ? "nothing unexpected"
                                                                  : "stopped by --fail-fast");
    add_clause(out, start, standings[STANDING_KNOWN], "known failure", "");
}

/* Appends lines `first` to `end` of the text, counted from 0, and returns how many it has in all. */
static size_t add_lines(struct strbuf *out, const char *indent, const char *text, size_t first, size_t end)
{
    size_t count = 0;
    for (const char *line = text; *line; count++) {
        const size_t length = strcspn(line, "\n");
        if (count >= first && count < end) {
            strbuf_add(out, indent);
            strbuf_add_bytes(out, line, min_u64(length, LONGEST_LINE));
            strbuf_add(out, length > LONGEST_LINE ? "...\n" : "\n");
        }
        line += length + (line[length] == '\n');
    }
    return count;
}

enum kept_end {
    KEEP_FIRST,
    KEEP_LAST
};

/* An item of `lines` may be several. */
static void add_excerpt(struct strbuf *out, const char *indent, struct text_list lines, size_t limit,
                        enum kept_end kept)
{
    struct strbuf text = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const size_t length = strlen(lines.items[i]);
        strbuf_printf(&text, "%s%s", lines.items[i],
                      length && lines.items[i][length - 1] == '\n' ? "" : "\n");
    }
    const size_t count = add_lines(out, indent, strbuf_text(&text), 0, 0);
    const size_t left_out = count > limit ? count - limit : 0;
    if (left_out && kept == KEEP_LAST)
        strbuf_printf(out, "%s(%zu earlier line%s)\n", indent, left_out, plural(left_out));
    const size_t first = kept == KEEP_LAST ? left_out : 0;
    add_lines(out, indent, strbuf_text(&text), first, first + limit);
    if (left_out && kept == KEEP_FIRST)
        strbuf_printf(out, "%s(%zu more line%s)\n", indent, left_out, plural(left_out));
    strbuf_release(&text);
}

/* The list points at `*text`. */
static struct text_list as_lines(const char *const *text)
{
    return (struct text_list){(const char **)text, **text != '\0'};
}

/* NULL unless the test stands for its finding. */
static const struct finding_record *triage_of(const struct report_test *test)
{
    return test->finding && test->finding->example == test ? test->finding->triage : NULL;
}

static void add_failure_rate(struct strbuf *out, const struct report_test *test)
{
    if (test->rounds < 2)
        return;
    strbuf_printf(out, "failed %" PRIu64 " of %" PRIu64 " rounds (%.3g%%)", test->failed_rounds, test->rounds,
                  100.0 * (double)test->failed_rounds / (double)test->rounds);
    const size_t count = test->history ? test->history->seed_count : 0;
    if (count)
        strbuf_printf(out, ", with seed%s ", plural(count));
    for (size_t i = 0; i < count; i++)
        strbuf_printf(out, "%s%" PRIu64, i ? ", " : "", test->history->failing_seeds[i]);
    if (count && test->failed_rounds > count)
        strbuf_printf(out, " and %" PRIu64 " more", test->failed_rounds - count);
    strbuf_add_char(out, '\n');
}

static void add_diagnosis(struct strbuf *out, const struct report_test *test, bool with_program)
{
    add_lines(out, "", test->message, 0, MOST_DETAIL_LINES);
    add_excerpt(out, "", test->result->details, MOST_DETAIL_LINES, KEEP_FIRST);
    const struct finding_record *triage = triage_of(test);
    if (triage)
        add_excerpt(out, "", triage->details, MOST_DETAIL_LINES, KEEP_FIRST);
    if (triage && with_program)
        add_excerpt(out, "  ", as_lines(&triage->program), MOST_PROGRAM_LINES, KEEP_FIRST);
    add_failure_rate(out, test);
}

void word_diagnosis_lines(struct strbuf *out, const struct report_test *test)
{
    add_diagnosis(out, test, true);
}

void word_prose_diagnosis_lines(struct strbuf *out, const struct report_test *test)
{
    add_diagnosis(out, test, false);
}

void word_rule_lines(struct strbuf *out, const struct report_test *test)
{
    const struct rule *rule = &test->result->rule;
    if (!test->result->has_rule || test->verdict == VERDICT_ERROR || test->verdict == VERDICT_SKIP)
        return;
    strbuf_printf(out, "rule (%s): %s\n", rule_class_names[rule->type], rule->text);
    add_lines(out, "  ", rule->link, 0, 1);
}

static void add_evidence(struct strbuf *out, const char *title, struct text_list lines, size_t limit,
                         enum kept_end kept)
{
    if (!lines.count)
        return;
    strbuf_printf(out, "%s:\n", title);
    add_excerpt(out, "  ", lines, limit, kept);
}

static bool shows_evidence(const struct report_test *test)
{
    const struct report_finding *finding = test->finding;
    for (size_t i = 0; finding && i < finding->test_count && i < TESTS_WITH_EVIDENCE; i++)
        if (finding->tests[i] == test)
            return true;
    return finding && finding->example == test;
}

void word_evidence_lines(struct strbuf *out, const struct report_test *test, size_t limit)
{
    if (!shows_evidence(test))
        return;
    add_evidence(out, "last calls", test->result->calls, limit, KEEP_LAST);
    add_evidence(out, "backtrace", backtrace_of_driver(test->result->backtrace), limit, KEEP_FIRST);
    add_evidence(out, "the driver printed", as_lines(&test->result->output), limit, KEEP_LAST);
}

void word_retry_lines(struct strbuf *out, const struct report_test *test)
{
    for (size_t injected = 0; test->history && injected < COUNT_OF(test->history->retries); injected++) {
        const uint64_t count = test->history->retries[injected];
        const struct record_list attempts = test->history->attempts[injected];
        if (count)
            strbuf_printf(out, "%" PRIu64 " %s after %s errors:\n", count, count == 1 ? "retry" : "retries",
                          injected ? "injected" : "real");
        for (size_t i = 0; i < attempts.count; i++) {
            const struct retry_record *retry = &attempts.items[i]->retry;
            strbuf_printf(out, "  attempt %" PRIu64 ": %s gave %s%s; remedy: %s; outcome: %s\n",
                          retry->attempt, retry->call, retry->error, retry->in_event ? " in its event" : "",
                          retry->remedy, retry->outcome);
        }
        if (count > attempts.count)
            strbuf_printf(out, "  (%" PRIu64 " more in results.jsonl)\n", count - attempts.count);
    }
}

static void add_measurement(struct strbuf *out, const struct measurement *measured)
{
    const struct real_list rounds = measured->rounds;
    const struct real_list values = measured->values;
    strbuf_printf(out, "measured %s: ", measured->name);
    if (measured->is_limit)
        strbuf_printf(out, "advertised %" PRIu64 ", achieved %" PRIu64, measured->advertised,
                      measured->achieved);
    else if (values.count && rounds.count)
        strbuf_printf(out, "over %.14g rounds, from %.14g to %.14g", rounds.items[rounds.count - 1],
                      values.items[0], values.items[values.count - 1]);
    else
        strbuf_printf(out, "%.14g", measured->value);
    strbuf_printf(out, "%s%s\n", *measured->unit ? " " : "", measured->unit);
}

void word_measurement_lines(struct strbuf *out, const struct report_test *test)
{
    for (size_t i = 0; test->history && i < test->history->measurements.count; i++)
        add_measurement(out, &test->history->measurements.items[i]->measurement);
}

void word_triage_lines(struct strbuf *out, const struct report_test *test)
{
    for (size_t i = 0; test->history && i < test->history->triage.count; i++) {
        const struct triage_step *step = &test->history->triage.items[i]->step;
        strbuf_printf(out, "%s  %-7s %s", i ? "" : "also tried:\n", verdict_name(step->verdict), step->how);
        for (size_t n = 0; n < step->set.count; n++)
            strbuf_printf(out, "%s%s=%s", n ? " " : "", step->set.items[n].key, step->set.items[n].value);
        strbuf_add_char(out, '\n');
    }
}

const char *rerun_command(const struct report_test *test)
{
    const struct finding_record *triage = triage_of(test);
    return triage && *triage->rerun ? triage->rerun : test->result->rerun;
}
