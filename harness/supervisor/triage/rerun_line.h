/* The shell command that runs one test again. */
#pragma once

#include "supervisor/run.h"

/* Complete and quoted: driver variables, case file, driver, device, seed and settings. `settings` holds
 * further keys for --set. The caller frees the line. */
char *rerun_line(struct run *run, const struct planned_test *test, struct prelude prelude,
                 struct pairs settings);
/* The same with --in-process: under gdb, or under the run's --wrapper where it has one. */
char *debug_line(struct run *run, const struct planned_test *test, struct prelude prelude,
                 struct pairs settings);
