/* The second tier of retry: starts a test again from fresh inputs, until it ends or its attempts are spent.
 */
#pragma once

#include "device/execution.h"
#include "worker/runner.h"

/* The terms on which the job's test runs. `keys` are its bound keys, and the lists go into `arena`. */
struct execution execution_of(const struct job *job, struct param keys, struct arena *arena);

/* The outcome asks for no restart. The caller releases it. */
struct outcome run_attempts(struct session *session, const struct job *job, struct execution *execution);
