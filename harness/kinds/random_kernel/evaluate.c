/* The interpreter's memory and expressions, for one work-item at a time. */
#include "kinds/random_kernel/machine.h"

#include <assert.h>
#include <math.h>
#include <string.h>

void machine_reject(struct machine *machine, const char *why)
{
    if (!machine->rejection)
        machine->rejection = why;
}

/* Returns whether the uses conflict. Only reads, or only atomics of one sort, may come in any order. */
static bool add_user(struct users *users, uint32_t user, enum use use)
{
    users->first = users->uses ? users->first : user;
    users->several |= users->first != user;
    users->uses |= 1U << use;
    return users->several && (users->uses != 1U << use || use == USE_WRITE);
}

static uint8_t *touch(struct machine *machine, struct place place, enum use use)
{
    if (place.array == GLOBAL_NONE)
        return machine->private_memory + (size_t)machine->item * machine->program->private_size +
               place.offset;
    const struct shared_array *array = &machine->arrays[place.array];
    struct element_state *state =
        &array->states[place.offset / machine->program->global_arrays[place.array].element->size];
    const bool is_local = place.array >= GLOBAL_TILE;
    if (state->interval != array->interval)
        state->items = (struct users){0};
    state->interval = array->interval;
    if (add_user(&state->items, machine->item, use) ||
        (!is_local && add_user(&state->groups, machine->group, use)))
        machine_reject(machine, "a data race");
    if (is_local && !state->written && use != USE_WRITE)
        machine_reject(machine, "a read of local memory that was never written");
    state->written = true;
    return array->bytes + place.offset;
}

static uint32_t lane_count(const struct ast_type *type)
{
    return type->shape == SHAPE_VALUE ? type->lanes : 1;
}

static bool is_record(const struct ast_type *type)
{
    return type->shape == SHAPE_STRUCT || type->shape == SHAPE_UNION;
}

/* Memory is little-endian, whatever the host is. */
void machine_load(struct machine *machine, struct place place, const struct ast_type *type, enum use use,
                  union contents *result)
{
    const uint8_t *bytes = touch(machine, place, use);
    if (is_record(type)) {
        memcpy(result->bytes, bytes, type->size);
        return;
    }
    const uint32_t size = type->size / lane_count(type);
    for (uint32_t lane = 0; lane < lane_count(type); lane++, bytes += size) {
        uint64_t bits = 0;
        for (uint32_t i = 0; i < size; i++)
            bits |= (uint64_t)bytes[i] << 8 * i;
        result->lanes[lane] = bits;
    }
}

void machine_store(struct machine *machine, struct place place, const struct ast_type *type, enum use use,
                   const union contents *contents)
{
    uint8_t *bytes = touch(machine, place, use);
    if (is_record(type)) {
        memcpy(bytes, contents->bytes, type->size);
        return;
    }
    const uint32_t size = type->size / lane_count(type);
    for (uint32_t lane = 0; lane < lane_count(type); lane++)
        for (uint32_t i = 0; i < size; i++)
            *bytes++ = (uint8_t)(contents->lanes[lane] >> 8 * i);
}

uint64_t machine_scalar(struct machine *machine, struct ast *expression)
{
    union contents result;
    machine_evaluate(machine, expression, &result);
    return result.lanes[0];
}

struct place machine_locate_vector(struct machine *machine, struct ast *access, uint32_t lanes)
{
    const struct ast_type *array = access->kids[0]->type;
    struct place place = machine_locate(machine, access->kids[0]);
    const uint64_t index = machine_scalar(machine, access->kids[1]);
    if (index < array->count / lanes)
        place.offset += (uint32_t)index * lanes * array->element->size;
    else
        machine_reject(machine, "an index out of bounds");
    return place;
}

struct place machine_locate(struct machine *machine, struct ast *object)
{
    if (object->kind == AST_VARIABLE)
        return (struct place){object->variable->global, object->variable->offset};
    if (object->kind == AST_DEREFERENCE)
        return (struct place){GLOBAL_NONE, (uint32_t)machine_scalar(machine, object->kids[0])};
    if (object->kind == AST_INDEX)
        return machine_locate_vector(machine, object, 1);
    const struct ast_type *record = object->kids[0]->type;
    struct place place = machine_locate(machine, object->kids[0]);
    for (uint32_t i = 0; record->shape == SHAPE_STRUCT && i < object->op; i++)
        place.offset += record->members[i]->size;
    return place;
}

static uint64_t exact(struct machine *machine, struct outcome outcome)
{
    if (outcome.certainty != RESULT_EXACT)
        machine_reject(machine, outcome.certainty == RESULT_UNDEFINED
                                    ? "an undefined operation"
                                    : "a result that devices may differ on");
    return outcome.bits;
}

