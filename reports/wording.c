#include "reports/wording.h"

#include "base/escape.h"

#include <string.h>

enum {
    LONGEST_LINE = 2000,
    MOST_DETAIL_LINES = 200,
    MOST_PROGRAM_LINES = 60,
    TESTS_WITH_EVIDENCE = 20, /* of one finding */
};

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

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

void word_json(struct strbuf *out, const json_t *value)
{
    json_write(out, value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
}

void word_device(struct strbuf *out, const json_t *info)
{
    strbuf_printf(out, "%s (%s, driver %s)", field_text(info, "name"), field_text(info, "platform_name"),
                  field_text(info, "driver_version"));
}

/* "FILE:LINE lists it as Fail: REASON", or nothing where the test is not listed. */
static void word_listing(struct strbuf *out, const struct report_test *test)
{
    const json_t *listing = json_object_get(test->result, "baseline");
    if (!listing)
        return;
    const char *reason = field_text(listing, "reason");
    strbuf_printf(out, "%s:%" PRIu64 " lists it as %s%s%s", field_text(listing, "file"),
                  field_u64(listing, "line"), field_text(listing, "status"), *reason ? ": " : "", reason);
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
        json_object_get(test->result, "baseline"))
        return false;
    const uint64_t known = field_u64(test->finding->device->record, "baseline_edition");
    return known > 0 && field_u64(test->result, "edition") > known;
}

void word_standing_lines(struct strbuf *out, const struct report_test *test)
{
    const char *file = test->finding ? field_text(test->finding->device->record, "baseline") : "";
    if (is_judged_by_listing(test) || json_object_get(test->result, "baseline")) {
        word_standing(out, test);
        strbuf_add_char(out, '\n');
    } else if (is_newer_than_baseline(test)) {
        strbuf_printf(out,
                      "new: this test of edition %" PRIu64 " is newer than %s, which has no line %s,%s\n",
                      field_u64(test->result, "edition"), file, test->id, baseline_status(test->verdict));
    } else if (test->standing == STANDING_NEW && test->verdict != VERDICT_ERROR && *file) {
        strbuf_printf(out, "new: %s has no line %s,%s\n", file, test->id, baseline_status(test->verdict));
    }
}

void word_stale(struct strbuf *out, const json_t *stale)
{
    strbuf_printf(out, "%s:%" PRIu64 " names no test, so remove or correct the line",
                  field_text(stale, "file"), field_u64(stale, "line"));
}

