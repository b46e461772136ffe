/* Expressions that give scalars and vectors. */
#include "kinds/random_kernel/generator.h"

#include <assert.h>

const struct ast_type *gen_uint_type(const struct generator *gen)
{
    return ast_value_type(gen->program, SCALAR_UINT, 1);
}

struct ast *gen_uint(struct generator *gen, uint32_t number)
{
    return ast_constant(gen->program, gen_uint_type(gen), number);
}

struct ast *gen_global(struct generator *gen, enum ast_global global)
{
    return ast_reference(gen->program, &gen->program->globals[global]);
}

struct ast *gen_binary(struct generator *gen, enum operation_id id, struct ast *a, struct ast *b)
{
    return ast_operation(gen->program, id, a, b, NULL);
}

struct ast *gen_query(struct generator *gen, enum ast_query query, struct ast *dimension)
{
    struct ast *node = ast_unary(gen->program, AST_QUERY, gen_uint_type(gen), dimension);
    node->op = query;
    return node;
}

static const struct ast_type *with_scalar(const struct generator *gen, const struct ast_type *type,
                                          enum scalar_type scalar)
{
    return ast_value_type(gen->program, scalar, type->lanes);
}

/* No lane comes twice unless the result has more lanes than the vector. */
struct ast *gen_swizzle(struct generator *gen, struct ast *vector, uint32_t lanes)
{
    const uint32_t from = vector->type->lanes;
    struct ast *node = ast_unary(gen->program, AST_SWIZZLE,
                                 ast_value_type(gen->program, vector->type->scalar, lanes), vector);
    uint32_t first = gen_below(gen, from);
    uint32_t step = from == 3 ? 2 : 1 + 2 * gen_below(gen, from / 2);
    if (2 * lanes == from && gen_chance(gen, 60)) {
        step = 1 + gen_below(gen, 2);
        first = first % 2 * (step == 1 ? lanes : 1);
    }
    for (uint32_t lane = 0; lane < lanes; lane++)
        node->value |= (uint64_t)((first + lane * step) % from) << 4 * lane;
    return node;
}

static struct ast *convert(struct generator *gen, struct ast *value, enum scalar_type to)
{
    const enum scalar_type from = value->type->scalar;
    if (from == to)
        return value;
    const struct ast_type *type = with_scalar(gen, value->type, to);
    const bool must_saturate = scalar_is_float(from) && !scalar_is_float(to);
    const bool modified = gen_has(gen, WITH_CONVERSIONS) && gen_chance(gen, 50);
    if (!modified && !scalar_is_float(to) && scalar_width(from) == scalar_width(to) && gen_chance(gen, 30))
        return ast_unary(gen->program, AST_REINTERPRET, type, value);
    if (!modified && !must_saturate && type->lanes == 1)
        return ast_unary(gen->program, AST_CAST, type, value);
    struct ast *node = ast_unary(gen->program, AST_CONVERT, type, value);
    node->value = must_saturate || (modified && !scalar_is_float(to));
    if (modified && (scalar_is_float(from) || scalar_is_float(to)))
        node->op = gen_below(gen, ROUNDING_COUNT);
    return node;
}

struct ast *gen_fit(struct generator *gen, struct ast *value, const struct ast_type *type)
{
    if (value->type->lanes > 1 && value->type->lanes != type->lanes)
        value = gen_swizzle(gen, value, type->lanes);
    value = convert(gen, value, type->scalar);
    return value->type == type ? value : ast_unary(gen->program, AST_LIST, type, value);
}

/* `value` op `bits`, in the type of the value. */
static struct ast *with_constant(struct generator *gen, enum operation_id id, struct ast *value,
                                 uint64_t bits)
{
    const struct ast_type *type = value->type;
    struct ast *node = gen_binary(gen, id, value, ast_constant(gen->program, type, bits));
    return node->type == type ? node : ast_unary(gen->program, AST_CAST, type, node);
}

static struct ast *work_item_query(struct generator *gen, bool uniform)
{
    const enum ast_query query = gen_below(gen, uniform ? QUERY_LOCAL_ID : QUERY_COUNT);
    if (gen_has(gen, WITH_ANY_DIMENSION) && gen_chance(gen, 50))
        return gen_query(gen, query, gen_global(gen, GLOBAL_A + gen_below(gen, 2)));
    const uint32_t dimensions = gen_chance(gen, 85) ? gen->program->range.dimensions : 3;
    return gen_query(gen, query, gen_uint(gen, gen_below(gen, dimensions)));
}

static struct ast *input(struct generator *gen, uint32_t depth, bool uniform)
{
    struct ast *node = ast_unary(gen->program, AST_INDEX, gen_uint_type(gen), gen_global(gen, GLOBAL_IN));
    node->kids[1] = gen_index(gen, AST_INPUTS, depth, uniform);
    return node;
}

