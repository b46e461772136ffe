/* What a `transfer` test does with its keys. */
#pragma once

#include "kinds/transfer/moves.h"

enum transfer_target {
    TARGET_BUFFER,
    TARGET_SUB_BUFFER,
    TARGET_SIBLINGS
};

struct transfer_params {
    struct move_recipe recipe;
    enum transfer_target target;
    cl_mem_flags flags;
    uint64_t rounds;
};

/* Makes the moves one by one, and after each compares all memory with the host's model. */
void transfer_against_model(struct test *test, const struct transfer_params *params);
/* Times one copy of a whole buffer. */
void transfer_bench(struct test *test, const struct transfer_params *params, uint64_t rounds);
