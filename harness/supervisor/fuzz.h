/* Which program a slot takes next under `clconform fuzz` (docs/fuzzing.md), in place of a schedule.
 *
 * Each suite goes round its tests again and again, and gives them new seeds in each round. Suites and devices
 * get equal time, and no round waits for another, so a long reduction holds up only its own slot. */
#pragma once

#include "supervisor/run.h"
#include "supervisor/schedule.h"

struct fuzz;

/* Moves the drivers' kernel caches, for all workers from here on, into folders that are emptied in turn. */
struct fuzz *fuzz_open(const struct run *run);
void fuzz_close(struct fuzz *fuzz);

/* In the plan's order, and all before the first fuzz_take(). */
void fuzz_add(struct fuzz *fuzz, struct pick pick, const char *suite);
/* Returns false where nothing is left. Once `time_is_up`, only a suite that has had no turn gets one. Sets
 * `*needs_fresh_worker` where the slot's worker has run enough programs. */
bool fuzz_take(struct fuzz *fuzz, size_t slot, bool time_is_up, struct pick *pick, bool *needs_fresh_worker);
/* Books time to the suite of the program that the slot took last. One whose programs never run is given up.
 */
void fuzz_charge(struct fuzz *fuzz, size_t slot, double seconds, bool has_run);

/* As job_prepare(), for the program that stands in for a test of the plan in this round. The job's seed is
 * the program's. */
struct result *fuzz_prepare(struct pool_job *job, const struct run *run, struct pick pick,
                            struct arena *arena);
