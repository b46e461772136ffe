/* Declarations, assignments, and the choice of the next statement. */
#include "kinds/random_kernel/generator.h"

enum {
    DEEPEST_BLOCKS = 5,
    OBSERVED_LANES = 3
};

struct ast *gen_emit(struct generator *gen, struct ast *statement)
{
    *gen->scope.tail = statement;
    gen->scope.tail = &statement->next;
    return statement;
}

struct ast_variable *gen_introduce(struct generator *gen, const char *stem, const struct ast_type *type,
                                   bool uniform)
{
    struct ast_variable *variable = ast_variable_new(gen->program, stem, type);
    variable->uniform = uniform;
    if (gen->scope.visible_count < MOST_VISIBLE)
        gen->scope.visible[gen->scope.visible_count++] = variable;
    return variable;
}

void gen_declaration(struct generator *gen)
{
    const bool pointer = gen_has(gen, WITH_POINTERS) && gen_chance(gen, 35);
    struct ast *value = pointer ? gen_pointer(gen, NULL, gen->scope.visible_count) : NULL;
    if (value) {
        gen_emit(gen, ast_declaration(gen->program, gen_introduce(gen, "p", value->type, false), value));
        return;
    }
    const struct ast_type *type = gen_object_type(gen);
    const bool uniform = gen->scope.convergent && gen_chance(gen, 30);
    value = gen_initialiser(gen, type, uniform);
    struct ast_variable *variable = gen_introduce(gen, uniform ? "u" : "v", type, uniform);
    variable->is_volatile = gen_has(gen, WITH_VOLATILE) && gen_chance(gen, 35);
    gen_emit(gen, ast_declaration(gen->program, variable, value));
}

/* One scalar as a uint, in which each of its bits counts. */
static struct ast *digest(struct generator *gen, struct ast *value)
{
    struct ast_program *program = gen->program;
    const uint32_t width = scalar_width(value->type->scalar);
    if (scalar_is_float(value->type->scalar))
        value = ast_unary(program, AST_REINTERPRET, ast_value_type(program, scalar_integer(width, false), 1),
                          value);
    if (width == 64)
        value = gen_binary(gen, OP_REMAINDER, value, ast_constant(program, value->type, 0x7FFFFFFF));
    return value->type == gen_uint_type(gen) ? value
                                             : ast_unary(program, AST_CAST, gen_uint_type(gen), value);
}

void gen_observe(struct generator *gen, struct ast *value)
{
    struct ast_program *program = gen->program;
    const uint32_t lanes = value->type->lanes;
    struct ast *sum = lanes == 1 ? digest(gen, value) : NULL;
    for (uint32_t i = 0; lanes > 1 && i < lanes && i < OBSERVED_LANES; i++) {
        struct ast *lane = gen_swizzle(gen, ast_copy(program, value), 1);
        lane->value = lanes <= OBSERVED_LANES ? i : lane->value;
        sum = sum ? gen_binary(gen, OP_ADD, sum, digest(gen, lane)) : digest(gen, lane);
    }
    struct ast *place = ast_unary(program, AST_INDEX, gen_uint_type(gen), gen_global(gen, GLOBAL_OUT));
    place->kids[1] = ast_reference(program, gen->scope.at);
    gen_emit(gen, ast_unary(program, AST_OBSERVE, NULL, place))->kids[1] = sum;
}

void gen_observe_variables(struct generator *gen, uint32_t first, uint32_t percent)
{
    for (uint32_t i = first; i < gen->scope.visible_count; i++)
        if (gen_chance(gen, percent))
            gen_observe(gen, gen_part(gen, gen->scope.visible[i], 1, false));
}

static void observation(struct generator *gen)
{
    const struct ast_type *type = gen_value_type(gen);
    gen_observe(gen, gen_value(gen, ast_value_type(gen->program, type->scalar, 1), gen_below(gen, 3), false));
}

/* A whole record, or a pointer. A pointer takes only the address of what outlives it. */
static bool assign_whole(struct generator *gen, struct ast_variable *variable)
{
    struct ast *value = NULL;
    if (variable->type->shape == SHAPE_POINTER) {
        uint32_t older = 0;
        while (gen->scope.visible[older] != variable)
            older++;
        value = gen_pointer(gen, variable->type->element, older);
    } else if (variable->type->shape != SHAPE_ARRAY) {
        value = gen_initialiser(gen, variable->type, variable->uniform);
    }
    if (!value || value->kind == AST_LIST)
        return false;
    gen_emit(gen, ast_unary(gen->program, AST_ASSIGN, NULL, ast_reference(gen->program, variable)))->kids[1] =
        value;
    return true;
}

