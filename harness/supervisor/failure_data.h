/* What the device gave in a failed check of a user's own case, as a .npy file in the output folder. */
#pragma once

#include "supervisor/run.h"
#include "supervisor/scratch_file.h"

/* Before the test's first job: the path for its `failure_file`, or NULL. */
const char *failure_data_prepare(struct scratch_file *scratch, const struct planned_test *test);
/* After that job. Writes the file where the failure is new, and names it in the result. */
void failure_data_keep(struct scratch_file *scratch, struct run *run, const struct planned_test *test,
                       struct result *result);
