/* Case files in format 1: from their bytes to rows. */
#pragma once

#include "plan/row.h"

/* The keys of a file, and those of a case that belong to no kind. For the reference page and the schema:
 * `kind` is one of kinds[], and the items of `cases` and `variants` have that kind's keys too. */
extern const struct key file_keys[];
extern const struct key case_keys[];

/* What has been read so far. A zeroed one is empty; the caller frees `rows`. */
struct row_list {
    const struct row **rows;
    size_t count;
    size_t capacity;
    uint64_t test_count;
    uint64_t hash; /* of the files and of the kernels that they name */
};

struct case_file {
    const char *name; /* must last as long as the arena */
    bool built_in;
    const char *bytes;
    size_t length;
};

/* Appends the file's rows, which live in the arena. After a mistake some of them may be missing. */
void case_file_read(const struct case_file *file, struct arena *arena, struct row_list *rows,
                    struct mistakes *mistakes);
