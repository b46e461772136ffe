/* Decides in one pass and constant memory whether an output is the sorted input.
 *
 * Keys alone are a permutation of the input where the sums of their hashes agree. The hash is a bijection, so
 * one changed key always shows, and more escape with a chance near 2^-64. With values the proof is exact:
 * each must be the position of its key in the input, and they must rise among equal keys. */
#pragma once

#include "testlib/sort/data.h"

struct sort_element {
    uint64_t key;
    uint64_t value;
};

/* The elements that are wrong in one way. */
struct sort_flaw {
    uint64_t count;
    uint64_t runs;
    uint64_t first;
    uint64_t last;
    struct sort_element at_first;
    struct sort_element before_first;
};

/* Set `params`, and zero the rest. */
struct sort_oracle {
    const struct sort_params *params;
    uint64_t seen;
    uint64_t hash;
    struct sort_element previous;
    struct sort_flaw disorder; /* the key belongs before its predecessor */
    struct sort_flaw unstable; /* the keys are equal, and the value does not rise */
    struct sort_flaw parted;   /* the value is not a position at which the input has this key */
};

/* The sum of the keys' hashes, which does not depend on their order. */
uint64_t sort_hash(const struct sort_params *params, const uint64_t *keys, size_t count);

/* Takes the next elements of the output. `values` is read only where the test has pairs. */
void sort_oracle_feed(struct sort_oracle *oracle, const uint64_t *keys, const uint64_t *values, size_t count);
/* `input_hash` is sort_hash() of the whole input. */
bool sort_oracle_accepts(const struct sort_oracle *oracle, uint64_t input_hash);
