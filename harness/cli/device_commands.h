/* The subcommands besides `run` that need drivers. Each returns the exit status. */
#pragma once

#include "supervisor/request.h"

/* Every driver, platform and device, with its limits. */
int devices_command(const struct run_request *request, bool as_json);
/* Runs the cases of cases/bench/, one test at a time, and prints their times. It writes no report. */
int bench_command(const struct run_request *request, bool as_json);
