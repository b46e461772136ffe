#include "testlib/rounds.h"

#include "base/clock.h"
#include "device/queue.h"

#include <math.h>

void run_rounds(struct test *test, const struct round_steps *steps, void *state, uint64_t bench,
                uint64_t bytes)
{
    double best_device = INFINITY;
    double best_whole = INFINITY;
    for (uint64_t round = 0; round < max_u64(bench, 1) && test_ok(test); round++) {
        double begun = clock_now();
        steps->generate(test, state, round);
        test_finish(test);
        double generated = clock_now();
        steps->enqueue(test, state);
        test_finish(test);
        best_device = fmin(best_device, clock_now() - generated);
        steps->check(test, state);
        best_whole = fmin(best_whole, clock_now() - begun);
    }
    if (bench > 0 && test_ok(test)) {
        test_measure(test, "device_seconds", best_device, "s");
        test_measure(test, "whole_seconds", best_whole, "s");
        test_measure(test, "bytes", (double)bytes, "bytes");
    }
}