static struct ast *vector_load(struct generator *gen, uint32_t lanes, uint32_t depth, bool uniform)
{
    struct ast *array = gen_scalar_array(gen, uniform, false);
    if (!array || array->type->count < lanes)
        array = gen_global(gen, GLOBAL_IN);
    struct ast *node = ast_unary(gen->program, AST_VLOAD,
                                 ast_value_type(gen->program, array->type->element->scalar, lanes), array);
    node->kids[1] = gen_index(gen, array->type->count / lanes, depth, uniform);
    return node;
}

/* Something that is read, of any type. `depth` is for its indices. */
static struct ast *operand(struct generator *gen, uint32_t depth, bool uniform)
{
    struct ast_variable *variable = gen_chance(gen, 60) ? gen_variable(gen, uniform, false) : NULL;
    if (variable)
        return gen_part(gen, variable, depth, uniform);
    struct ast *shared = gen_chance(gen, 25) ? gen_shared_value(gen, depth, uniform) : NULL;
    if (shared)
        return shared;
    if (!uniform && gen_chance(gen, 35))
        return ast_reference(gen->program, gen->scope.id);
    if (gen_chance(gen, 40))
        return gen_global(gen, GLOBAL_A + gen_below(gen, 3));
    if (gen_has(gen, WITH_VLOAD) && gen_chance(gen, 40))
        return vector_load(gen, gen_lanes(gen), depth, uniform);
    return gen_chance(gen, 60) ? input(gen, depth, uniform) : work_item_query(gen, uniform);
}

struct ast *gen_index(struct generator *gen, uint32_t bound, uint32_t depth, bool uniform)
{
    if (depth == 0 || bound == 1 || gen_chance(gen, 20))
        return gen_uint(gen, gen_below(gen, bound));
    struct ast *value = gen_fit(gen, operand(gen, depth - 1, uniform), gen_uint_type(gen));
    return bound & (bound - 1) ? with_constant(gen, OP_REMAINDER, value, bound)
                               : with_constant(gen, OP_AND, value, bound - 1);
}

static struct ast *divisor(struct generator *gen, struct ast *value)
{
    const struct ast_type *type = value->type;
    const uint64_t bits = gen_bits(gen, type->scalar);
    if (bits != 0 && scalar_number(type->scalar, bits) != -1 && gen_chance(gen, 50))
        return ast_constant(gen->program, type, bits);
    if (scalar_is_signed(type->scalar))
        value = with_constant(gen, OP_AND, value, ~UINT64_C(2));
    return with_constant(gen, OP_OR, value, 1);
}

/* Brings the operands to where the operation is defined. */
static void guard_operands(struct generator *gen, enum operation_id id, struct ast **operands)
{
    const struct ast_type *type = operands[0]->type;
    const uint32_t width = scalar_width(type->scalar);
    const bool promoted = type->lanes == 1 && width < 32;
    const bool overflows = scalar_is_signed(type->scalar) && !promoted;
    uint32_t shifts[AST_KIDS] = {0};
    if (id == OP_DIVIDE || id == OP_REMAINDER) {
        assert(operands[1]);
        operands[1] = divisor(gen, operands[1]);
    } else if (id == OP_CLAMP) {
        assert(operands[1] && operands[2]);
        const uint64_t middle = gen_bits(gen, type->scalar);
        operands[1] = with_constant(gen, OP_MIN, operands[1], middle);
        operands[2] = with_constant(gen, OP_MAX, operands[2], middle);
    } else if (id == OP_MUL24 || id == OP_MAD24) {
        shifts[0] = shifts[1] = overflows ? 17 : 8;
        shifts[2] = overflows;
    } else if (id == OP_MAD_HI) {
        shifts[2] = scalar_is_signed(type->scalar);
    } else if (id == OP_MULTIPLY) {
        shifts[0] = overflows ? width / 2 : promoted && type->scalar == SCALAR_USHORT;
        shifts[1] = overflows ? width / 2 : 0;
    } else if (id == OP_ADD || id == OP_SUBTRACT || id == OP_NEGATE) {
        shifts[0] = shifts[1] = overflows;
    }
    for (size_t k = 0; k < AST_KIDS; k++)
        if (operands[k] && shifts[k])
            operands[k] = with_constant(gen, OP_SHIFT_RIGHT, operands[k], shifts[k]);
}

