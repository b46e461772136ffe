/* The records that a run puts in its journal (docs/reports.md). */
#pragma once

#include "supervisor/run.h"

/* `run` and `device`, or on --resume only `resume`. */
void record_header(struct run *run, bool resumed);
/* Results for the drivers that did not load, and for all of them loaded together. */
void record_discovery(struct run *run);
/* Baseline lines that name no built-in test. */
void record_stale_lines(struct run *run);
void record_end(struct run *run);

/* Any record about the test: it gains the id, the device and the round. */
void record_about(struct run *run, const struct planned_test *test, struct record record);
/* The test's final result, which gains its standing, signature and rerun line. */
void record_result(struct run *run, const struct planned_test *test, const struct result *result,
                   struct prelude prelude);
/* For a test that the run stopped short of finishing. */
void record_not_run(struct run *run, const struct planned_test *test);
/* A discovery/ result. Only the first of each id and device counts. */
void record_incident(struct run *run, const char *device, const struct baseline *baseline, const char *id,
                     const struct result *result);

/* Changes with the ids and statuses that are listed, in any order. 0 where there are none. */
uint64_t baseline_hash(const struct baseline *baseline);
/* How the result would stand against the target's baseline. */
enum standing standing_in_run(const struct run *run, const struct planned_test *test,
                              const struct result *result);
