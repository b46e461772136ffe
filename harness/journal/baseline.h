/* Known failures: lines of `id,Status`, in a file, or in a folder with a file for each device. */
#pragma once

#include "base/json.h"
#include "base/strbuf.h"
#include "model/verdict.h"

/* A comment of these words and a number gives the edition whose tests a baseline knows. */
#define BASELINE_EDITION_WORDS "clconform edition "

/* The status that a result shows for a line of a --flakes list. */
#define FLAKES_STATUS "KnownFlake"

enum {
    LARGEST_BASELINE = 256 * 1024 * 1024
};

struct baseline_entry {
    const char *id;
    enum verdict verdict; /* VERDICT_SKIP where the line says Skip, VERDICT_PASS where it says Pass */
    const char *reason;   /* the comment on its line or above its group of lines, or "" */
    uint32_t line;
    const char *file;
    size_t status_start; /* where the status lies in its line */
    size_t status_end;
    bool may_pass; /* it is a flake, or was listed through a mistake of the test which has been corrected */
    bool is_from_flakes; /* the file and line are those of a --flakes list */
};

struct baseline {
    const char *file; /* the files read, between commas; NULL where no folder has one for this device */
    const char *file_to_extend; /* the last of them to which lines of UTF-8 can be added; may be NULL */
    uint64_t edition;           /* the latest that any of them names; 0 for none, which means the first */
    const struct baseline_entry *entries;
    size_t count;
    struct baseline_store *store;
};

/* Adds to a baseline, which starts zeroed, the lines of `path`, or of the file in that folder for this label
 * and driver version. On bad input it returns false, with a line "file:line:column: cause" for each mistake
 * appended to `error`, and nothing to release. */
bool baseline_load(struct baseline *baseline, const char *path, const char *label, const char *driver_version,
                   struct strbuf *error);
/* Appends the file that baseline_load() reads: nothing, for a folder with no file for the device. Returns
 * false where a folder cannot be read. */
bool baseline_locate(const char *path, const char *label, const char *driver_version, struct strbuf *file);
bool baseline_parse(struct baseline *baseline, const char *name, const char *text, size_t length,
                    struct strbuf *error);
void baseline_release(struct baseline *baseline);

/* Sets `may_pass` for the tests that version 1.0.0 could fail wrongly and that now pass, so that its
 * baselines stay green under --edition 1. */
void baseline_excuse_corrected(struct baseline *baseline);

/* Lets a test pass, and be `flaky`. A line that lists it as worse stays. The entry's text is not copied. */
void baseline_add_flake(struct baseline *baseline, struct baseline_entry flake);

/* NULL where the test is not listed. */
const struct baseline_entry *baseline_find(const struct baseline *baseline, const char *id);

/* `entry` may be NULL. */
enum standing baseline_standing(const struct baseline_entry *entry, enum verdict verdict, bool strict);
/* Whether a line that covers this verdict should be made milder, since it would hide the return of what it
 * lists. */
bool baseline_is_lenient(enum verdict listed, enum verdict verdict);
/* The Status that lists this verdict in a baseline; NULL for `error`, which cannot be listed. */
const char *baseline_status(enum verdict verdict);
