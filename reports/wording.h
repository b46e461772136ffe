/* The wording that the writers share. Each function appends plain text, which is not escaped yet.
 * Those named word_*_lines() append whole lines, or nothing. */
#pragma once

#include "reports/report.h"

/* Appends printable text on one line, cut with "..." after about `limit` bytes. */
void word_one_line(struct strbuf *out, const char *text, size_t limit);

/* "NAME (PLATFORM, driver VERSION)". */
void word_device(struct strbuf *out, const struct device_info *info);
/* One line on a test that is not a plain pass: its message, after its standing against the baseline. */
void word_headline(struct strbuf *out, const struct report_test *test);
/* What the driver does wrong, in a few words. */
void word_title(struct strbuf *out, const struct report_finding *finding);
/* Its impact, or its verdict where that says more: for a warning or an error. */
const char *finding_tag(const struct report_finding *finding);
/* Whether it is a new failure of a test that a later edition added than the one that its baseline knows. */
bool is_newer_than_baseline(const struct report_test *test);
/* What is wrong with a `stale` record's baseline line. */
void word_stale(struct strbuf *out, const struct record *stale);
/* "2400 pass, 20 skip, ...": every verdict, each count padded to `widths` where that is not NULL. Tests that
 * the run did not come to are counted apart. */
void word_counts(struct strbuf *out, const struct tally *tally, const int *widths);
/* "OK", "FAILED" or "INCOMPLETE". */
const char *status_title(enum exit_status status);
/* Why the run has its exit status. */
void word_outcome(struct strbuf *out, const struct report *report);

/* The message and details, what triage found where the test stands for its finding, and the failure rate. */
void word_diagnosis_lines(struct strbuf *out, const struct report_test *test);
/* The same without the reduced program, for a writer that shows that apart. */
void word_prose_diagnosis_lines(struct strbuf *out, const struct report_test *test);
void word_rule_lines(struct strbuf *out, const struct report_test *test);
void word_standing_lines(struct strbuf *out, const struct report_test *test);
/* The last calls, the backtrace and the driver's output: at most `limit` lines of each, and only for the
 * first few tests of a finding. */
void word_evidence_lines(struct strbuf *out, const struct report_test *test, size_t limit);
/* Each attempt, real and injected apart. */
void word_retry_lines(struct strbuf *out, const struct report_test *test);
void word_measurement_lines(struct strbuf *out, const struct report_test *test);
/* The reruns and shrink steps. */
void word_triage_lines(struct strbuf *out, const struct report_test *test);

/* The command that shows the failure again, at its smallest where it was shrunk. May be "". */
const char *rerun_command(const struct report_test *test);