uint64_t machine_apply(struct machine *machine, enum operation_id id, const struct ast_type *type,
                       const uint64_t *operands)
{
    const struct outcome outcome = operation_apply(id, type->scalar, type->lanes > 1, operands);
    /* A product that cancels a term this large leaves a true zero, and no denormal that was rounded away. */
    if (id == OP_FMA && outcome.certainty == RESULT_IF_DENORMAL && outcome.bits == 0 &&
        fabs(scalar_real(type->scalar, operands[2])) > 0x1p-40 &&
        !scalar_is_denormal(type->scalar, operands[0]) && !scalar_is_denormal(type->scalar, operands[1]))
        return 0;
    return exact(machine, outcome);
}

/* Both operands of && and || are evaluated, which can only reject more. */
static void operate(struct machine *machine, struct ast *node, union contents *result)
{
    union contents kids[AST_KIDS];
    uint32_t count = 0;
    assert(node->kids[0]);
    for (; count < AST_KIDS && node->kids[count]; count++)
        machine_evaluate(machine, node->kids[count], &kids[count]);
    for (uint32_t lane = 0; lane < node->type->lanes; lane++) {
        uint64_t operands[OPERATION_MOST_OPERANDS] = {0};
        for (uint32_t k = 0; k < count; k++)
            operands[k] = kids[k].lanes[node->kids[k]->type->lanes > 1 ? lane : 0];
        result->lanes[lane] = machine_apply(machine, node->op, node->kids[0]->type, operands);
    }
}

static uint32_t coordinate(uint32_t linear, const uint32_t sizes[3], uint32_t dimension)
{
    for (uint32_t d = 0; d < dimension; d++)
        linear /= sizes[d];
    return linear % sizes[dimension];
}

static uint32_t query(const struct machine *machine, enum ast_query which, uint64_t dimension)
{
    const struct ast_range *range = &machine->program->range;
    if (dimension >= range->dimensions)
        return which <= QUERY_GLOBAL_SIZE;
    const uint32_t d = (uint32_t)dimension;
    const uint32_t group = coordinate(machine->group, range->groups, d);
    const uint32_t local = coordinate(machine->item, range->local, d);
    const uint32_t answers[QUERY_COUNT] = {range->local[d],
                                           range->groups[d],
                                           range->local[d] * range->groups[d],
                                           range->offset[d],
                                           group,
                                           local,
                                           range->offset[d] + group * range->local[d] + local};
    return answers[which];
}

static void vector_literal(struct machine *machine, struct ast *node, union contents *result)
{
    uint32_t lane = 0;
    for (struct ast *part = node->kids[0]; part; part = part->next) {
        union contents contents;
        machine_evaluate(machine, part, &contents);
        for (uint32_t i = 0; i < part->type->lanes; i++)
            result->lanes[lane++] = contents.lanes[i];
    }
    for (; lane < node->type->lanes; lane++)
        result->lanes[lane] = result->lanes[0];
}

static void transform(struct machine *machine, struct ast *node, union contents *result)
{
    union contents from;
    machine_evaluate(machine, node->kids[0], &from);
    const struct conversion conversion = {node->kids[0]->type->scalar, node->type->scalar, node->value != 0,
                                          node->op};
    for (uint32_t lane = 0; lane < node->type->lanes; lane++) {
        if (node->kind == AST_SWIZZLE)
            result->lanes[lane] = from.lanes[ast_swizzle_lane(node, lane)];
        else if (node->kind == AST_REINTERPRET)
            result->lanes[lane] = from.lanes[lane];
        else
            result->lanes[lane] = exact(machine, conversion_apply(&conversion, from.lanes[lane]));
    }
}

void machine_evaluate(struct machine *machine, struct ast *node, union contents *result)
{
    result->lanes[0] = 0;
    switch (node->kind) {
    case AST_CONSTANT:
        for (uint32_t lane = 0; lane < node->type->lanes; lane++)
            result->lanes[lane] = node->value;
        break;
    case AST_ADDRESS:
        result->lanes[0] = machine_locate(machine, node->kids[0]).offset;
        break;
    case AST_LIST:
        vector_literal(machine, node, result);
        break;
    case AST_OPERATION:
        operate(machine, node, result);
        break;
    case AST_SWIZZLE:
    case AST_CAST:
    case AST_CONVERT:
    case AST_REINTERPRET:
        transform(machine, node, result);
        break;
    case AST_CONDITIONAL:
        machine_evaluate(machine, node->kids[machine_scalar(machine, node->kids[0]) ? 1 : 2], result);
        break;
    case AST_QUERY:
        result->lanes[0] = query(machine, node->op, machine_scalar(machine, node->kids[0]));
        break;
    case AST_VLOAD:
        machine_load(machine, machine_locate_vector(machine, node, node->type->lanes), node->type, USE_READ,
                     result);
        break;
    default:
        if (node->kind == AST_VARIABLE && node->variable->global != GLOBAL_NONE)
            result->lanes[0] = machine->arguments[node->variable->global];
        else
            machine_load(machine, machine_locate(machine, node), node->type, USE_READ, result);
    }
    if (!node->reached)
        node->first_value = result->lanes[0];
    node->reached = true;
}
