/* Every report is a pure function of journals, whose records docs/reports.md describes. */
#pragma once

#include "journal/output.h"
#include "model/record.h"

#include <stdio.h>

/* Reads DIR/results.jsonl and gives `visit` each whole record, which it must not keep without record_keep().
 * A torn last line is passed over, and `*whole_bytes` is where it starts. Returns false, with the place and
 * the cause appended to `error`, for a journal that is missing, damaged elsewhere or of a later format. */
bool journal_read(const char *folder, void (*visit)(void *reader, struct record *record), void *reader,
                  uint64_t *whole_bytes, struct strbuf *error);

/* Reads a journal in the same way, and writes its records as they are. */
bool journal_copy(const char *folder, FILE *to, struct strbuf *error);

/* Shows a run as it goes: a live line for each device on a TTY, plain lines in a log. */
struct progress;
struct progress *progress_open(FILE *out);
/* To be given each record as it is written to the journal, and on --resume each earlier one. */
void progress_record(struct progress *progress, const struct record *record);
/* To be called a few times a second. */
void progress_tick(struct progress *progress);
void progress_close(struct progress *progress);

struct report_request {
    const char *const *folders; /* each with a results.jsonl: one run, or several runs or shards to merge */
    size_t folder_count;
    const char *out;   /* receives junit.xml, report.html, failures/ and repro/ */
    const char *junit; /* another place for junit.xml, or NULL */
    FILE *terminal;    /* receives the findings and the summary */
    struct text_list baselines_to_update;
    bool verbose; /* every finding is printed in full */
    bool merge;   /* the folders should hold every shard, and `out` receives their journals as one */
};

/* Writes all reports, and returns the run's exit status, which follows from the journals alone unless a
 * report cannot be written. A run that a signal stopped is incomplete. Problems go to stderr.
 * `output` is the run's, or a zeroed one to open. */
enum exit_status reports_write(const struct report_request *request, struct output *output);
