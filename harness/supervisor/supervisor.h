/* The loop that keeps the slots busy, round after round, until the tests are done or the run is stopped. */
#pragma once

#include "supervisor/run.h"

/* Starts at `run->round`. Afterwards each test of each round begun has a result, and no worker is left. */
void supervise(struct run *run);
