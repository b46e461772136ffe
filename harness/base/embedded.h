/* The files of cases/, kernels/ and reports/templates/, compiled into the binary. */
#pragma once

#include "base/base.h"

struct embedded_file {
    const char *path; /* from the project's root: "kernels/scan/blelloch.cl" */
    const char *text; /* ends in a NUL */
    size_t length;
};

/* Sorted by path. The last entry's path is NULL. */
extern const struct embedded_file embedded_files[];

/* NULL where there is no such file. */
const struct embedded_file *embedded_find(const char *path);
/* For a path that the harness itself names: dies where there is no such file. */
const char *embedded_text(const char *path);
