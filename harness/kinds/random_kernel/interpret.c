/* The interpreter's statements. Each is run for a set of work-items: a mask with a bit for each. */
#include "kinds/random_kernel/machine.h"

#include <assert.h>

enum {
    MOST_TURNS = 16 /* of one loop; the generator's make at most 4 */
};

/* The work-items that have jumped, and wait at the target. */
struct flow {
    uint128_t broken;
    uint128_t continued;
    struct ast_variable *result; /* of the running function, or NULL */
    bool in_divergent_switch;
};

static uint128_t whole_group(const struct machine *machine)
{
    assert(machine->items > 0);
    return ~(uint128_t)0 >> (AST_MOST_ITEMS - machine->items);
}

/* Takes the lowest work-item out of the set, and makes it the current one. */
static bool next_item(struct machine *machine, uint128_t *items)
{
    if (!*items || machine->rejection)
        return false;
    const uint64_t low = (uint64_t)*items;
    machine->item = low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(*items >> 64));
    *items &= *items - 1;
    return true;
}

static uint128_t current_item(const struct machine *machine)
{
    return (uint128_t)1 << machine->item;
}

static struct place place_of(const struct ast_variable *variable)
{
    return (struct place){GLOBAL_NONE, variable->offset};
}

static void set_scalar(struct machine *machine, const struct ast_variable *variable, uint64_t bits)
{
    union contents contents;
    contents.lanes[0] = bits;
    if (variable)
        machine_store(machine, place_of(variable), variable->type, USE_WRITE, &contents);
}

static void initialise(struct machine *machine, struct place place, struct ast *value)
{
    if (value->kind != AST_LIST || value->type->shape == SHAPE_VALUE) {
        union contents contents;
        machine_evaluate(machine, value, &contents);
        machine_store(machine, place, value->type, USE_WRITE, &contents);
        return;
    }
    for (struct ast *part = value->kids[0]; part; part = part->next) {
        initialise(machine, place, part);
        place.offset += part->type->size;
    }
}

static void assign(struct machine *machine, struct ast *node)
{
    struct ast *swizzle = node->kids[0]->kind == AST_SWIZZLE ? node->kids[0] : NULL;
    struct ast *object = swizzle ? swizzle->kids[0] : node->kids[0];
    const struct ast_type *type = node->kids[0]->type;
    const struct place place = machine_locate(machine, object);
    union contents value;
    machine_evaluate(machine, node->kids[1], &value);
    if (node->kind == AST_ASSIGN && !swizzle) {
        machine_store(machine, place, type, USE_WRITE, &value);
        return;
    }
    union contents contents;
    machine_load(machine, place, object->type, USE_READ, &contents);
    for (uint32_t lane = 0; lane < type->lanes; lane++) {
        uint64_t *target = &contents.lanes[swizzle ? ast_swizzle_lane(swizzle, lane) : lane];
        const uint64_t operands[] = {*target, value.lanes[lane]};
        *target = node->kind == AST_ASSIGN    ? operands[1]
                  : node->kind == AST_OBSERVE ? operands[0] * 31 + operands[1]
                                              : machine_apply(machine, node->op, type, operands);
    }
    machine_store(machine, place, object->type, USE_WRITE, &contents);
}

static void vector_store(struct machine *machine, struct ast *node)
{
    union contents value;
    const struct ast_type *type = node->kids[2]->type;
    machine_evaluate(machine, node->kids[2], &value);
    machine_store(machine, machine_locate_vector(machine, node, type->lanes), type, USE_WRITE, &value);
}

static void require_whole_group(struct machine *machine, uint128_t active, const struct flow *flow)
{
    if (active != whole_group(machine) || flow->in_divergent_switch)
        machine_reject(machine, "a barrier or collective function that only part of the group reaches");
}

/* Where the old value is used, the order matters as it does for a plain write. */
static void atomic(struct machine *machine, struct ast *node, uint128_t active)
{
    const struct ast_type *type = node->kids[0]->type;
    const enum use use = USE_ATOMIC + node->op;
    uint32_t first_offset = 0;
    while (next_item(machine, &active)) {
        const struct place place = machine_locate(machine, node->kids[0]);
        first_offset = machine->item == 0 ? place.offset : first_offset;
        if (node->value && place.offset != first_offset)
            machine_reject(machine, "a result that depends on the sub-groups");
        const uint64_t operand = machine_scalar(machine, node->kids[1]);
        union contents contents;
        machine_load(machine, place, type, use, &contents);
        set_scalar(machine, node->variable, contents.lanes[0]);
        contents.lanes[0] = machine_apply(machine, ast_atomics[node->op].operation, type,
                                          (const uint64_t[]){contents.lanes[0], operand});
        machine_store(machine, place, type, node->variable ? USE_WRITE : use, &contents);
    }
}

static void end_interval(struct machine *machine, enum ast_fence fence)
{
    for (enum ast_global array = 0; array < GLOBAL_A; array++)
        if (fence & (array >= GLOBAL_TILE ? FENCE_LOCAL : FENCE_GLOBAL))
            machine->arrays[array].interval++;
}

