/* Looks for the smallest number that still fails: upward from 1 in long strides, then by halving the gap.
 * Failures need not be monotonic, so it claims nothing about numbers that it was not told of. */
#pragma once

#include "model/shrink.h"

struct search {
    uint64_t failing; /* the smallest seen to fail */
    uint64_t passing; /* the largest below it that was seen to pass, or 0 */
    uint64_t floor;   /* the largest below it that was seen not to fail, or 0 */
    uint64_t stride;  /* the factor between the first tries */
};

/* The next number to try, or 0 once `failing` is next to `floor`. */
uint64_t search_next(const struct search *search);
void search_learn(struct search *search, uint64_t number, enum shrink_outcome outcome);
