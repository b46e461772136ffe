/* --in-process: the one case in which this process loads a driver itself. Nothing watches the test, and a
 * crash or a hang is this process's own. */
#pragma once

#include "supervisor/run.h"

/* Runs the plan's one test on the first target, after the tests of --after, and records its result. */
void run_in_process(struct run *run);
