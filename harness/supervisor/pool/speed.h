/* Measures how slow a device is, in a worker of its own. That is done only once a test on it has computed for
 * its whole timeout, to tell an interpreter at work from a fast device that spins. */
#pragma once

#include "supervisor/pool/worker.h"

/* Zeroed, it is measuring nothing. */
struct speed_test {
    const struct device *device; /* NULL when not measuring */
    struct worker worker;
    struct plan *plan;
    struct arena arena;
    size_t next;
    double slowness;
};

/* For a speed test whose `device` is NULL and whose worker is absent. */
void speed_test_start(struct speed_test *test, const struct device *device);
/* To be called after every wait. Returns 0 until it knows how many times slower than two CPU cores the device
 * is, which is at least 1. A device that fails or stalls here gets the figure reached so far. */
double speed_test_advance(struct speed_test *test, double timeout);
/* Gives up, and retires the worker. */
void speed_test_stop(struct speed_test *test);
