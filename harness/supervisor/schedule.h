/* Which test a slot takes next. Suites and devices take turns by the time that they have had, so a time limit
 * cuts into all alike. Without one, long tests start first. Tests that build the same program stay with one
 * slot, and a slot stays with its device, until that would leave it idle. Tests that need a fresh worker, or
 * the device alone, come last, where they cost no other worker its compiled programs. */
#pragma once

#include "model/kind.h"

struct pick {
    size_t target;  /* the device's place among those selected */
    size_t test;    /* its index in the plan */
    uint64_t round; /* only under `fuzz`, where slots need not be in the same one */
};

struct schedule;

/* With a time limit (0 for none) the turns are shorter, and each suite's cheapest tests come first. */
struct schedule *schedule_open(size_t targets, size_t slots, double time_limit);
void schedule_close(struct schedule *schedule);

/* In the plan's order, and all before the first schedule_take(). */
void schedule_add(struct schedule *schedule, struct pick pick, const char *suite,
                  const struct demand *demand);
/* Returns false where nothing is left for this slot. `may_run_alone`, by target, says where it can have a
 * test that runs alone; NULL allows all. */
bool schedule_take(struct schedule *schedule, size_t slot, const bool *may_run_alone, struct pick *pick);
/* Books time to the suite of the test that the slot took last. */
void schedule_charge(struct schedule *schedule, size_t slot, double seconds);
