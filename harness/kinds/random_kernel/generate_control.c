/* Branches, loops, jumps and helper functions. */
#include "kinds/random_kernel/generator.h"

enum {
    MOST_PARAMETERS = 3,
    CASES = 4
};

/* Starts a block at `head`, and returns the scope to go back to. */
static struct scope enter(struct generator *gen, struct ast **head, bool convergent)
{
    const struct scope outer = gen->scope;
    gen->scope.tail = head;
    gen->scope.convergent = convergent;
    gen->scope.depth++;
    return outer;
}

static void contents(struct generator *gen, uint32_t count)
{
    const uint32_t older = gen->scope.visible_count;
    if (count > 0)
        gen_statements(gen, count);
    gen_observe_variables(gen, older, 80);
}

static void block(struct generator *gen, struct ast **head, bool convergent)
{
    const struct scope outer = enter(gen, head, convergent);
    contents(gen, 1 + gen_below(gen, 3));
    gen->scope = outer;
}

/* A condition that is the same for every work-item, though the compiler cannot know it. */
static struct ast *opaque(struct generator *gen, bool holds)
{
    if (gen_chance(gen, 50))
        return gen_binary(gen, holds ? OP_LESS : OP_GREATER_EQUAL, ast_reference(gen->program, gen->scope.id),
                          gen_global(gen, GLOBAL_LIMIT));
    struct ast *zero = gen_global(gen, GLOBAL_ZERO);
    if (gen_chance(gen, 40))
        zero = gen_binary(gen, OP_AND, gen_value(gen, gen_uint_type(gen), 0, false), zero);
    return holds ? ast_operation(gen->program, OP_NOT, zero, NULL, NULL) : zero;
}

static struct ast *emit_if(struct generator *gen, struct ast *condition)
{
    return gen_emit(gen, ast_unary(gen->program, AST_IF, NULL, condition));
}

void gen_if(struct generator *gen)
{
    const bool uniform = gen->scope.convergent && gen_chance(gen, 60);
    const bool always = uniform && gen_has(gen, WITH_DEAD_CODE) && gen_chance(gen, 20);
    struct ast *node = emit_if(gen, always ? opaque(gen, true) : gen_condition(gen, uniform));
    const uint64_t before = gen->accesses;
    block(gen, &node->kids[1], uniform);
    const uint64_t after_first = gen->accesses;
    /* Otherwise some work-items are in one branch while some are in the other. */
    if (uniform)
        gen->accesses = before;
    if (gen_chance(gen, 40))
        block(gen, &node->kids[2], uniform);
    gen->accesses |= after_first;
}

/* Code that nobody runs may have barriers anywhere. */
void gen_dead_code(struct generator *gen)
{
    struct ast *node = emit_if(gen, gen_chance(gen, 90) ? opaque(gen, false) : gen_uint(gen, 0));
    const uint64_t before = gen->accesses;
    const bool was_dead = gen->scope.dead;
    gen->scope.dead = true;
    block(gen, &node->kids[1], true);
    gen->scope.dead = was_dead;
    gen->accesses = before;
}

static void jump(struct generator *gen, enum ast_kind kind, struct jump_target *target)
{
    struct ast *node = ast_new(gen->program, kind, NULL);
    if (kind == AST_RETURN && gen->scope.result)
        node->kids[0] = gen_value(gen, gen->scope.result, 1, false);
    if (kind == AST_CONTINUE && target->convergent && gen->scope.convergent)
        gen_limit_accesses(gen, target->entry);
    if (!gen->scope.dead)
        target->exits |= gen->accesses;
    gen_emit(gen, node);
}

