/* A program as OpenCL C. */
#pragma once

#include "kinds/random_kernel/ast.h"

#define GENERATED_KERNEL "generated"

/* The kernel's parameters are the globals that it uses, in their order, apart from the tile. */
static inline bool is_kernel_parameter(const struct ast_program *program, enum ast_global global)
{
    return ast_uses(&program->kernel, global) && global != GLOBAL_TILE;
}

/* The program must be settled. This names its variables. */
void print_program(struct strbuf *out, struct ast_program *program);

/* For print.c, from print_expression.c. An operand has the parentheses that any operator needs. */
void print_type(struct strbuf *out, const struct ast_type *type);
void print_expression(struct strbuf *out, const struct ast *node);
void print_operand(struct strbuf *out, const struct ast *node);
/* "vloadN(offset, array)", or "vstoreN(value, offset, array)". */
void print_vector_access(struct strbuf *out, const struct ast *node);
