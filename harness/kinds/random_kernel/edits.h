/* Edits make a generated program smaller. They are text, so that a reduced program can be named on a command
 * line: a list with commas, in which a later edit of a node or a number replaces an earlier one.
 *
 *   d7       deletes statement 7
 *   k7=9     keeps only node 9 of it: an operand, or the body of a case
 *   u7=1     unwraps a statement to its kid 1, or inlines a call or a declaration
 *   v7=3     replaces an expression with a value
 *   s0=4     sets the group's size in dimension 0;  g0=1 the number of groups, and o0=0 the offset
 *   l0=2     keeps only the launch with the third set of arguments
 *
 * The edited program is well formed, but only the interpreter can tell whether it is valid. */
#pragma once

#include "kinds/random_kernel/ast.h"

/* Edits a program that was just generated, and settles it. Returns the same edits without those that had no
 * effect, or NULL where one is malformed or does not fit the program. */
const char *edits_apply(struct ast_program *program, const char *edits);

/* Whether `k` can put this descendant in the place of an expression. */
bool edits_can_keep(const struct ast *expression, const struct ast *descendant);
/* Whether `u` can put the value of this declaration in the place of its variable. */
bool edits_can_inline(const struct ast *declaration);
