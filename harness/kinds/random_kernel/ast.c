#include "kinds/random_kernel/ast.h"

const struct ast_atomic_function ast_atomics[ATOMIC_COUNT] = {
    {"add", OP_ADD}, {"min", OP_MIN}, {"max", OP_MAX}, {"sub", OP_SUBTRACT},
    {"and", OP_AND}, {"or", OP_OR},   {"xor", OP_XOR},
};

const struct ast_collective ast_collectives[AST_COLLECTIVES] = {
    {"reduce_add", COLLECTIVE_REDUCE, OP_ADD},
    {"reduce_min", COLLECTIVE_REDUCE, OP_MIN},
    {"reduce_max", COLLECTIVE_REDUCE, OP_MAX},
    {"scan_inclusive_add", COLLECTIVE_INCLUSIVE, OP_ADD},
    {"scan_inclusive_min", COLLECTIVE_INCLUSIVE, OP_MIN},
    {"scan_inclusive_max", COLLECTIVE_INCLUSIVE, OP_MAX},
    {"scan_exclusive_add", COLLECTIVE_EXCLUSIVE, OP_ADD},
    {"scan_exclusive_min", COLLECTIVE_EXCLUSIVE, OP_MIN},
    {"scan_exclusive_max", COLLECTIVE_EXCLUSIVE, OP_MAX},
    {"all", COLLECTIVE_VOTE, OP_LOGICAL_AND},
    {"any", COLLECTIVE_VOTE, OP_LOGICAL_OR},
    {"broadcast", .form = COLLECTIVE_FIRST},
    {"broadcast", .form = COLLECTIVE_LAST},
};

const char *const ast_sub_group_identities[AST_SUB_GROUP_IDENTITIES] = {
    "sub_group_scan_inclusive_add($) - sub_group_scan_exclusive_add($)",
    "$ + (sub_group_reduce_add(1u) - get_sub_group_size())",
    "$ + (sub_group_scan_exclusive_add(1u) - get_sub_group_local_id())",
    ("$ + sub_group_broadcast(sub_group_scan_inclusive_add($), get_sub_group_size() - 1) - "
     "sub_group_reduce_add($)"),
    "$ + (sub_group_scan_inclusive_max($) != max($, sub_group_scan_exclusive_max($)))",
    "$ + (sub_group_broadcast($, 0) != sub_group_reduce_max(get_sub_group_local_id() ? 0 : $))",
    "$ + (!sub_group_all($ != 0) == !sub_group_any($ == 0))",
};

struct ast_program *ast_program_new(struct arena *arena)
{
    static const char *const names[GLOBAL_COUNT] = {"out", "exchange", "totals", "in",   "tile", "scratch",
                                                    "a",   "b",        "c",      "zero", "limit"};
    struct ast_program *program = arena_alloc(arena, 1, sizeof *program);
    program->arena = arena;
    for (enum scalar_type scalar = 0; scalar < SCALAR_TYPE_COUNT; scalar++)
        for (uint32_t lanes = 1; lanes <= AST_MOST_LANES; lanes++)
            program->value_types[scalar][lanes] =
                (struct ast_type){.scalar = scalar, .lanes = lanes, .size = lanes * scalar_width(scalar) / 8};
    const struct ast_type *uint_type = ast_value_type(program, SCALAR_UINT, 1);
    for (enum ast_global global = 0; global < GLOBAL_COUNT; global++) {
        if (global < GLOBAL_A)
            program->global_arrays[global] =
                (struct ast_type){.shape = SHAPE_ARRAY, .element = uint_type, .count = AST_INPUTS};
        program->globals[global] =
            (struct ast_variable){.name = names[global],
                                  .type = global < GLOBAL_A ? &program->global_arrays[global] : uint_type,
                                  .global = global};
    }
    program->global_arrays[GLOBAL_TOTALS].count = ATOMIC_COUNT;
    program->range = (struct ast_range){1, {1, 1, 1}, {1, 1, 1}, {0}};
    program->launches = 1;
    return program;
}

const struct ast_type *ast_value_type(const struct ast_program *program, enum scalar_type scalar,
                                      uint32_t lanes)
{
    return &program->value_types[scalar][lanes];
}

struct ast_variable *ast_variable_new(struct ast_program *program, const char *stem,
                                      const struct ast_type *type)
{
    struct ast_variable *variable = arena_alloc(program->arena, 1, sizeof *variable);
    *variable = (struct ast_variable){
        .stem = stem, .type = type, .global = GLOBAL_NONE, .offset = program->private_size};
    program->private_size += type->size;
    return variable;
}

struct ast *ast_new(struct ast_program *program, enum ast_kind kind, const struct ast_type *type)
{
    struct ast *node = arena_alloc(program->arena, 1, sizeof *node);
    program->nodes_made++;
    node->kind = kind;
    node->type = type;
    return node;
}

struct ast *ast_unary(struct ast_program *program, enum ast_kind kind, const struct ast_type *type,
                      struct ast *kid)
{
    struct ast *node = ast_new(program, kind, type);
    node->kids[0] = kid;
    return node;
}

struct ast *ast_constant(struct ast_program *program, const struct ast_type *type, uint64_t bits)
{
    struct ast *node = ast_new(program, AST_CONSTANT, type);
    node->value = scalar_wrap(type->scalar, bits);
    return node;
}

