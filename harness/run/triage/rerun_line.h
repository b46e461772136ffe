/* The shell command that runs one test again, and the option --after, by which it names earlier tests. */
#pragma once

#include "run/run.h"

/* Complete and quoted: driver variables, case file, driver, device, seed and settings. `settings` holds
 * further keys for --set, and may be NULL. The caller frees the line. */
char *rerun_line(const struct run *run, const struct subject *subject, struct prelude prelude,
                 const json_t *settings);

/* Sets `run->after` from the request. On bad input it returns false, with the cause appended to `error`. */
bool load_after(struct run *run, struct strbuf *error);