static enum operation_id integer_operation(struct generator *gen, enum scalar_type scalar)
{
    static const uint8_t common[] = {OP_ADD, OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_XOR, OP_XOR};
    if (gen_has(gen, WITH_BUILT_INS) && gen_chance(gen, 45)) {
        const enum operation_id id = OP_ABS + gen_below(gen, OP_SELECT + 1 - OP_ABS);
        const bool has_version = operations[id].version <= 120 || gen_has(gen, WITH_WORK_GROUP_FUNCTIONS) ||
                                 gen_has(gen, WITH_SUB_GROUP_FUNCTIONS);
        const bool gives_long = id == OP_UPSAMPLE && scalar_width(scalar) == 32;
        if (operation_takes(id, scalar) && has_version && (!gives_long || gen_has(gen, WITH_LONG)))
            return id;
    }
    return gen_chance(gen, 50) ? common[gen_below(gen, COUNT_OF(common))] : gen_below(gen, OP_ABS);
}

static struct ast *integer_result(struct generator *gen, const struct ast_type *type, uint32_t depth,
                                  bool uniform)
{
    const enum operation_id id = integer_operation(gen, type->scalar);
    struct ast *operands[AST_KIDS] = {NULL};
    operands[0] = gen_value(gen, type, depth, uniform);
    for (uint32_t k = 1; k < operations[id].arity && k < AST_KIDS; k++) {
        const bool scalar = operations[id].takes_scalars && id != OP_CLAMP && gen_chance(gen, 20);
        const struct ast_type *kid_type = ast_value_type(
            gen->program, operation_operand_type(id, type->scalar, k), scalar ? 1 : type->lanes);
        operands[k] = gen_value(gen, kid_type, gen_below(gen, depth + 1), uniform);
    }
    guard_operands(gen, id, operands);
    return ast_operation(gen->program, id, operands[0], operands[1], operands[2]);
}

/* Not zero, so that fmin() and fmax() have one right result. */
static struct ast *real_constant(struct generator *gen, const struct ast_type *type)
{
    static const double reals[] = {1, -1, 0.5, -0.75, 1.5, 2.5, 3, 0.125, 0.100006103515625, 127.5, 16777215};
    return ast_constant(gen->program, type,
                        scalar_from_real(type->scalar, reals[gen_below(gen, COUNT_OF(reals))]));
}

/* Zero, or between 2^-4 and 2^57 in magnitude: no product or sum of a few is infinite or denormal. */
static struct ast *modest_real(struct generator *gen, const struct ast_type *type, uint32_t depth,
                               bool uniform)
{
    static const uint8_t unary[] = {OP_NEGATE, OP_FABS, OP_FLOOR, OP_CEIL, OP_TRUNC, OP_RINT, OP_ROUND};
    struct ast_variable *variable = gen_variable(gen, uniform, false);
    if (variable && variable->type->shape == SHAPE_VALUE && scalar_is_float(variable->type->scalar))
        return gen_fit(gen, ast_reference(gen->program, variable), type);
    if (gen_chance(gen, 15))
        return real_constant(gen, type);
    if (depth > 0 && gen_chance(gen, 35)) {
        struct ast *value = modest_real(gen, type, depth - 1, uniform);
        if (gen_chance(gen, 60))
            return ast_operation(gen->program, unary[gen_below(gen, COUNT_OF(unary))], value, NULL, NULL);
        const enum operation_id id = OP_COPYSIGN + gen_below(gen, 3);
        return gen_binary(gen, id, value, real_constant(gen, type));
    }
    const struct ast_type *whole = with_scalar(gen, type, gen_chance(gen, 50) ? SCALAR_INT : SCALAR_UINT);
    struct ast *value = convert(gen, gen_value(gen, whole, depth / 2, uniform), type->scalar);
    return gen_chance(gen, 50) ? value : gen_binary(gen, OP_MULTIPLY, value, real_constant(gen, type));
}

/* One rounded operation on modest values. The result is used at once, as an integer or in a comparison. */
static struct ast *real_result(struct generator *gen, uint32_t lanes, uint32_t depth, bool uniform)
{
    static const uint8_t ids[] = {OP_ADD,  OP_SUBTRACT, OP_MULTIPLY,   OP_FMA,    OP_FMA, OP_FDIM,
                                  OP_LESS, OP_EQUAL,    OP_LESS_EQUAL, OP_DIVIDE, OP_SQRT};
    const bool wide = gen_has(gen, WITH_DOUBLE) && gen_chance(gen, 70);
    const struct ast_type *type = ast_value_type(gen->program, wide ? SCALAR_DOUBLE : SCALAR_FLOAT, lanes);
    const enum operation_id id = ids[gen_below(gen, COUNT_OF(ids) - (wide ? 0 : 2))];
    struct ast *operands[AST_KIDS] = {NULL};
    operands[0] = modest_real(gen, type, depth, uniform);
    for (uint32_t k = 1; k < operations[id].arity && k < AST_KIDS; k++)
        operands[k] = id == OP_DIVIDE ? real_constant(gen, type) : modest_real(gen, type, 0, uniform);
    if (id == OP_SQRT)
        operands[0] = ast_operation(gen->program, OP_FABS, operands[0], NULL, NULL);
    struct ast *result = ast_operation(gen->program, id, operands[0], operands[1], operands[2]);
    if (result->type != type || gen_chance(gen, 50))
        return result;
    return ast_unary(gen->program, AST_REINTERPRET, with_scalar(gen, type, wide ? SCALAR_ULONG : SCALAR_UINT),
                     result);
}

