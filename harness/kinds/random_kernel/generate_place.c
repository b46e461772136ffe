/* Types, and the objects of private memory: variables, their parts, and pointers to them. */
#include "kinds/random_kernel/generator.h"

enum {
    UNION_SIZE = 16,
    TRIES = 4
};

enum scalar_type gen_integer_scalar(struct generator *gen)
{
    const uint32_t narrow = gen_has(gen, WITH_NARROW) ? 2 : 0;
    const uint32_t wide = gen_has(gen, WITH_LONG) ? 2 : 0;
    const uint32_t weights[] = {narrow, narrow, narrow, narrow, 2, 6, wide, wide};
    return gen_weighted(gen, weights, COUNT_OF(weights));
}

uint32_t gen_lanes(struct generator *gen)
{
    static const uint8_t lanes[] = {2, 2, 2, 3, 3, 4, 4, 4, 4, 8, 8, 16};
    return lanes[gen_below(gen, COUNT_OF(lanes))];
}

static const struct ast_type *integer_type(struct generator *gen)
{
    const enum scalar_type scalar = gen_integer_scalar(gen);
    const uint32_t lanes = gen_has(gen, WITH_VECTORS) && gen_chance(gen, 40) ? gen_lanes(gen) : 1;
    return ast_value_type(gen->program, scalar, lanes);
}

const struct ast_type *gen_value_type(struct generator *gen)
{
    const struct ast_type *type = integer_type(gen);
    if (gen_has(gen, WITH_DOUBLE) && gen_chance(gen, 20))
        return ast_value_type(gen->program, SCALAR_DOUBLE, type->lanes);
    if (gen_has(gen, WITH_FLOAT) && gen_chance(gen, 20))
        return ast_value_type(gen->program, SCALAR_FLOAT, type->lanes);
    return type;
}

static struct ast_type *new_type(struct generator *gen, struct ast_type type)
{
    struct ast_type *copy = arena_alloc(gen->program->arena, 1, sizeof *copy);
    *copy = type;
    return copy;
}

static const struct ast_type *array_of(struct generator *gen, const struct ast_type *element, uint32_t count)
{
    return new_type(
        gen, (struct ast_type){
                 .shape = SHAPE_ARRAY, .element = element, .count = count, .size = count * element->size});
}

static const struct ast_type *union_member(struct generator *gen)
{
    const enum scalar_type scalar = gen_integer_scalar(gen);
    const uint32_t count = UNION_SIZE * 8 / scalar_width(scalar);
    if (gen_has(gen, WITH_VECTORS) && gen_chance(gen, 50))
        return ast_value_type(gen->program, scalar, count);
    return array_of(gen, ast_value_type(gen->program, scalar, 1), count);
}

static const struct ast_type *struct_member(struct generator *gen)
{
    const struct ast_program *program = gen->program;
    if (program->record_count && gen_chance(gen, 20))
        return program->records[gen_below(gen, program->record_count)];
    const struct ast_type *type = integer_type(gen);
    return gen_has(gen, WITH_ARRAYS) && gen_chance(gen, 30) ? array_of(gen, type, 2 + gen_below(gen, 3))
                                                            : type;
}

static void add_record(struct generator *gen, enum ast_shape shape)
{
    struct ast_type *record =
        new_type(gen, (struct ast_type){.shape = shape, .number = gen->program->record_count});
    const uint32_t count = 2 + gen_below(gen, shape == SHAPE_UNION ? 2 : AST_MOST_MEMBERS - 1);
    while (record->count < count) {
        const struct ast_type *member = shape == SHAPE_UNION ? union_member(gen) : struct_member(gen);
        if (record->size + member->size > AST_LARGEST_RECORD)
            member = gen_uint_type(gen);
        if (record->size + member->size > AST_LARGEST_RECORD)
            break;
        record->members[record->count++] = member;
        record->size = shape == SHAPE_UNION ? UNION_SIZE : record->size + member->size;
    }
    gen->program->records[gen->program->record_count++] = record;
}

void gen_records(struct generator *gen)
{
    if (gen_has(gen, WITH_UNIONS))
        add_record(gen, SHAPE_UNION);
    for (uint32_t count = gen_has(gen, WITH_STRUCTS) ? 1 + gen_below(gen, 2) : 0; count > 0; count--)
        add_record(gen, SHAPE_STRUCT);
    if (gen_chance(gen, 50))
        gen->program->global_arrays[GLOBAL_TILE].element = integer_type(gen);
}

const struct ast_type *gen_object_type(struct generator *gen)
{
    static const uint8_t counts[] = {2, 3, 4, 4, 4, 8};
    const struct ast_program *program = gen->program;
    if (program->record_count && gen_chance(gen, 30)) {
        const struct ast_type *record = program->records[gen_below(gen, program->record_count)];
        return gen_has(gen, WITH_ARRAYS) && gen_chance(gen, 15) ? array_of(gen, record, 2) : record;
    }
    if (!gen_has(gen, WITH_ARRAYS) || gen_chance(gen, 70))
        return gen_value_type(gen);
    const struct ast_type *element = integer_type(gen);
    return array_of(gen, element, counts[gen_below(gen, COUNT_OF(counts))]);
}