struct ast *ast_reference(struct ast_program *program, struct ast_variable *variable)
{
    struct ast *node = ast_new(program, AST_VARIABLE, variable->type);
    node->variable = variable;
    return node;
}

struct ast *ast_declaration(struct ast_program *program, struct ast_variable *variable, struct ast *value)
{
    struct ast *node = ast_unary(program, AST_DECLARE, NULL, value);
    node->variable = variable;
    return node;
}

struct ast *ast_operation(struct ast_program *program, enum operation_id id, struct ast *a, struct ast *b,
                          struct ast *c)
{
    const uint32_t lanes = a->type->lanes;
    const enum scalar_type result = operation_result_type(id, a->type->scalar, lanes > 1);
    struct ast *node = ast_unary(program, AST_OPERATION, ast_value_type(program, result, lanes), a);
    node->op = id;
    node->kids[1] = b;
    node->kids[2] = c;
    return node;
}

static struct ast *copy_chain(struct ast_program *program, const struct ast *first)
{
    if (!first)
        return NULL;
    struct ast *copy = ast_copy(program, first);
    copy->next = copy_chain(program, first->next);
    return copy;
}

struct ast *ast_copy(struct ast_program *program, const struct ast *expression)
{
    struct ast *copy = ast_new(program, expression->kind, expression->type);
    *copy = *expression;
    copy->next = NULL;
    for (size_t k = 0; k < AST_KIDS; k++)
        copy->kids[k] = copy_chain(program, expression->kids[k]);
    return copy;
}

static bool needs_place(const struct ast *parent)
{
    switch (parent->kind) {
    case AST_INDEX:
    case AST_MEMBER:
    case AST_ADDRESS:
    case AST_VLOAD:
    case AST_ASSIGN:
    case AST_UPDATE:
    case AST_OBSERVE:
    case AST_VSTORE:
    case AST_ATOMIC:
        return true;
    default:
        return parent->kind == AST_SWIZZLE && parent->is_place;
    }
}

static void index_function(struct ast_program *program, struct ast_function *function);

static void index_chain(struct ast_program *program, struct ast_function *function, struct ast *node,
                        bool is_place)
{
    for (; node; node = node->next) {
        program->nodes[program->node_count++] = node;
        node->is_place = is_place;
        if (node->kind == AST_VARIABLE && node->variable->global != GLOBAL_NONE)
            function->globals |= 1U << node->variable->global;
        if (node->callee) {
            if (node->callee->calls++ == 0) {
                index_function(program, node->callee);
                program->helpers[program->helper_count++] = node->callee;
            }
            node->callee->result_is_used |= node->variable != NULL;
            function->globals |= node->callee->globals;
        }
        for (size_t k = 0; k < AST_KIDS; k++)
            index_chain(program, function, node->kids[k], k == 0 && needs_place(node));
        node->end = program->node_count;
    }
}

static void index_function(struct ast_program *program, struct ast_function *function)
{
    function->globals = 0;
    function->result_is_used = false;
    index_chain(program, function, function->parameters, false);
    index_chain(program, function, function->body, false);
    index_chain(program, function, function->result, false);
}

static void index_program(struct ast_program *program)
{
    for (uint32_t i = 0; i < program->helper_count; i++)
        program->helpers[i]->calls = 0;
    program->helper_count = 0;
    program->node_count = 0;
    index_function(program, &program->kernel);
    program->kernel.globals |= 1U << GLOBAL_OUT;
    for (uint32_t i = 0; i < program->node_count; i++)
        if (program->nodes[i]->variable)
            program->nodes[i]->variable->references = 0;
    for (uint32_t i = 0; i < program->node_count; i++)
        if (program->nodes[i]->kind == AST_VARIABLE)
            program->nodes[i]->variable->references++;
}

/* Returns whether it dropped anything. */
static bool prune_chain(const struct ast_function *function, struct ast **link)
{
    bool changed = false;
    while (*link) {
        struct ast *node = *link;
        const bool unused = ast_is_statement(node) && node->variable && !node->variable->references;
        if (unused && node->kind == AST_DECLARE) {
            *link = node->next;
            changed = true;
            continue;
        }
        if (unused && node->kind != AST_LOOP) {
            node->variable = NULL;
            changed = true;
        }
        if (node->kind == AST_RETURN && !function->result)
            node->kids[0] = NULL;
        for (size_t k = 0; k < AST_KIDS; k++)
            changed |= prune_chain(function, &node->kids[k]);
        link = &node->next;
    }
    return changed;
}

static bool prune_function(struct ast_function *function)
{
    bool changed = function->result && !function->result_is_used;
    if (changed)
        function->result = NULL;
    changed |= prune_chain(function, &function->parameters);
    changed |= prune_chain(function, &function->body);
    return changed;
}

void ast_settle(struct ast_program *program)
{
    program->nodes = arena_alloc(program->arena, program->nodes_made, sizeof(struct ast *));
    for (bool changed = true; changed;) {
        index_program(program);
        changed = prune_function(&program->kernel);
        for (uint32_t i = 0; i < program->helper_count; i++)
            changed |= prune_function(program->helpers[i]);
    }
    const uint32_t items = ast_volume(program->range.local);
    struct ast_type *arrays = program->global_arrays;
    arrays[GLOBAL_TILE].count = arrays[GLOBAL_SCRATCH].count = items;
    arrays[GLOBAL_OUT].count = arrays[GLOBAL_EXCHANGE].count = items * ast_volume(program->range.groups);
}
