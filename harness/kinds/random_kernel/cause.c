#include "kinds/random_kernel/cause.h"

#include <string.h>

enum construct {
    /* Each of these is a cause on its own. */
    ANY_DIMENSION,
    THIN,
    /* These count only in a program without barriers. */
    FIRST_OPERATION,
    CONVERT = FIRST_OPERATION + OPERATION_COUNT,
    VLOAD,
    VOLATILE,
    UNION,
    STRUCT,
    POINTER,
    ARRAY,
    VECTOR,
    /* These always count. */
    SUB_GROUP,
    WORK_GROUP,
    ATOMIC,
    RETURN,
    JUMP,
    /* And these are too common to tell causes apart. */
    BARRIER,
    LOOP,
    BRANCH,
    CONSTRUCT_COUNT,
    NO_CONSTRUCT = CONSTRUCT_COUNT
};

static const char *name_of(enum construct construct)
{
    static const char *const names[CONSTRUCT_COUNT] = {
        [ANY_DIMENSION] = "a query of a fourth or a variable dimension",
        [THIN] = THIN_GROUP,
        [CONVERT] = "convert",
        [VLOAD] = "vload or vstore",
        [VOLATILE] = "volatile",
        [UNION] = "union",
        [STRUCT] = "struct",
        [POINTER] = "pointer",
        [ARRAY] = "private array",
        [VECTOR] = "vector",
        [SUB_GROUP] = "sub-group function",
        [WORK_GROUP] = "work-group function",
        [ATOMIC] = "atomic",
        [RETURN] = "return",
        [JUMP] = "break or continue",
        [BARRIER] = "barrier",
        [LOOP] = "loop",
        [BRANCH] = "branch",
    };
    const bool is_operation = construct >= FIRST_OPERATION && construct < CONVERT;
    return is_operation ? operations[construct - FIRST_OPERATION].name : names[construct];
}

static enum construct statement_construct(const struct ast *node)
{
    if (node->kind == AST_SUB_GROUP || (ast_needs_whole_group(node) && node->value))
        return SUB_GROUP;
    static const uint8_t by_kind[AST_RETURN + 1] = {
        [AST_VSTORE] = VLOAD,  [AST_ATOMIC] = ATOMIC, [AST_BARRIER] = BARRIER, [AST_WORK_GROUP] = WORK_GROUP,
        [AST_IF] = BRANCH,     [AST_LOOP] = LOOP,     [AST_SWITCH] = BRANCH,   [AST_BREAK] = JUMP,
        [AST_CONTINUE] = JUMP, [AST_RETURN] = RETURN};
    return by_kind[node->kind] ? by_kind[node->kind] : NO_CONSTRUCT;
}

static enum construct construct_of(const struct ast *node)
{
    const struct ast *kid = node->kids[0];
    switch (node->kind) {
    case AST_QUERY:
        return kid->kind == AST_CONSTANT && kid->value < 3 ? NO_CONSTRUCT : ANY_DIMENSION;
    case AST_OPERATION:
        /* Indices and guards are made of operators on scalars, so those say little. */
        return !operations[node->op].symbol || node->op == OP_DIVIDE || node->type->lanes > 1
                   ? FIRST_OPERATION + node->op
                   : NO_CONSTRUCT;
    case AST_CONVERT:
        return CONVERT;
    case AST_VLOAD:
        return VLOAD;
    case AST_VARIABLE:
        return node->variable->is_volatile ? VOLATILE : NO_CONSTRUCT;
    case AST_MEMBER:
        return kid->type->shape == SHAPE_UNION ? UNION : STRUCT;
    case AST_DEREFERENCE:
        return POINTER;
    case AST_INDEX:
        return kid->kind == AST_VARIABLE && kid->variable->global == GLOBAL_NONE ? ARRAY : NO_CONSTRUCT;
    case AST_SWIZZLE:
        return VECTOR;
    default:
        return statement_construct(node);
    }
}

bool range_is_thin(const struct ast_range *range)
{
    return range->local[0] == 1 && ast_volume(range->local) > 1;
}

static void find_constructs(const struct ast_program *program, bool found[CONSTRUCT_COUNT + 1])
{
    found[THIN] = range_is_thin(&program->range);
    for (uint32_t i = 0; i < program->node_count; i++)
        found[construct_of(program->nodes[i])] = true;
}

void cause_write(struct strbuf *cause, const struct ast_program *program)
{
    bool found[CONSTRUCT_COUNT + 1] = {false};
    find_constructs(program, found);
    if (found[ANY_DIMENSION] || found[THIN]) {
        strbuf_add(cause, name_of(found[ANY_DIMENSION] ? ANY_DIMENSION : THIN));
        return;
    }
    for (enum construct construct = found[BARRIER] ? SUB_GROUP : 0; construct < CONSTRUCT_COUNT;
         construct++) {
        /* Where an operation is left, the rest only feeds it. */
        if (construct == CONVERT && cause->length)
            break;
        if (found[construct])
            strbuf_printf(cause, "%s%s", cause->length ? ", " : "", name_of(construct));
    }
    if (!cause->length)
        strbuf_add(cause, "plain arithmetic");
}

static bool starts_with(const char *cause, enum construct construct)
{
    const size_t length = strcspn(cause, ",");
    return strlen(name_of(construct)) == length && strncmp(cause, name_of(construct), length) == 0;
}

bool cause_is_possible(const char *cause, const struct ast_program *program)
{
    bool found[CONSTRUCT_COUNT + 1] = {false};
    find_constructs(program, found);
    for (; *cause; cause += strcspn(cause, ","), cause += strspn(cause, ", "))
        for (enum construct construct = 0; construct < CONSTRUCT_COUNT; construct++)
            if (!found[construct] && starts_with(cause, construct))
                return false;
    return true;
}

bool cause_hinges_on(const char *cause, const struct ast *node)
{
    const enum construct construct = construct_of(node);
    /* Most defects vanish with all arrays or all pointers, so those are no sign either. */
    const bool is_rare = construct < CONVERT || (construct >= SUB_GROUP && construct < BARRIER);
    return is_rare && starts_with(cause, construct);
}