static uint64_t identity(enum operation_id operation, enum scalar_type scalar)
{
    return operation == OP_MIN   ? scalar_wrap(scalar, scalar_max(scalar))
           : operation == OP_MAX ? scalar_wrap(scalar, scalar_min(scalar))
                                 : operation == OP_LOGICAL_AND;
}

static void work_group_function(struct machine *machine, struct ast *node, uint128_t active)
{
    const struct ast_collective *collective = &ast_collectives[node->op];
    const struct ast_type *type = node->kids[0]->type;
    uint64_t totals[AST_MOST_ITEMS + 1] = {identity(collective->operation, type->scalar)};
    for (uint128_t rest = active; next_item(machine, &rest);) {
        const uint64_t operands[] = {totals[machine->item], machine_scalar(machine, node->kids[0])};
        totals[machine->item + 1] = collective->form >= COLLECTIVE_FIRST
                                        ? operands[1]
                                        : machine_apply(machine, collective->operation, type, operands);
    }
    while (next_item(machine, &active))
        set_scalar(machine, node->variable,
                   totals[collective->form == COLLECTIVE_INCLUSIVE   ? machine->item + 1
                          : collective->form == COLLECTIVE_EXCLUSIVE ? machine->item
                          : collective->form == COLLECTIVE_FIRST     ? 1
                                                                     : machine->items]);
}

/* These return the work-items that go on to the next statement. */
static uint128_t run_chain(struct machine *machine, struct ast *first, uint128_t active, struct flow *flow);

static uint128_t run_if(struct machine *machine, struct ast *node, uint128_t active, struct flow *flow)
{
    uint128_t taken = 0;
    for (uint128_t rest = active; next_item(machine, &rest);)
        taken |= machine_scalar(machine, node->kids[0]) ? current_item(machine) : 0;
    const uint128_t after_first = run_chain(machine, node->kids[1], taken, flow);
    return after_first | run_chain(machine, node->kids[2], active & ~taken, flow);
}

/* Sets the current work-item's counter for a turn, and returns whether it makes that turn. */
static bool begins_turn(struct machine *machine, struct ast *loop, uint32_t turn)
{
    const struct ast_type *type = loop->variable->type;
    if (loop->op != LOOP_DOWN && loop->op != LOOP_HALVE) {
        set_scalar(machine, loop->variable, turn + (loop->op == LOOP_WHILE));
        return (loop->op == LOOP_DO && turn == 0) ||
               turn < scalar_number(type->scalar, machine_scalar(machine, loop->kids[0]));
    }
    union contents counter;
    if (turn == 0) {
        machine_evaluate(machine, loop->kids[0], &counter);
    } else {
        machine_load(machine, place_of(loop->variable), type, USE_READ, &counter);
        counter.lanes[0] = loop->op == LOOP_DOWN ? counter.lanes[0] - 1 : counter.lanes[0] >> 1;
    }
    set_scalar(machine, loop->variable, counter.lanes[0]);
    return scalar_number(type->scalar, counter.lanes[0]) > 0;
}

static uint128_t run_loop(struct machine *machine, struct ast *node, uint128_t active,
                          const struct flow *outer)
{
    struct flow flow = {.result = outer->result, .in_divergent_switch = outer->in_divergent_switch};
    for (uint32_t turn = 0; active && !machine->rejection; turn++) {
        for (uint128_t rest = active; next_item(machine, &rest);)
            flow.broken |= begins_turn(machine, node, turn) ? 0 : current_item(machine);
        flow.continued = 0;
        active = run_chain(machine, node->kids[1], active & ~flow.broken, &flow);
        active |= flow.continued;
        if (turn > MOST_TURNS)
            machine_reject(machine, "a loop that runs too long");
    }
    return flow.broken;
}

static struct ast *case_for(struct ast *first, uint64_t selector)
{
    struct ast *fallback = NULL;
    for (struct ast *label = first; label; label = label->next) {
        if (!label->op && label->value == selector)
            return label;
        fallback = label->op ? label : fallback;
    }
    return fallback;
}

static uint128_t run_switch(struct machine *machine, struct ast *node, uint128_t active, struct flow *outer)
{
    struct flow flow = {.result = outer->result, .in_divergent_switch = outer->in_divergent_switch};
    const struct ast *targets[AST_MOST_ITEMS] = {NULL};
    for (uint128_t rest = active; next_item(machine, &rest);) {
        targets[machine->item] = case_for(node->kids[1], machine_scalar(machine, node->kids[0]));
        flow.broken |= targets[machine->item] ? 0 : current_item(machine);
        flow.in_divergent_switch |= targets[machine->item] != targets[0];
    }
    uint128_t running = 0;
    for (struct ast *label = node->kids[1]; label; label = label->next) {
        for (uint128_t rest = active; next_item(machine, &rest);)
            running |= targets[machine->item] == label ? current_item(machine) : 0;
        label->reached |= running != 0;
        running = run_chain(machine, label->kids[1], running, &flow);
    }
    outer->continued |= flow.continued;
    return running | flow.broken;
}

