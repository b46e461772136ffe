#include "kinds/random_kernel/print.h"

void print_type(struct strbuf *out, const struct ast_type *type)
{
    if (type->shape == SHAPE_STRUCT || type->shape == SHAPE_UNION)
        strbuf_printf(out, "%s t%" PRIu32, type->shape == SHAPE_STRUCT ? "struct" : "union", type->number);
    else if (type->element)
        print_type(out, type->element);
    else
        strbuf_printf(out, type->lanes > 1 ? "%s%" PRIu32 : "%s", scalar_name(type->scalar), type->lanes);
}

static void print_cast(struct strbuf *out, const struct ast_type *type)
{
    strbuf_add_char(out, '(');
    print_type(out, type);
    strbuf_add_char(out, ')');
}

static void print_enclosed(struct strbuf *out, const struct ast *node)
{
    strbuf_add_char(out, '(');
    print_expression(out, node);
    strbuf_add_char(out, ')');
}

static bool is_operator(const struct ast *node)
{
    return node->kind == AST_OPERATION && operations[node->op].symbol;
}

static bool is_narrow_scalar(const struct ast_type *type)
{
    return type->shape == SHAPE_VALUE && type->lanes == 1 && type->size < 4;
}

void print_operand(struct strbuf *out, const struct ast *node)
{
    if (is_operator(node) || (node->kind == AST_CONDITIONAL && !is_narrow_scalar(node->type)))
        print_enclosed(out, node);
    else
        print_expression(out, node);
}

/* What stands before `.` or `[`. */
static void print_base(struct strbuf *out, const struct ast *node)
{
    if (node->kind == AST_CONSTANT || node->kind == AST_LIST || node->kind == AST_DEREFERENCE ||
        node->kind == AST_ADDRESS)
        print_enclosed(out, node);
    else
        print_operand(out, node);
}

static bool takes_every(const struct ast *swizzle, uint32_t first, uint32_t step)
{
    for (uint32_t lane = 0; lane < swizzle->type->lanes; lane++)
        if (ast_swizzle_lane(swizzle, lane) != first + lane * step)
            return false;
    return true;
}

static void print_swizzle(struct strbuf *out, const struct ast *node)
{
    const uint32_t lanes = node->type->lanes;
    const uint32_t from = node->kids[0]->type->lanes;
    const char *half = lanes == 1 || 2 * lanes != from ? NULL
                       : takes_every(node, 0, 1)       ? ".lo"
                       : takes_every(node, lanes, 1)   ? ".hi"
                       : takes_every(node, 0, 2)       ? ".even"
                       : takes_every(node, 1, 2)       ? ".odd"
                                                       : NULL;
    const bool letters = from <= 4 && lanes <= 4;
    print_base(out, node->kids[0]);
    strbuf_add(out, half ? half : letters ? "." : ".s");
    for (uint32_t lane = 0; lane < lanes && !half; lane++)
        strbuf_add_char(out, (letters ? "xyzw" : "0123456789abcdef")[ast_swizzle_lane(node, lane)]);
}

static void print_list(struct strbuf *out, const struct ast *node)
{
    const bool is_vector = node->type->shape == SHAPE_VALUE;
    if (is_vector)
        print_cast(out, node->type);
    strbuf_add_char(out, is_vector ? '(' : '{');
    for (const struct ast *part = node->kids[0]; part; part = part->next) {
        print_expression(out, part);
        strbuf_add(out, part->next ? ", " : is_vector ? ")" : "}");
    }
}

static void print_operation(struct strbuf *out, const struct ast *node)
{
    const struct operation *operation = &operations[node->op];
    if (!operation->symbol) {
        strbuf_add(out, operation->name);
        for (size_t k = 0; k < AST_KIDS && node->kids[k]; k++) {
            strbuf_add(out, k ? ", " : "(");
            print_expression(out, node->kids[k]);
        }
        strbuf_add_char(out, ')');
        return;
    }
    if (operation->arity == 2)
        print_operand(out, node->kids[0]);
    strbuf_printf(out, operation->arity == 2 ? " %s " : "%s", operation->symbol);
    print_operand(out, node->kids[operation->arity - 1]);
}