static void assignment(struct generator *gen)
{
    struct ast_variable *variable = gen_variable(gen, false, true);
    if (!variable) {
        gen_declaration(gen);
        return;
    }
    if (variable->type->shape != SHAPE_VALUE && gen_chance(gen, 25) && assign_whole(gen, variable))
        return;
    const bool indirect = gen_has(gen, WITH_POINTERS) && !variable->uniform && gen_chance(gen, 30);
    struct ast *pointer = indirect ? gen_pointer(gen, NULL, gen->scope.visible_count) : NULL;
    struct ast *place =
        pointer ? gen_part_of(gen, pointer, 1, false) : gen_part(gen, variable, 1, variable->uniform);
    if (place->type->lanes > 1 && gen_chance(gen, 40))
        place = gen_swizzle(gen, place, place->type->lanes > 3 ? place->type->lanes / 2 : 1);
    const struct ast_type *type = place->type;
    const bool update = !scalar_is_float(type->scalar) && gen_chance(gen, 55);
    struct ast *node = ast_unary(gen->program, update ? AST_UPDATE : AST_ASSIGN, NULL, place);
    const bool wraps = !scalar_is_signed(type->scalar) || (type->lanes == 1 && type->size < 4);
    if (update)
        node->op = wraps && gen_chance(gen, 70) ? OP_ADD + gen_below(gen, 2) : OP_XOR;
    node->kids[1] = gen_value(gen, type, 1 + gen_below(gen, 2), variable->uniform);
    gen_emit(gen, node);
}

static void vector_store(struct generator *gen)
{
    struct ast *array = gen_scalar_array(gen, false, true);
    const uint32_t lanes = gen_lanes(gen);
    if (!array || array->type->count < lanes) {
        assignment(gen);
        return;
    }
    const bool uniform = array->variable->uniform;
    struct ast *node = ast_unary(gen->program, AST_VSTORE, NULL, array);
    node->kids[1] = gen_index(gen, array->type->count / lanes, 1, uniform);
    node->kids[2] =
        gen_value(gen, ast_value_type(gen->program, array->type->element->scalar, lanes), 1, uniform);
    gen_emit(gen, node);
}

static void barrier(struct generator *gen)
{
    gen_barrier(gen, gen_chance(gen, 60) ? FENCE_LOCAL : 1 + gen_below(gen, FENCE_BOTH));
}

static void statement(struct generator *gen)
{
    const struct scope *scope = &gen->scope;
    const bool nests = scope->depth < DEEPEST_BLOCKS && gen->statements_left > 0;
    const bool shares = gen_has(gen, WITH_LOCAL_MEMORY) || gen_has(gen, WITH_GLOBAL_MEMORY);
    const bool collects = gen_has(gen, WITH_WORK_GROUP_FUNCTIONS) || gen_has(gen, WITH_SUB_GROUP_FUNCTIONS);
    const bool jumps = gen_has(gen, WITH_RETURNS) || (gen_has(gen, WITH_JUMPS) && scope->breakable);
    const struct {
        void (*generate)(struct generator *gen);
        uint32_t weight;
        bool possible;
    } choices[] = {
        {assignment, 20, true},
        {gen_declaration, 7, true},
        {observation, 7, true},
        {vector_store, 5, gen_has(gen, WITH_VLOAD)},
        {barrier, scope->depth ? 14 : 5, scope->convergent && gen_has(gen, WITH_BARRIERS)},
        {gen_shared_store, 8, shares},
        {gen_shared_load, 6, shares},
        {gen_atomic, 6, gen_has(gen, WITH_ATOMICS)},
        {gen_collective, 12, scope->convergent && collects},
        {gen_if, 14, nests && gen_has(gen, WITH_BRANCHES)},
        {gen_loop, 13, nests && gen_has(gen, WITH_LOOPS) && scope->loops < DEEPEST_LOOPS},
        {gen_switch, 5, nests && gen_has(gen, WITH_SWITCHES)},
        {gen_dead_code, 4, nests && gen_has(gen, WITH_DEAD_CODE)},
        {gen_jump, scope->depth ? 10 : 2, nests && jumps},
        {gen_call, 7, nests && gen_has(gen, WITH_HELPERS)},
    };
    uint32_t weights[COUNT_OF(choices)];
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        weights[i] = choices[i].possible ? choices[i].weight : 0;
    gen->statements_left--;
    choices[gen_weighted(gen, weights, COUNT_OF(weights))].generate(gen);
}

void gen_statements(struct generator *gen, uint32_t count)
{
    for (uint32_t i = 0; i < count && (i == 0 || gen->statements_left > 0); i++)
        statement(gen);
}
