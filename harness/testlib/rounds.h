/* Generate, run, check: once for a test, or again and again under the key `bench`. */
#pragma once

#include "device/test.h"
#include "model/key.h"

/* The row for a kind's table of keys. */
#define BENCH_KEY                                                                                            \
    {                                                                                                        \
        .name = "bench", .type = KEY_INTEGER, .min = 1, .max = 1000,                                         \
        .help = "Generates, runs and checks this many times on the same buffers, and records the best "      \
                "times."                                                                                     \
    }

struct round_steps {
    /* `round` counts from 0. Each round needs other data, or it could pass on what the last one left. */
    void (*generate)(struct test *test, void *state, uint64_t round);
    void (*enqueue)(struct test *test, void *state);
    void (*check)(struct test *test, void *state);
};

/* With `bench` 0 it takes the steps once. Otherwise it takes them `bench` times, and if all was right
 * measures `bytes`, the best `device_seconds` (from `enqueue` until its commands end) and the best
 * `whole_seconds`. */
void run_rounds(struct test *test, const struct round_steps *steps, void *state, uint64_t bench,
                uint64_t bytes);
