/* What the reports of checkers (checker_log.h) make of a child's result. */
#pragma once

#include "model/result.h"
#include "supervisor/process/process.h"

/* Whether the child, which has died, was ended by a sanitizer over the driver's code. */
bool sanitizer_stopped_driver(const struct process *process);

/* Takes in the reports since the last call, and returns the result, which may be a new one. A crash that is a
 * sanitizer's doing gets its report. A `pass`, `skip` or `warn` becomes a `warn` for a report on the driver,
 * and an `error` for one on the harness. Any other result only lists them. */
struct result *checker_result(struct process *process, struct result *result);
