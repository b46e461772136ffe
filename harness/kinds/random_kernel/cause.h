/* What is left in a reduced program, as the cause by which failures are grouped: "return, barrier, branch".
 */
#pragma once

#include "kinds/random_kernel/ast.h"

#define THIN_GROUP "a work-group of width 1"

/* Names the constructs, the most telling first. Beside barriers, only those of control flow count. */
void cause_write(struct strbuf *cause, const struct ast_program *program);
/* Whether the program has every construct of the cause. */
bool cause_is_possible(const char *cause, const struct ast_program *program);
/* Whether the node is the first construct of the cause, and that is rare enough to tell causes apart. */
bool cause_hinges_on(const char *cause, const struct ast *node);
/* Whether the group has several work-items, and only one in its first dimension. */
bool range_is_thin(const struct ast_range *range);
