/* One whole scan test: generate, run, check every element. */
#pragma once

#include "testlib/scan/shape.h"

struct scan_experiment {
    struct scan_problem problem; /* its `boundary` is set once the work-group is known */
    struct scan_method method;
    bool in_place;
    uint64_t timed_rounds; /* 0 runs once, and records no times */
};

/* All the device memory that it takes. */
uint64_t scan_experiment_bytes(const struct scan_experiment *experiment, const struct device_info *device);
/* Makes its own buffers, and releases them again. */
void scan_experiment_run(struct test *test, const struct scan_experiment *experiment);
