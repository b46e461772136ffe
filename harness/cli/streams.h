/* Keeps a reader that has stopped reading from stopping the supervisor, which has signals, limits and workers
 * to attend to. What a full pipe or a paused terminal does not take waits in memory. */
#pragma once

#include "base/base.h"

/* From here on, printing to `stdout` and `stderr` does not wait. musl does not let them be replaced, so there
 * it still does. */
void streams_open(void);
/* Writes what is left, and returns the exit status, which is `status` unless a signal ends the wait. It waits
 * for the reader until a stop signal or `deadline` (by clock_now(); INFINITY for none), and after that only
 * while the reader keeps reading. */
int streams_close(int status, double deadline);