/* A jump under a condition. Where some work-items would miss a barrier by it, nobody takes it. */
void gen_jump(struct generator *gen)
{
    const struct scope *scope = &gen->scope;
    const uint32_t jumps = gen_has(gen, WITH_JUMPS);
    const uint32_t weights[] = {scope->breakable ? 3 * jumps : 0, scope->loop ? 2 * jumps : 0,
                                2 * gen_has(gen, WITH_RETURNS)};
    struct jump_target *const targets[] = {scope->breakable, scope->loop, scope->function};
    const uint32_t choice = gen_weighted(gen, weights, COUNT_OF(weights));
    struct jump_target *target = targets[choice];
    /* The kernel reports its variables at its end, so most of its returns are not taken. */
    const bool untaken = (target->convergent && !scope->convergent) || gen_chance(gen, choice == 2 ? 55 : 15);
    const bool uniform = target->convergent;
    struct ast *node = emit_if(gen, untaken ? opaque(gen, false) : gen_condition(gen, uniform));
    const uint64_t before = gen->accesses;
    const struct scope outer = enter(gen, &node->kids[1], scope->convergent && (uniform || untaken));
    gen->scope.dead |= untaken;
    contents(gen, gen_below(gen, 2));
    jump(gen, AST_BREAK + choice, target);
    if (gen_has(gen, WITH_DEAD_CODE) && gen_chance(gen, 20)) {
        gen->scope.dead = true;
        gen->accesses |= before;
        gen_statements(gen, 1);
    }
    gen->scope = outer;
    gen->accesses = uniform || untaken ? before : before | gen->accesses;
}

void gen_loop(struct generator *gen)
{
    static const uint32_t forms[LOOP_COUNT] = {8, 2, 2, 2, 2};
    struct jump_target target = {.convergent = gen->scope.convergent && gen_chance(gen, 70)};
    struct ast *node = ast_new(gen->program, AST_LOOP, NULL);
    node->op = gen_weighted(gen, forms, COUNT_OF(forms));
    const struct ast_type *type = ast_value_type(gen->program, gen_integer_scalar(gen), 1);
    struct ast *bound = NULL;
    if (gen_chance(gen, target.convergent ? 40 : 15))
        bound = gen_global(gen, GLOBAL_A + gen_below(gen, 2));
    else
        bound = gen_index(gen, node->op == LOOP_HALVE ? 8 : 4, 2, target.convergent);
    node->kids[0] = gen_fit(gen, bound, type);
    gen_emit(gen, node);

    target.entry = target.convergent ? gen_widen_accesses(gen) : gen->accesses;
    const struct scope outer = enter(gen, &node->kids[1], target.convergent);
    node->variable = gen->scope.counter = gen_introduce(gen, "i", type, target.convergent);
    node->variable->read_only = true;
    gen->scope.loop = gen->scope.breakable = &target;
    gen->deepest_loops = (uint32_t)max_u64(gen->deepest_loops, ++gen->scope.loops);
    contents(gen, 1 + gen_below(gen, 4));
    if (target.convergent)
        gen_limit_accesses(gen, target.entry);
    gen->scope = outer;
    gen->accesses |= target.entry | target.exits;
}

void gen_switch(struct generator *gen)
{
    struct jump_target target = {.convergent = gen->scope.convergent && gen_chance(gen, 65)};
    const struct ast_type *type = ast_value_type(gen->program, gen_integer_scalar(gen), 1);
    struct ast *selector = gen_fit(gen, gen_index(gen, CASES, 2, target.convergent), type);
    struct ast **tail = &gen_emit(gen, ast_unary(gen->program, AST_SWITCH, NULL, selector))->kids[1];
    target.entry = gen->accesses;
    const uint32_t count = 2 + gen_below(gen, CASES - 1);
    const uint32_t first = gen_below(gen, CASES);
    const uint32_t default_index = gen_below(gen, count + 1);
    for (uint32_t i = 0; i < count; i++, tail = &(*tail)->next) {
        struct ast *label = *tail = ast_new(gen->program, AST_CASE, NULL);
        label->value = (first + i) % CASES;
        label->op = i == default_index;
        const struct scope outer = enter(gen, &label->kids[1], target.convergent);
        gen->scope.breakable = &target;
        gen->accesses |= target.entry;
        contents(gen, 1 + gen_below(gen, 2));
        if (gen_chance(gen, 70)) {
            jump(gen, AST_BREAK, &target);
            gen->accesses = target.convergent ? 0 : gen->accesses;
        }
        gen->scope = outer;
    }
    gen->accesses |= target.entry | target.exits;
}

