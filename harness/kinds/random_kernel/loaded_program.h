/* The program that a test runs: generated, edited and interpreted. */
#pragma once

#include "kinds/random_kernel/generate.h"
#include "kinds/random_kernel/interpret.h"

struct loaded_program {
    struct arena arena;
    struct ast_program *program;
    const char *edits; /* those that had an effect */
    const char *source;
    struct ast_results expected;
};

/* Returns NULL, or why the edits leave no valid program. Either way `loaded` must be released, and must
 * not move until then. */
const char *load_program(struct loaded_program *loaded, const struct recipe *recipe, const char *edits);
void loaded_program_release(struct loaded_program *loaded);
