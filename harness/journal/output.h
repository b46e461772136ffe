/* The output folder, and the only code that writes, moves or removes a file that the user keeps.
 *
 * - One process at a time has the folder.
 * - A file is written whole or not at all.
 * - An input is never replaced, moved or removed, under whatever name or link it is found, unless the user
 * asks.
 * - Only a file that we wrote, and that nobody has edited, is replaced or removed. The manifest,
 *   .clconform-files, has a hash of each. Anything else that is in the way becomes NAME.bak.
 *
 * A `name` is a path within the folder. Failures and moves are reported on stderr. */
#pragma once

#include "base/file.h"
#include "base/json.h"
#include "model/exit_status.h"

#include <stdio.h>

#define JOURNAL_NAME "results.jsonl"
#define SUMMARY_NAME "summary.md"
/* How our JUnit files start. They may lie outside the folder, where no manifest lists them. */
#define JUNIT_PROLOGUE "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"clconform\""

/* Zeroed, it is ready to be told its inputs. It must be released. */
struct output {
    const char *folder;
    const char *junit; /* the path of the first JUnit file */
    struct file_set inputs;
    struct file_set current; /* written or kept by this process */
    json_t *manifest;        /* name -> hash */
    struct arena arena;
    int lock;
    bool failed; /* something could not be written */
};

/* Adds a baseline to the inputs: a file, or a folder and its .csv files. Returns whether it exists. */
bool output_protect_baseline(struct output *output, const char *path);
/* Whether the subfolder, or a file in it, is an input. */
bool output_holds_input(struct output *output, const char *name);

/* Makes and locks the folder, and checks that the reports can be written there and at `junit`, which may be
 * NULL. It changes no file. On failure it appends the cause to `error`. */
enum exit_status output_open(struct output *output, const char *folder, const char *junit,
                             struct strbuf *error);
bool output_has_journal(struct output *output);
/* Opens the journal for appending, cut to `kept_bytes`, and removes the reports that were made from it: if
 * this run is killed, they would pass for its own. Returns -1 on failure, with the cause in errno. */
int output_begin_run(struct output *output, uint64_t kept_bytes);

/* Valid until the output is released. */
const char *output_path(struct output *output, const char *name);
/* Returns whether the file was written. */
bool output_write(struct output *output, const char *name, const struct strbuf *content);
/* The same for content of any size. `fill` returns false on failure, with the cause in errno. */
bool output_stream(struct output *output, const char *name, bool (*fill)(FILE *file, const void *source),
                   const void *source);
/* Copies the file at `path`, or keeps it where it is that very file. */
bool output_copy(struct output *output, const char *name, const char *path);
/* Leaves a file that we wrote to the user: no later run removes it. */
void output_disown(struct output *output, const char *name);

/* For --update-baseline alone: replaces the file, or the one that it links to, and keeps its permissions. */
bool output_replace_input(struct output *output, const char *path, const struct strbuf *content);

/* Part 1 is junit.xml, part 2 junit-part2.xml, and so on. */
void output_write_junit(struct output *output, size_t part, const struct strbuf *content);
/* Removes this part and the later ones, which would be read as part of the new report. */
void output_remove_junit(struct output *output, size_t first_part);

/* Removes what an earlier run wrote and this one did not, and saves the manifest. Returns whether everything
 * was written. */
bool output_finish(struct output *output);
void output_release(struct output *output);
