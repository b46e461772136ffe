/* The sweep: injects an error at the Nth fallible call of a test, for every N. */
#pragma once

#include "worker/attempts.h"

/* Injected once, each run must end in right data. Injected `for_good`, each must end in a clean failure that
 * names the injected error. No run may leave an OpenCL object behind. The outcome has no observation where
 * all of this held. */
struct outcome run_sweep(struct session *session, const struct job *job, struct execution *execution,
                         bool for_good);