static struct ast *vector_literal(struct generator *gen, const struct ast_type *type, bool uniform)
{
    struct ast *list = ast_new(gen->program, AST_LIST, type);
    struct ast **tail = &list->kids[0];
    const uint32_t parts = type->lanes == 3 ? 3 : type->lanes == 2 || gen_chance(gen, 50) ? 2 : 4;
    for (uint32_t part = 0; part < parts; part++, tail = &(*tail)->next)
        *tail = gen_value(gen, ast_value_type(gen->program, type->scalar, type->lanes / parts), 0, uniform);
    return list;
}

struct ast *gen_constant(struct generator *gen, const struct ast_type *type)
{
    if (type->lanes == 1 || gen_chance(gen, 40))
        return ast_constant(gen->program, type, gen_bits(gen, type->scalar));
    struct ast *list = ast_new(gen->program, AST_LIST, type);
    struct ast **tail = &list->kids[0];
    for (uint32_t lane = 0; lane < type->lanes; lane++, tail = &(*tail)->next)
        *tail = gen_constant(gen, ast_value_type(gen->program, type->scalar, 1));
    return list;
}

static struct ast *conditional(struct generator *gen, const struct ast_type *type, uint32_t depth,
                               bool uniform)
{
    struct ast *node = ast_unary(gen->program, AST_CONDITIONAL, type, gen_index(gen, 2, 1, uniform));
    node->kids[1] = gen_value(gen, type, depth, uniform);
    node->kids[2] = gen_value(gen, type, 0, uniform);
    return node;
}

struct ast *gen_value(struct generator *gen, const struct ast_type *type, uint32_t depth, bool uniform)
{
    if (scalar_is_float(type->scalar))
        return modest_real(gen, type, depth, uniform);
    if (depth == 0 && gen_chance(gen, 25))
        return gen_constant(gen, type);
    const bool reals = gen_has(gen, WITH_FLOAT) || gen_has(gen, WITH_DOUBLE);
    const uint32_t weights[] = {15, 60, 10, 6, reals ? 12 : 0, type->lanes > 1 ? 25 : 0};
    struct ast *value = NULL;
    switch (depth == 0 ? 0 : gen_weighted(gen, weights, COUNT_OF(weights))) {
    case 0:
        value = operand(gen, 1, uniform);
        break;
    case 1:
        value = integer_result(gen, type, depth - 1, uniform);
        break;
    case 2:
        value = integer_result(gen, with_scalar(gen, type, gen_integer_scalar(gen)), depth - 1, uniform);
        break;
    case 3:
        return conditional(gen, type, depth - 1, uniform);
    case 4:
        value = real_result(gen, type->lanes, depth - 1, uniform);
        break;
    default:
        return vector_literal(gen, type, uniform);
    }
    return gen_fit(gen, value, type);
}

struct ast *gen_condition(struct generator *gen, bool uniform)
{
    struct ast_variable *counter = gen->scope.counter;
    const enum operation_id comparison = OP_EQUAL + gen_below(gen, OP_GREATER_EQUAL + 1 - OP_EQUAL);
    if (counter && (counter->uniform || !uniform) && gen_chance(gen, 30))
        return gen_binary(gen, comparison, ast_reference(gen->program, counter),
                          ast_constant(gen->program, counter->type, gen_below(gen, 3)));
    if (gen_chance(gen, 35)) {
        struct ast *left = uniform ? gen_global(gen, GLOBAL_A) : ast_reference(gen->program, gen->scope.id);
        struct ast *right =
            gen_chance(gen, 50) ? gen_global(gen, GLOBAL_B) : gen_uint(gen, gen_below(gen, 4));
        return gen_binary(gen, comparison, left, right);
    }
    if (gen_chance(gen, 50))
        return with_constant(gen, OP_AND, gen_value(gen, gen_uint_type(gen), gen_below(gen, 2), uniform), 1);
    const struct ast_type *type = ast_value_type(gen->program, gen_integer_scalar(gen), 1);
    struct ast *left = gen_value(gen, type, 1, uniform);
    return gen_binary(gen, comparison, left, gen_value(gen, type, 0, uniform));
}