/* C promotes narrow branches to int. */
static void print_conditional(struct strbuf *out, const struct ast *node)
{
    const bool narrow = is_narrow_scalar(node->type);
    if (narrow)
        strbuf_printf(out, "(%s)(", scalar_name(node->type->scalar));
    for (size_t k = 0; k < AST_KIDS; k++) {
        print_operand(out, node->kids[k]);
        strbuf_add(out, k == 0 ? " ? " : k == 1 ? " : " : narrow ? ")" : "");
    }
}

void print_vector_access(struct strbuf *out, const struct ast *node)
{
    if (node->kind == AST_VSTORE) {
        strbuf_printf(out, "vstore%" PRIu32 "(", node->kids[2]->type->lanes);
        print_expression(out, node->kids[2]);
        strbuf_add(out, ", ");
    } else {
        strbuf_printf(out, "vload%" PRIu32 "(", node->type->lanes);
    }
    print_expression(out, node->kids[1]);
    strbuf_printf(out, ", %s)", node->kids[0]->variable->name);
}

static void print_constant(struct strbuf *out, const struct ast *node)
{
    if (node->type->lanes > 1) {
        print_cast(out, node->type);
        strbuf_add_char(out, '(');
    }
    scalar_add_literal(out, node->type->scalar, node->value);
    strbuf_add(out, node->type->lanes > 1 ? ")" : "");
}

/* An index or a dimension, which needs no suffix. */
static void print_count(struct strbuf *out, const struct ast *node)
{
    if (node->kind == AST_CONSTANT && node->value <= INT32_MAX)
        strbuf_printf(out, "%" PRIu64, node->value);
    else
        print_expression(out, node);
}

void print_expression(struct strbuf *out, const struct ast *node)
{
    static const char *const queries[QUERY_COUNT] = {
        "local_size", "num_groups", "global_size", "global_offset", "group_id", "local_id", "global_id"};
    const struct ast *kid = node->kids[0];
    switch (node->kind) {
    case AST_CONSTANT:
        print_constant(out, node);
        break;
    case AST_VARIABLE:
        strbuf_add(out, node->variable->name);
        break;
    case AST_INDEX:
        print_base(out, kid);
        strbuf_add_char(out, '[');
        print_count(out, node->kids[1]);
        strbuf_add_char(out, ']');
        break;
    case AST_MEMBER:
        print_base(out, kid->kind == AST_DEREFERENCE ? kid->kids[0] : kid);
        strbuf_printf(out, "%sm%" PRIu32, kid->kind == AST_DEREFERENCE ? "->" : ".", node->op);
        break;
    case AST_DEREFERENCE:
    case AST_ADDRESS:
        strbuf_add_char(out, node->kind == AST_ADDRESS ? '&' : '*');
        print_operand(out, kid);
        break;
    case AST_SWIZZLE:
        print_swizzle(out, node);
        break;
    case AST_LIST:
        print_list(out, node);
        break;
    case AST_OPERATION:
        print_operation(out, node);
        break;
    case AST_CAST:
        print_cast(out, node->type);
        print_operand(out, kid);
        break;
    case AST_CONVERT:
        conversion_add_name(
            out, &(struct conversion){kid->type->scalar, node->type->scalar, node->value != 0, node->op},
            node->type->lanes);
        print_enclosed(out, kid);
        break;
    case AST_REINTERPRET:
        strbuf_add(out, "as_");
        print_type(out, node->type);
        print_enclosed(out, kid);
        break;
    case AST_CONDITIONAL:
        print_conditional(out, node);
        break;
    case AST_QUERY:
        strbuf_printf(out, "(uint)get_%s(", queries[node->op]);
        print_count(out, kid);
        strbuf_add_char(out, ')');
        break;
    default:
        print_vector_access(out, node);
    }
}