static void give_result(struct machine *machine, struct ast *value, uint128_t active, const struct flow *flow)
{
    union contents contents;
    while (value && next_item(machine, &active)) {
        machine_evaluate(machine, value, &contents);
        if (flow->result)
            machine_store(machine, place_of(flow->result), value->type, USE_WRITE, &contents);
    }
}

static void call(struct machine *machine, struct ast *node, uint128_t active, const struct flow *outer)
{
    struct flow flow = {.result = node->variable, .in_divergent_switch = outer->in_divergent_switch};
    run_chain(machine, node->kids[0], active, &flow);
    give_result(machine, node->callee->result, run_chain(machine, node->callee->body, active, &flow), &flow);
}

static void run_for_item(struct machine *machine, struct ast *node)
{
    if (node->kind == AST_DECLARE)
        initialise(machine, place_of(node->variable), node->kids[0]);
    else if (node->kind == AST_VSTORE)
        vector_store(machine, node);
    else if (node->kind == AST_SUB_GROUP)
        set_scalar(machine, node->variable, machine_scalar(machine, node->kids[0]));
    else
        assign(machine, node);
}

static uint128_t run_statement(struct machine *machine, struct ast *node, uint128_t active, struct flow *flow)
{
    node->reached = true;
    if (ast_needs_whole_group(node))
        require_whole_group(machine, active, flow);
    switch (node->kind) {
    case AST_IF:
        return run_if(machine, node, active, flow);
    case AST_LOOP:
        return run_loop(machine, node, active, flow);
    case AST_SWITCH:
        return run_switch(machine, node, active, flow);
    case AST_BREAK:
        flow->broken |= active;
        return 0;
    case AST_CONTINUE:
        flow->continued |= active;
        return 0;
    case AST_RETURN:
        give_result(machine, node->kids[0], active, flow);
        return 0;
    case AST_CALL:
        call(machine, node, active, flow);
        break;
    case AST_BARRIER:
        end_interval(machine, node->value ? 0 : node->op);
        break;
    case AST_ATOMIC:
        atomic(machine, node, active);
        break;
    case AST_WORK_GROUP:
        work_group_function(machine, node, active);
        break;
    default:
        for (uint128_t rest = active; next_item(machine, &rest);)
            run_for_item(machine, node);
    }
    return active;
}

static uint128_t run_chain(struct machine *machine, struct ast *first, uint128_t active, struct flow *flow)
{
    for (struct ast *node = first; node && active && !machine->rejection; node = node->next)
        active = run_statement(machine, node, active, flow);
    return active;
}

static void create_arrays(struct machine *machine, struct arena *arena)
{
    const struct ast_program *program = machine->program;
    for (enum ast_global global = 0; global < GLOBAL_A; global++) {
        const struct ast_type *type = &program->global_arrays[global];
        struct shared_array *array = &machine->arrays[global];
        array->bytes = arena_alloc(arena, type->count, type->element->size);
        array->states = arena_alloc(arena, type->count, sizeof *array->states);
        for (uint32_t i = 0; global <= GLOBAL_IN && i < type->count * 4; i++)
            array->bytes[i] =
                (uint8_t)((global == GLOBAL_IN ? program->inputs[i / 4] : i / 4 + 1) >> i % 4 * 8);
    }
}

static uint32_t *final_contents(const struct machine *machine, enum ast_global global)
{
    const uint32_t count = machine->program->global_arrays[global].count;
    uint32_t *numbers = arena_alloc(machine->program->arena, count, sizeof *numbers);
    for (uint32_t i = 0; i < count * 4; i++)
        numbers[i / 4] |= (uint32_t)machine->arrays[global].bytes[i] << i % 4 * 8;
    return numbers;
}

static void run_group(struct machine *machine)
{
    end_interval(machine, FENCE_BOTH);
    for (uint32_t i = 0; i < machine->items; i++)
        machine->arrays[GLOBAL_TILE].states[i].written = machine->arrays[GLOBAL_SCRATCH].states[i].written =
            false;
    run_chain(machine, machine->program->kernel.body, whole_group(machine), &(struct flow){0});
}

const char *interpret_program(struct ast_program *program, struct ast_results *results)
{
    struct arena scratch = {0};
    struct machine machine = {.program = program, .items = ast_volume(program->range.local)};
    machine.private_memory = arena_alloc(&scratch, machine.items, program->private_size + 1);
    for (uint32_t launch = 0; launch < program->launches; launch++) {
        machine.arguments = program->arguments[launch];
        create_arrays(&machine, &scratch);
        for (machine.group = 0; machine.group < ast_volume(program->range.groups); machine.group++)
            run_group(&machine);
        for (enum ast_global global = 0; global < AST_OUTPUTS; global++)
            results->buffers[launch][global] = final_contents(&machine, global);
    }
    arena_release(&scratch);
    return machine.rejection;
}
