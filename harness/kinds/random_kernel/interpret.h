/* Runs a program on the host, and gives the one result that OpenCL C allows.
 *
 * It rejects a program that has more than one, or none: a data race, a read of local memory that was never
 * written, an index out of bounds, an undefined or inexact operation, or a barrier or collective function
 * that only part of a group reaches. */
#pragma once

#include "kinds/random_kernel/ast.h"

struct ast_results {
    uint32_t *buffers[AST_MOST_LAUNCHES][AST_OUTPUTS]; /* in the program's arena */
};

/* Returns NULL, or why the program is invalid. The program must be settled. */
const char *interpret_program(struct ast_program *program, struct ast_results *results);
