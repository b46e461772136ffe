/* What work-items do together: barriers, shared arrays, atomics and collective functions. */
#include "kinds/random_kernel/generator.h"

static const enum ast_global shared_arrays[SHARED_ARRAYS] = {GLOBAL_TILE, GLOBAL_SCRATCH, GLOBAL_EXCHANGE};

static uint64_t access_bit(uint32_t array, uint32_t pattern)
{
    return UINT64_C(1) << (array * ACCESS_PATTERNS + pattern);
}

static uint64_t access_bits(uint32_t array)
{
    return access_bit(array + 1, 0) - access_bit(array, 0);
}

static enum ast_fence fence_of(uint32_t array)
{
    return shared_arrays[array] == GLOBAL_EXCHANGE ? FENCE_GLOBAL : FENCE_LOCAL;
}

/* SHARED_ARRAYS where the program has none. */
static uint32_t choose_array(struct generator *gen)
{
    const uint32_t local = gen_has(gen, WITH_LOCAL_MEMORY);
    const uint32_t weights[SHARED_ARRAYS + 1] = {3 * local, local, 2 * gen_has(gen, WITH_GLOBAL_MEMORY), 0};
    return gen_weighted(gen, weights, COUNT_OF(weights));
}

void gen_barrier(struct generator *gen, enum ast_fence fence)
{
    gen_emit(gen, ast_new(gen->program, AST_BARRIER, NULL))->op = fence;
    for (uint32_t array = 0; array < SHARED_ARRAYS; array++)
        if (fence & fence_of(array))
            gen->accesses &= ~access_bits(array);
}

void gen_limit_accesses(struct generator *gen, uint64_t allowed)
{
    uint32_t fence = 0;
    for (uint32_t array = 0; array < SHARED_ARRAYS; array++)
        if (gen->accesses & ~allowed & access_bits(array))
            fence |= fence_of(array);
    if (fence)
        gen_barrier(gen, fence);
}

uint64_t gen_widen_accesses(struct generator *gen)
{
    for (uint32_t array = 0; array < SHARED_ARRAYS; array++)
        if (!(gen->accesses & access_bits(array)) && gen_chance(gen, 60))
            gen->accesses |= access_bit(array, gen_chance(gen, 50) ? ACCESS_OWN : ACCESS_READ);
    return gen->accesses;
}

static bool is_allowed(const struct generator *gen, uint32_t array, uint32_t pattern)
{
    return !(gen->accesses & access_bits(array) & ~access_bit(array, pattern));
}

/* Whether the pattern can be used next, if need be after a barrier, which this adds. */
static bool make_allowed(struct generator *gen, uint32_t array, uint32_t pattern)
{
    if (array == SHARED_ARRAYS)
        return false;
    if (!is_allowed(gen, array, pattern) && gen->scope.convergent && gen_has(gen, WITH_BARRIERS))
        gen_barrier(gen, gen_chance(gen, 20) ? FENCE_BOTH : fence_of(array));
    return is_allowed(gen, array, pattern);
}

static struct ast *element(struct generator *gen, uint32_t array, uint32_t pattern, uint32_t depth,
                           bool uniform)
{
    struct ast_program *program = gen->program;
    gen->accesses |= access_bit(array, pattern);
    struct ast *index = ast_reference(program, gen->scope.id);
    struct ast *items = ast_reference(program, gen->scope.items);
    if (pattern == ACCESS_MIRRORED) {
        index = gen_binary(gen, OP_SUBTRACT, gen_binary(gen, OP_SUBTRACT, items, gen_uint(gen, 1)), index);
    } else if (pattern != ACCESS_OWN) {
        struct ast *offset = pattern == ACCESS_ROTATED ? gen_uint(gen, 1) : gen_index(gen, 8, depth, uniform);
        index =
            gen_binary(gen, OP_REMAINDER, uniform ? offset : gen_binary(gen, OP_ADD, index, offset), items);
    }
    if (shared_arrays[array] == GLOBAL_EXCHANGE)
        index = gen_binary(gen, OP_ADD, ast_reference(program, gen->scope.base), index);
    struct ast *whole = gen_global(gen, shared_arrays[array]);
    struct ast *place = ast_unary(program, AST_INDEX, whole->type->element, whole);
    place->kids[1] = index;
    return place;
}

static void store(struct generator *gen, uint32_t array, uint32_t pattern)
{
    struct ast *node = ast_unary(gen->program, AST_ASSIGN, NULL, element(gen, array, pattern, 0, false));
    node->kids[1] = gen_value(gen, node->kids[0]->type, 1, false);
    gen_emit(gen, node);
}

void gen_fill_local_memory(struct generator *gen)
{
    /* No array may be read until both are filled. */
    for (uint32_t array = 0; array < 2 && gen_has(gen, WITH_LOCAL_MEMORY); array++) {
        gen->accesses = UINT64_MAX;
        store(gen, array, ACCESS_OWN);
        gen->accesses = access_bit(0, ACCESS_OWN) | access_bit(1, ACCESS_OWN);
    }
    /* Without barriers, an array keeps one pattern throughout. */
    if (!gen_has(gen, WITH_BARRIERS))
        gen->accesses |= access_bit(2, ACCESS_OWN);
}

