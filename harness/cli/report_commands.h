/* The subcommands that read finished runs. Each returns the exit status. */
#pragma once

#include "base/base.h"

/* Merges one or more runs or shards, and writes their reports to `out`. Without `out`, one folder is its own
 * and several go to the default. `junit` may be NULL. */
int report_command(const char *const *folders, size_t count, const char *out, const char *junit);
/* Prints what broke, was fixed, appeared or vanished. */
int diff_command(const char *old_folder, const char *new_folder);
