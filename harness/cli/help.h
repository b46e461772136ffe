/* --help and --version. Each returns the exit status. */
#pragma once

#include "cli/arguments.h"

/* For the command that was named, or else for all. */
int help_command(const struct arguments *arguments);
int version_command(void);
