/* Writes results.jsonl, and shows each record on the terminal as it goes by. */
#pragma once

#include "reports/reports.h"

struct journal {
    int descriptor;
    const char *path;
    struct progress *progress;
    struct strbuf pending;
    bool unsynced;
    double next_sync;
    int failure; /* the errno of the first write that failed, or 0 */
};

/* Continues the journal after its first `bytes`, or with 0 starts a new one. */
void journal_begin(struct journal *journal, struct output *output, uint64_t bytes);

void journal_add(struct journal *journal, const struct record *record);
/* What was added survives a kill from here on. It is forced onto the disk too, to survive the machine, as
 * often as that takes little time, and always where `risky`. */
void journal_flush(struct journal *journal, bool risky);
/* Ends the display, and writes what is pending. */
void journal_finish(struct journal *journal);
void journal_close(struct journal *journal);
