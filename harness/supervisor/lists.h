/* --skips and --flakes. */
#pragma once

#include "supervisor/run.h"

/* Once the plan and --after are loaded. On bad input it returns false, with the cause appended to `error`. */
bool lists_load(struct run *run, struct strbuf *error);
/* Makes the baseline excuse each test of the plan that --flakes matches. */
void lists_excuse_flakes(const struct run *run, struct baseline *baseline);
/* Says so if the baseline lists tests as Skip which are about to run. */
void lists_warn_of_skip_lines(const struct run *run, const struct baseline *baseline);
/* The result of a test that --skips matches, or NULL. */
struct result *lists_skip(const struct run *run, const char *id);