static void declare_parameters(struct generator *gen, const struct ast_type *pointer)
{
    for (uint32_t count = 1 + gen_below(gen, MOST_PARAMETERS); count > 0; count--) {
        const struct ast_type *type = gen_object_type(gen);
        type = type->shape == SHAPE_ARRAY ? type->element : type;
        const bool uniform = gen->scope.convergent && type->shape == SHAPE_VALUE && gen_chance(gen, 40);
        gen_emit(gen,
                 ast_declaration(gen->program, gen_introduce(gen, uniform ? "u" : "v", type, uniform), NULL));
    }
    if (pointer)
        gen_emit(gen, ast_declaration(gen->program, gen_introduce(gen, "p", pointer, false), NULL));
}

/* A helper that is not convergent can be called from anywhere, so it keeps away from the shared arrays. */
static const struct helper *new_helper(struct generator *gen)
{
    struct ast_function *function = arena_alloc(gen->program->arena, 1, sizeof *function);
    const bool has_pointer = gen_has(gen, WITH_POINTERS) && gen_chance(gen, 60);
    const struct ast *pointer = has_pointer ? gen_pointer(gen, NULL, gen->scope.visible_count) : NULL;
    const struct scope caller = gen->scope;
    const uint32_t deepest_loops = gen->deepest_loops;
    struct jump_target target = {.convergent = caller.convergent && !caller.dead &&
                                               gen_has(gen, WITH_BARRIERS) && gen_chance(gen, 65)};
    const uint64_t before = target.convergent ? gen_widen_accesses(gen) : gen->accesses;
    gen->accesses = target.entry = target.convergent ? before : UINT64_MAX;
    gen->helpers_begun++;
    gen->deepest_loops = caller.loops;
    gen->scope = (struct scope){.tail = &function->parameters,
                                .function = &target,
                                .convergent = target.convergent,
                                .depth = caller.depth + 1,
                                .loops = caller.loops};
    declare_parameters(gen, pointer ? pointer->type : NULL);
    gen->scope.result = gen_value_type(gen);
    gen->scope.tail = &function->body;
    gen_prologue(gen);
    gen_declaration(gen);
    contents(gen, 2 + gen_below(gen, 4));
    function->result = gen_value(gen, gen->scope.result, 1, false);
    target.exits |= gen->accesses;

    struct helper *helper = &gen->helpers[gen->helper_count++];
    *helper = (struct helper){function, target, gen->deepest_loops - caller.loops};
    gen->deepest_loops = deepest_loops;
    gen->scope = caller;
    gen->accesses = before;
    return helper;
}

void gen_call(struct generator *gen)
{
    const bool reuse = gen->helpers_begun == AST_MOST_HELPERS || (gen->helper_count && gen_chance(gen, 55));
    if (reuse && !gen->helper_count)
        return;
    const struct helper *helper = reuse ? &gen->helpers[gen_below(gen, gen->helper_count)] : new_helper(gen);
    const uint32_t loops = gen->scope.loops + helper->loops;
    if ((helper->target.convergent && !gen->scope.convergent) || loops > DEEPEST_LOOPS)
        return;
    gen->deepest_loops = (uint32_t)max_u64(gen->deepest_loops, loops);
    if (helper->target.convergent)
        gen_limit_accesses(gen, helper->target.entry);

    /* The arguments read no shared array, which the helper's start might not allow for. */
    const uint64_t before = gen->accesses;
    gen->accesses = UINT64_MAX;
    struct ast *node = ast_new(gen->program, AST_CALL, NULL);
    struct ast **tail = &node->kids[0];
    const struct ast *parameter = helper->function->parameters;
    for (; parameter; parameter = parameter->next, tail = &(*tail)->next) {
        struct ast *value = gen_initialiser(gen, parameter->variable->type, parameter->variable->uniform);
        if (!value)
            break;
        *tail = ast_declaration(gen->program, parameter->variable, value);
    }
    gen->accesses = before;
    if (parameter)
        return;
    if (helper->target.convergent)
        gen->accesses = helper->target.exits;
    node->callee = helper->function;
    node->variable = gen_introduce(gen, "v", helper->function->result->type, false);
    gen_emit(gen, node);
}
