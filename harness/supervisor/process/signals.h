/* The supervisor's signals. They are blocked and read in turn with everything else, so no handler runs. */
#pragma once

#include "base/units.h"

#include <poll.h>

struct signals {
    int descriptor;
    int stop; /* the first of SIGINT, SIGTERM and SIGHUP to arrive, or 0 */
};

/* From here on, a closed pipe or a limit on file size then shows as a failed write. */
void signals_open(struct signals *signals);
/* Gives every signal its usual effect again. */
void signals_close(struct signals *signals);
/* Waits for one of `entries`, a signal, the end of a child, or `seconds`. `entries` must have room for one
 * more than `count`. */
void signals_wait(struct signals *signals, struct pollfd *entries, size_t count, double seconds);
/* Takes in the signals that have arrived, without waiting. */
void signals_check(struct signals *signals);
/* A stop signal that has arrived and has not been taken in, or 0. */
int signals_pending(void);

/* "SIGSEGV", or "signal 40". */
struct shown show_signal(int number);
