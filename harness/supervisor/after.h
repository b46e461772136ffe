/* The option --after, which names tests to run first in the same worker. */
#pragma once

#include "supervisor/run.h"

/* Sets `run->after` from the request. On bad input it returns false, with the cause appended to `error`. */
bool load_after(struct run *run, struct strbuf *error);