void word_counts(struct strbuf *out, const struct tally *tally, const int *widths)
{
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        strbuf_printf(out, "%s%*" PRIu64 " %s", verdict ? ", " : "", widths ? widths[verdict] : 0,
                      tally->verdicts[verdict], verdict_name(verdict));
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
    add_clause(out, start, json_array_size(report->problems), "problem", " with the run");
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

/* `lines` is one string or a list of them. */
static void add_excerpt(struct strbuf *out, const char *indent, const json_t *lines, size_t limit,
                        enum kept_end kept)
{
    struct strbuf text = {0};
    if (json_is_string(lines))
        strbuf_add(&text, json_string_value(lines));
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (json_is_string(json_array_get(lines, i)))
            strbuf_printf(&text, "%s\n", json_string_value(json_array_get(lines, i)));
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

static const json_t *triage_of(const struct report_test *test)
{
    return test->finding && test->finding->example == test ? test->finding->triage : NULL;
}

static void add_failure_rate(struct strbuf *out, const struct report_test *test)
{
    if (test->rounds < 2)
        return;
    strbuf_printf(out, "failed %" PRIu64 " of %" PRIu64 " rounds (%.3g%%)", test->failed_rounds, test->rounds,
                  100.0 * (double)test->failed_rounds / (double)test->rounds);
    const json_t *seeds = test->history ? test->history->failing_seeds : NULL;
    const size_t count = json_array_size(seeds);
    if (count)
        strbuf_printf(out, ", with seed%s ", plural(count));
    for (size_t i = 0; i < count; i++)
        strbuf_printf(out, "%s%s", i ? ", " : "", json_string_value(json_array_get(seeds, i)));
    if (count && test->failed_rounds > count)
        strbuf_printf(out, " and %" PRIu64 " more", test->failed_rounds - count);
    strbuf_add_char(out, '\n');
}

void word_diagnosis_lines(struct strbuf *out, const struct report_test *test)
{
    add_lines(out, "", test->message, 0, MOST_DETAIL_LINES);
    add_excerpt(out, "", json_object_get(test->result, "details"), MOST_DETAIL_LINES, KEEP_FIRST);
    add_excerpt(out, "", json_object_get(triage_of(test), "details"), MOST_DETAIL_LINES, KEEP_FIRST);
    add_excerpt(out, "  ", json_object_get(triage_of(test), "program"), MOST_PROGRAM_LINES, KEEP_FIRST);
    add_failure_rate(out, test);
}

void word_rule_lines(struct strbuf *out, const struct report_test *test)
{
    const json_t *rule = json_object_get(test->result, "rule");
    if (!*field_text(rule, "type") || test->verdict == VERDICT_ERROR || test->verdict == VERDICT_SKIP)
        return;
    strbuf_printf(out, "rule (%s): %s\n", field_text(rule, "type"), field_text(rule, "text"));
    add_lines(out, "  ", field_text(rule, "link"), 0, 1);
}

static void add_evidence(struct strbuf *out, const char *title, const json_t *lines, size_t limit,
                         enum kept_end kept)
{
    if (!json_array_size(lines) && !json_string_length(lines))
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
    add_evidence(out, "last calls", json_object_get(test->result, "calls"), limit, KEEP_LAST);
    add_evidence(out, "backtrace", json_object_get(test->result, "backtrace"), limit, KEEP_FIRST);
    add_evidence(out, "the driver printed", json_object_get(test->result, "output"), limit, KEEP_LAST);
}

/* A field that may be a string or a number. */
static void add_value(struct strbuf *out, const json_t *value)
{
    if (json_is_string(value))
        strbuf_add(out, json_string_value(value));
    else if (json_is_integer(value))
        strbuf_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else
        strbuf_printf(out, "%.12g", json_number_value(value));
}

void word_retry_lines(struct strbuf *out, const struct report_test *test)
{
    for (size_t injected = 0; test->history && injected < COUNT_OF(test->history->retries); injected++) {
        const uint64_t count = test->history->retries[injected];
        const json_t *attempts = test->history->attempts[injected];
        if (count)
            strbuf_printf(out, "%" PRIu64 " %s after %s errors:\n", count, count == 1 ? "retry" : "retries",
                          injected ? "injected" : "real");
        for (size_t i = 0; i < json_array_size(attempts); i++) {
            const json_t *retry = json_array_get(attempts, i);
            strbuf_printf(out, "  attempt %" PRIu64 ": %s gave ", field_u64(retry, "attempt"),
                          field_text(retry, "call"));
            add_value(out, json_object_get(retry, "error"));
            strbuf_add(out, field_flag(retry, "in_event") ? " in its event" : "");
            strbuf_printf(out, "; remedy: %s; outcome: %s\n", field_text(retry, "remedy"),
                          field_text(retry, "outcome"));
        }
        if (count > json_array_size(attempts))
            strbuf_printf(out, "  (%" PRIu64 " more in results.jsonl)\n", count - json_array_size(attempts));
    }
}

static void add_measurement(struct strbuf *out, const char *name, const json_t *measurement)
{
    const json_t *values = json_object_get(measurement, "values");
    const json_t *rounds = json_object_get(measurement, "rounds");
    strbuf_printf(out, "measured %s: ", name);
    if (json_object_get(measurement, "advertised")) {
        strbuf_printf(out, "advertised %" PRIu64 ", achieved %" PRIu64, field_u64(measurement, "advertised"),
                      field_u64(measurement, "achieved"));
    } else if (json_array_size(values)) {
        strbuf_add(out, "over ");
        add_value(out, json_array_get(rounds, json_array_size(rounds) - 1));
        strbuf_add(out, " rounds, from ");
        add_value(out, json_array_get(values, 0));
        strbuf_add(out, " to ");
        add_value(out, json_array_get(values, json_array_size(values) - 1));
    } else {
        add_value(out, json_object_get(measurement, "value"));
    }
    const char *unit = field_text(measurement, "unit");
    strbuf_printf(out, "%s%s\n", *unit ? " " : "", unit);
}

void word_measurement_lines(struct strbuf *out, const struct report_test *test)
{
    json_t *measurements = test->history ? test->history->measurements : NULL;
    const char *name = NULL;
    json_t *measurement = NULL;
    json_object_foreach(measurements, name, measurement)
        add_measurement(out, name, measurement);
}

void word_triage_lines(struct strbuf *out, const struct report_test *test)
{
    const json_t *steps = test->history ? test->history->triage : NULL;
    if (json_array_size(steps))
        strbuf_add(out, "also tried:\n");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        strbuf_printf(out, "  %-7s %s", field_text(step, "verdict"), field_text(step, "how"));
        const char *separator = "";
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(json_object_get(step, "set"), key, value) {
            strbuf_printf(out, "%s%s=", separator, key);
            add_value(out, value);
            separator = " ";
        }
        strbuf_add_char(out, '\n');
    }
}

const char *rerun_command(const struct report_test *test)
{
    const char *shrunk = field_text(triage_of(test), "rerun");
    return *shrunk ? shrunk : field_text(test->result, "rerun");
}
