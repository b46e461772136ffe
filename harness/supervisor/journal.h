/* Writes results.jsonl, and shows each record on the terminal as it goes by. */
#pragma once

#include "reports/reports.h"

struct journal {
    int descriptor;
    char *path;
    struct progress *progress;
    struct strbuf pending;
    bool unsynced;
    double next_sync;
    int failure; /* the errno of the first write that failed, or 0 */
};

/* Makes the folder, and opens and locks its journal without changing it. It also makes sure that a report can
 * be written at `junit`, which may be NULL. On failure it appends the cause to `error`. */
enum exit_status journal_open(struct journal *journal, const char *folder, const char *junit,
                              struct strbuf *error);
bool journal_is_empty(const struct journal *journal);
/* Cuts the journal to its first `bytes`, and removes the reports that were made from it: if this run is
 * killed, they would pass for its own. */
void journal_begin(struct journal *journal, const char *folder, const char *junit, uint64_t bytes);

/* Takes over `fields`, and writes them after the type. */
void journal_add(struct journal *journal, const char *type, json_t *fields);
/* What was added survives a kill from here on. It is forced onto the disk too, to survive the machine, as
 * often as that takes little time, and always where `risky`. */
void journal_flush(struct journal *journal, bool risky);
/* Ends the display, and writes what is pending. The lock is held until journal_close(). */
void journal_finish(struct journal *journal);
void journal_close(struct journal *journal);
