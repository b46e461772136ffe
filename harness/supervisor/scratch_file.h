/* A temporary file with no name, which workers open through /proc. It is on disk, since it may be as large as
 * a device's largest buffer. */
#pragma once

#include "base/base.h"

#include <stdio.h>

/* Zeroed, it does not exist yet. It must be released. */
struct scratch_file {
    FILE *file;
    char path[48]; /* "" while it does not exist */
};

/* Makes it, or empties it. On failure the cause is in errno. */
bool scratch_file_reset(struct scratch_file *scratch);
uint64_t scratch_file_size(const struct scratch_file *scratch);
void scratch_file_release(struct scratch_file *scratch);