struct ast *gen_shared_value(struct generator *gen, uint32_t depth, bool uniform)
{
    const uint32_t array = choose_array(gen);
    if (array == SHARED_ARRAYS)
        return NULL;
    if (is_allowed(gen, array, ACCESS_READ))
        return element(gen, array, ACCESS_READ, depth, uniform);
    for (uint32_t pattern = ACCESS_OWN; pattern < ACCESS_READ && !uniform; pattern++)
        if (is_allowed(gen, array, pattern))
            return element(gen, array, pattern, depth, false);
    return NULL;
}

void gen_shared_store(struct generator *gen)
{
    const uint32_t array = choose_array(gen);
    const uint32_t pattern = gen_chance(gen, 70) ? ACCESS_OWN : gen_below(gen, ACCESS_READ);
    if (make_allowed(gen, array, pattern))
        store(gen, array, pattern);
}

void gen_shared_load(struct generator *gen)
{
    const uint32_t array = choose_array(gen);
    if (make_allowed(gen, array, ACCESS_READ))
        gen_observe(gen, element(gen, array, ACCESS_READ, 1, gen_chance(gen, 25)));
}

/* Where the old value is used, the element is the work-item's own, so the order does not matter. */
static void atomic(struct generator *gen, enum ast_atomic which, bool by_sub_group)
{
    struct ast_program *program = gen->program;
    const uint32_t array = choose_array(gen);
    const bool own = !by_sub_group && gen_chance(gen, 25);
    const uint32_t pattern = own ? ACCESS_OWN : ACCESS_ATOMIC + which;
    const bool shared = array < SHARED_ARRAYS && gen_chance(gen, 75) &&
                        program->global_arrays[shared_arrays[array]].element == gen_uint_type(gen) &&
                        make_allowed(gen, array, pattern);
    struct ast *node = ast_new(program, AST_ATOMIC, NULL);
    node->op = which;
    node->value = by_sub_group;
    if (shared) {
        node->kids[0] = element(gen, array, pattern, 1, by_sub_group);
    } else {
        node->kids[0] = ast_unary(program, AST_INDEX, gen_uint_type(gen), gen_global(gen, GLOBAL_TOTALS));
        node->kids[0]->kids[1] = gen_uint(gen, which);
    }
    node->kids[1] = gen_value(gen, gen_uint_type(gen), 1, false);
    if (shared && own)
        node->variable = gen_introduce(gen, "v", gen_uint_type(gen), false);
    gen_emit(gen, node);
}

void gen_atomic(struct generator *gen)
{
    atomic(gen, gen_below(gen, ATOMIC_COUNT), false);
}

static void work_group_function(struct generator *gen, uint32_t width)
{
    struct ast *node = ast_new(gen->program, AST_WORK_GROUP, NULL);
    node->op = gen_below(gen, AST_COLLECTIVES);
    const struct ast_collective *collective = &ast_collectives[node->op];
    const bool is_signed = collective->operation != OP_ADD && gen_chance(gen, 50);
    const struct ast_type *type = ast_value_type(gen->program, scalar_integer(width, is_signed), 1);
    if (collective->form == COLLECTIVE_VOTE) {
        type = ast_value_type(gen->program, SCALAR_INT, 1);
        node->kids[0] = gen_fit(gen, gen_condition(gen, false), type);
    } else {
        node->kids[0] = gen_value(gen, type, 1, false);
    }
    const bool is_scan = collective->form == COLLECTIVE_INCLUSIVE || collective->form == COLLECTIVE_EXCLUSIVE;
    node->variable = gen_introduce(gen, "v", type, !is_scan);
    gen_emit(gen, node);
}

static void sub_group_function(struct generator *gen, uint32_t width)
{
    if (gen_chance(gen, 35)) {
        atomic(gen, gen_below(gen, ATOMIC_SUB), true);
    } else if (gen_chance(gen, 15)) {
        struct ast *barrier = gen_emit(gen, ast_new(gen->program, AST_BARRIER, NULL));
        barrier->op = FENCE_LOCAL;
        barrier->value = true;
    } else {
        const struct ast_type *type = ast_value_type(gen->program, scalar_integer(width, false), 1);
        struct ast *node = ast_unary(gen->program, AST_SUB_GROUP, NULL, gen_value(gen, type, 0, false));
        node->op = gen_below(gen, AST_SUB_GROUP_IDENTITIES);
        node->variable = gen_introduce(gen, "v", type, false);
        gen_emit(gen, node);
    }
}

void gen_collective(struct generator *gen)
{
    const uint32_t width = gen_has(gen, WITH_LONG) && gen_chance(gen, 40) ? 64 : 32;
    if (!gen_has(gen, WITH_SUB_GROUP_FUNCTIONS) ||
        (gen_has(gen, WITH_WORK_GROUP_FUNCTIONS) && gen_chance(gen, 50)))
        work_group_function(gen, width);
    else
        sub_group_function(gen, width);
}
