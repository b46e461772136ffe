/* Keeps a driver that hangs in hundreds of tests from holding the run for hours. */
#pragma once

#include "supervisor/run.h"

/* To be told of every hang that is not a known failure. It is `sure` where it came again in a rerun. */
void hangs_note(struct target *target, const struct task *task, const json_t *result, bool sure);
/* Whether the device has shown that it hangs, or the baseline says that this test does, so that the default
 * timeout may be cut short. */
bool hangs_justify_hurry(const struct run *run, const struct target *target, const struct task *task);
/* Whether hangs in this result's call are so well known that it need not be run again. */
bool hangs_explain(const struct target *target, const json_t *result);
/* A `skip` where hangs have cost too much time and this test's case is among their causes, or else NULL. */
json_t *hangs_rule_out(struct target *target, const struct task *task);
