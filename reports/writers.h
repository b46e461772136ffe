/* The writers, one to a file. */
#pragma once

#include "journal/output.h"
#include "reports/report.h"

#define NEWER_FAILURES "newer-failures"

/* The most that GitLab takes in one JUnit file is 30 MB. */
enum {
    JUNIT_FILE_LIMIT = 29 * 1000 * 1000,
    LONGEST_COMMENT = 400 /* in a baseline */
};

/* junit.xml. What does not fit in `limit` bytes goes on in junit-part2.xml
 * and so on, and the failures then come first. Returns the number of files. */
size_t write_junit(const struct report *report, struct output *output, size_t limit);
/* report.html. */
void write_html(const struct report *report, struct output *output);
/* summary.md. */
void write_markdown(const struct report *report, struct output *output);
/* failures/: a baseline under which this run has nothing unexpected. Returns the subfolder that it chose. */
const char *write_failures(const struct report *report, struct output *output);
/* newer-failures/: for each device, the lines that its baseline lacks for tests that are newer than it. */
void write_newer_failures(const struct report *report, struct output *output);
/* Rewrites the lines of the tests that ran in each --baseline, and prints what changed. */
bool update_baselines(const struct report *report, struct text_list paths, struct output *output,
                      FILE *terminal);
/* Whether a --flakes list covers the result, which then needs no line in a baseline. */
bool is_in_flakes(const struct report_test *test);
/* repro/: each finding's reproducer and bug report. */
void write_reproducers(const struct report *report, struct output *output);
/* results.jsonl: the folders' journals, one after the other. */
void write_merged_journal(const char *const *folders, size_t count, struct output *output);

/* A finding's bug report, in Markdown. */
void word_bug_report(struct strbuf *markdown, const struct report_finding *finding);

/* The worst findings in full, and the lines of the baseline that must change. */
void print_findings(const struct report *report, const struct report_request *request);
/* What was skipped and left out, a line on each finding, and the counts. */
void print_summary(const struct report *report, const struct report_request *request);
