/* The subcommands that need no device. Each prints its result, or its errors, and returns the exit status. */
#pragma once

#include "plan/plan.h"

/* The ids of the selected tests, one a line, or with `suites` a line on each suite. A terminal gets both. */
int list_command(const struct plan_request *request, bool suites);

/* Validates every case, whatever the profile, and says how many tests there are. */
int check_command(const struct plan_request *request);
/* A JSON Schema for case files. */
int schema_command(void);
/* Every kind and key, in Markdown. */
int reference_command(void);
