/* The subcommands that read finished runs. Each returns the exit status. */
#pragma once

#include "supervisor/request.h"

/* Merges one or more runs or shards, and writes their reports to `out`. Without `out`, one folder is its own
 * and several go to the default. */
int report_command(const struct run_request *given, const char *out);
/* Prints what broke, was fixed, appeared or vanished. */
int diff_command(const char *old_folder, const char *new_folder);
