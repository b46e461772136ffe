/* A long computation on temporaries: each round multiplies the last round's buffer into a new one.
 *
 * After round r, element i is (-1)^r * input[i] + offset(r), with a random offset for each round. All are
 * whole numbers that a float holds exactly. A lost launch or a wrong element therefore stays wrong to the
 * end, even where the new buffer still holds an earlier round, and one check of the last buffer covers every
 * round. */
#pragma once

#include "device/kernel.h"

struct chain {
    struct test *test;
    struct kernel *kernel;
    uint64_t size;    /* in floats */
    uint64_t inputs;  /* the stream of the input */
    uint64_t offsets; /* the stream of the offsets */
};

/* Builds kernels/stress.cl. */
struct program *stress_program(struct test *test);
/* For `struct demand`. */
uint64_t stress_program_hash(void);

/* The buffer of round 0. It skips the test where the device has no buffer that large. */
struct buffer *chain_input(const struct chain *chain);
/* Creates the buffer of `round`, which counts from 1, and enqueues its computation from that of the round
 * before.
 */
struct buffer *chain_step(const struct chain *chain, struct buffer *previous, uint64_t round,
                          const struct order *order);
/* Checks every element of the buffer of `round`. */
void chain_check(const struct chain *chain, struct buffer *buffer, uint64_t round);

struct repro;

/* Appends templates/retry.c and, unless `kernel` is NULL, that kernel of kernels/stress.cl as `source`. */
void stress_reproduce(struct repro *repro, const char *kernel);
/* Appends the same and templates/chain.c, which needs SIZE. */
void chain_reproduce(struct repro *repro, uint64_t stream);
