/* The search for the largest buffer that can be had, after a larger one was refused. */
#pragma once

#include "kinds/alloc/block.h"

/* The largest size up to `refused` that can be created. It touches nothing, so the allocator needs no
 * pattern. */
uint64_t find_creation_limit(struct allocator *allocator, uint64_t refused);
/* Returns a size of at most `refused` that was created and written, or 0. It is exact where creation is what
 * fails, and within a 64th where the first use does, since those attempts have to touch all their memory. */
uint64_t find_true_limit(struct allocator *allocator, uint64_t refused);
