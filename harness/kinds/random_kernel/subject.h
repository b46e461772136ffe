/* The program that a test runs: generated, edited and interpreted. */
#pragma once

#include "kinds/random_kernel/generate.h"
#include "kinds/random_kernel/interpret.h"

struct subject {
    struct arena arena;
    struct ast_program *program;
    const char *edits; /* those that had an effect */
    const char *source;
    struct ast_results expected;
};

/* Returns NULL, or why the edits leave no valid program. Either way the subject must be released, and must
 * not move until then. */
const char *subject_load(struct subject *subject, const struct recipe *recipe, const char *edits);
void subject_release(struct subject *subject);
