/* One whole selection test: mark, scan the marks, scatter, and check the count, the order and the positions.
 */
#pragma once

#include "kinds/select/oracle.h"
#include "testlib/scan/shape.h"

struct select_experiment {
    struct select_problem problem;
    struct scan_method method;
    bool indexed; /* each element's position goes along */
};

/* The scan of the marks. */
struct scan_problem select_ranking(const struct select_problem *problem);
/* The program of `mark` and `scatter`. The texts live in the arena. */
struct program_source select_program(const struct select_problem *problem, struct arena *arena);
/* All the device memory that it takes. */
uint64_t select_experiment_bytes(const struct select_experiment *experiment,
                                 const struct device_info *device);
void select_experiment_run(struct test *test, const struct select_experiment *experiment);
