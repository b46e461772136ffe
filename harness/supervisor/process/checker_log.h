/* Picks the reports of checkers out of what a child prints: those of the sanitizers, of valgrind's memcheck
 * and of Oclgrind. It reads the output as it arrives, before any of it is dropped. */
#pragma once

#include "base/strbuf.h"
#include "worker/child.h"

enum {
    MOST_CHECKER_REPORTS = 8
};

enum checker {
    CHECKER_SANITIZER, /* ASan, TSan, MSan: a heading, stacks and a summary */
    CHECKER_UBSAN,
    CHECKER_VALGRIND,
    CHECKER_OCLGRIND
};

struct checker_report {
    enum checker checker;
    char tool[32];   /* "AddressSanitizer" */
    char error[160]; /* "heap-buffer-overflow" */
    /* The first frame that is neither the checker's nor the C library's, or a kernel and its line. */
    char site[200];
    /* False where the site is in the harness, where there is none, and where the checker itself gave up. */
    bool is_drivers;
    bool is_linkers;    /* it is dropped: the dynamic linker reads whole words, which valgrind objects to */
    struct strbuf text; /* its beginning, as printed */
};

/* Zeroed, it is empty and ready. */
struct checker_log {
    /* One for each site, oldest first. Once they are full, a further report replaces the last. */
    struct checker_report reports[MOST_CHECKER_REPORTS];
    size_t count;

    struct checker_report open; /* it has text while one is being read */
    struct strbuf line;
    struct strbuf previous_line;
};

void checker_log_read(struct checker_log *log, const char *bytes, size_t length, const struct code_map *map);
/* Takes a report that has no end yet as it stands. */
void checker_log_flush(struct checker_log *log);
/* Leaves it empty and ready. */
void checker_log_release(struct checker_log *log);