struct ast_variable *gen_variable(struct generator *gen, bool uniform, bool to_write)
{
    const struct scope *scope = &gen->scope;
    const uint32_t first = gen_below(gen, scope->visible_count);
    for (uint32_t i = 0; i < scope->visible_count; i++) {
        struct ast_variable *variable = scope->visible[(first + i) % scope->visible_count];
        const bool writable = !variable->read_only && (scope->convergent || !variable->uniform);
        if ((variable->uniform || !uniform) && (writable || !to_write))
            return variable;
    }
    return NULL;
}

static struct ast *whole_object(struct generator *gen, struct ast_variable *variable)
{
    struct ast *place = ast_reference(gen->program, variable);
    if (place->type->shape != SHAPE_POINTER)
        return place;
    return ast_unary(gen->program, AST_DEREFERENCE, place->type->element, place);
}

/* An element of an array, or a member of a record. */
static struct ast *step_into(struct generator *gen, struct ast *place, uint32_t depth, bool uniform)
{
    const struct ast_type *type = place->type;
    if (type->shape == SHAPE_ARRAY) {
        struct ast *element = ast_unary(gen->program, AST_INDEX, type->element, place);
        element->kids[1] = gen_index(gen, type->count, depth, uniform);
        return element;
    }
    const uint32_t index = gen_below(gen, type->count);
    struct ast *member = ast_unary(gen->program, AST_MEMBER, type->members[index], place);
    member->op = index;
    return member;
}

struct ast *gen_part_of(struct generator *gen, struct ast *object, uint32_t depth, bool uniform)
{
    if (object->type->shape == SHAPE_POINTER)
        object = ast_unary(gen->program, AST_DEREFERENCE, object->type->element, object);
    while (object->type->shape != SHAPE_VALUE)
        object = step_into(gen, object, depth, uniform);
    return object;
}

struct ast *gen_part(struct generator *gen, struct ast_variable *variable, uint32_t depth, bool uniform)
{
    return gen_part_of(gen, ast_reference(gen->program, variable), depth, uniform);
}

/* Never within a union: reading another member is defined only through the union itself. */
static struct ast *pointer_target(struct generator *gen, const struct ast_type *target,
                                  struct ast_variable *variable)
{
    if (variable->uniform || variable->read_only || variable->is_volatile)
        return NULL;
    struct ast *place = whole_object(gen, variable);
    while (place->type->shape == SHAPE_ARRAY ||
           (place->type->shape == SHAPE_STRUCT && (target ? place->type != target : gen_chance(gen, 50))))
        place = step_into(gen, place, 1, false);
    const bool is_real = place->type->shape == SHAPE_VALUE && scalar_is_float(place->type->scalar);
    return is_real || (target && place->type != target) ? NULL : place;
}

static struct ast *address(struct generator *gen, const struct ast_type *target, uint32_t visible)
{
    const uint32_t first = gen_below(gen, visible);
    for (uint32_t i = 0; i < visible; i++) {
        struct ast *place = pointer_target(gen, target, gen->scope.visible[(first + i) % visible]);
        if (place && place->kind == AST_DEREFERENCE)
            return place->kids[0];
        if (place) {
            const struct ast_type type = {.shape = SHAPE_POINTER, .element = place->type, .size = 4};
            return ast_unary(gen->program, AST_ADDRESS, new_type(gen, type), place);
        }
    }
    return NULL;
}

struct ast *gen_pointer(struct generator *gen, const struct ast_type *target, uint32_t visible)
{
    struct ast *first = address(gen, target, visible);
    struct ast *second = first && gen_chance(gen, 60) ? address(gen, first->type->element, visible) : NULL;
    if (!second)
        return first;
    struct ast *choice = ast_unary(gen->program, AST_CONDITIONAL, first->type, gen_index(gen, 2, 1, false));
    choice->kids[1] = first;
    choice->kids[2] = second;
    return choice;
}

static struct ast *initialiser_list(struct generator *gen, const struct ast_type *type, bool uniform)
{
    if (type->shape == SHAPE_VALUE)
        return gen_chance(gen, 60) ? gen_constant(gen, type) : gen_value(gen, type, 0, uniform);
    struct ast *list = ast_new(gen->program, AST_LIST, type);
    struct ast **tail = &list->kids[0];
    for (uint32_t i = 0; i < (type->shape == SHAPE_UNION ? 1 : type->count); i++, tail = &(*tail)->next)
        *tail = initialiser_list(gen, type->element ? type->element : type->members[i], uniform);
    return list;
}

struct ast *gen_initialiser(struct generator *gen, const struct ast_type *type, bool uniform)
{
    if (type->shape == SHAPE_POINTER)
        return gen_pointer(gen, type->element, gen->scope.visible_count);
    if (type->shape == SHAPE_VALUE)
        return gen_value(gen, type, gen_below(gen, 3), uniform);
    for (uint32_t i = 0; i < TRIES && type->shape != SHAPE_ARRAY; i++) {
        struct ast_variable *variable = gen_variable(gen, uniform, false);
        if (variable && whole_object(gen, variable)->type == type)
            return whole_object(gen, variable);
    }
    return initialiser_list(gen, type, uniform);
}

struct ast *gen_scalar_array(struct generator *gen, bool uniform, bool to_write)
{
    for (uint32_t i = 0; i < TRIES; i++) {
        struct ast_variable *variable = gen_variable(gen, uniform, to_write);
        if (variable && variable->type->shape == SHAPE_ARRAY && variable->type->element->lanes == 1 &&
            !variable->is_volatile)
            return ast_reference(gen->program, variable);
    }
    return NULL;
}
