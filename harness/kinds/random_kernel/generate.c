/* The generator's random numbers, and the outline of a program: its features, range, arguments and kernel. */
#include "base/random.h"
#include "kinds/random_kernel/generator.h"

/* clang-format off */
const char *const kernel_feature_names[] = {
    "barriers", "branches", "loops", "switches", "helpers", "jumps", "returns", "dead-code",
    "arrays", "structs", "unions", "pointers", "volatile", "local-memory", "global-memory", "atomics",
    "narrow", "long", "vectors", "vload", "conversions", "built-ins", "float",
    "dimensions", "thin-groups", "offsets", "any-dimension",
    "double", "work-group-functions", "sub-group-functions", NULL};

/* The share of programs that have each. One defect would hide the others if all programs had everything. */
static const uint8_t feature_percent[KERNEL_FEATURE_COUNT] = {
    85, 90, 85, 35, 45, 50, 30, 45,
    45, 30, 25, 40, 20, 65, 35, 30,
    45, 35, 35, 30, 35, 45, 20,
    35, 8, 25, 3,
    0, 0, 0};
/* clang-format on */

uint32_t gen_below(struct generator *gen, uint32_t bound)
{
    return (uint32_t)((random_at(gen->stream, gen->draws++) >> 32) * bound >> 32);
}

bool gen_chance(struct generator *gen, uint32_t percent)
{
    return gen_below(gen, 100) < percent;
}

uint32_t gen_weighted(struct generator *gen, const uint32_t *weights, size_t count)
{
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    uint32_t index = 0;
    for (uint32_t rest = gen_below(gen, total); index + 1 < count && rest >= weights[index]; index++)
        rest -= weights[index];
    return index;
}

uint64_t gen_bits(struct generator *gen, enum scalar_type scalar)
{
    if (gen_chance(gen, 35))
        return gen_below(gen, 10);
    if (gen_chance(gen, 70))
        return scalar_corner(scalar, gen_below(gen, (uint32_t)scalar_corner_count(scalar)));
    return scalar_wrap(scalar, random_at(gen->stream, gen->draws++));
}

static void choose_range(struct generator *gen)
{
    static const uint8_t widths[] = {1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8, 9, 9, 12, 13, 16, 17, 24, 33};
    static const uint8_t rare_widths[] = {32, 47, 64, 65, 96, AST_MOST_ITEMS};
    struct ast_range *range = &gen->program->range;
    const bool thin = gen_has(gen, WITH_THIN_GROUPS);
    if (thin || gen_has(gen, WITH_DIMENSIONS)) {
        range->dimensions = 2 + gen_below(gen, 2);
        range->local[0] = thin ? 1 : 2 + gen_below(gen, 4);
        for (uint32_t d = 1; d < range->dimensions; d++)
            range->local[d] = 1 + gen_below(gen, thin ? 5 : 3);
    } else if (gen_chance(gen, 5)) {
        range->local[0] = rare_widths[gen_below(gen, COUNT_OF(rare_widths))];
    } else {
        range->local[0] = widths[gen_below(gen, COUNT_OF(widths))];
    }
    for (uint32_t d = 0; d < range->dimensions; d++) {
        if (ast_volume(range->local) * ast_volume(range->groups) <= 33 && gen_chance(gen, 50))
            range->groups[d] = range->dimensions == 1 ? 2 + gen_below(gen, 2) : 2;
        if (gen_has(gen, WITH_OFFSETS))
            range->offset[d] = gen_below(gen, 20);
    }
}

static void choose_arguments(struct generator *gen)
{
    struct ast_program *program = gen->program;
    for (size_t i = 0; i < AST_INPUTS; i++)
        program->inputs[i] = (uint32_t)gen_bits(gen, SCALAR_UINT);
    program->input_is_constant = gen_chance(gen, 25);
    program->launches = AST_MOST_LAUNCHES;
    for (size_t i = 0; i < AST_MOST_LAUNCHES; i++) {
        uint32_t *arguments = program->arguments[i];
        arguments[GLOBAL_A] = gen_below(gen, 5);
        arguments[GLOBAL_B] = gen_below(gen, 5);
        arguments[GLOBAL_C] = (uint32_t)gen_bits(gen, SCALAR_UINT);
        arguments[GLOBAL_LIMIT] = AST_MOST_ITEMS;
    }
}

static struct ast *query(struct generator *gen, enum ast_query which, uint32_t dimension)
{
    return gen_query(gen, which, gen_uint(gen, dimension));
}

/* The linear index of a work-item in its group, or of a group in the range. */
static struct ast *linear(struct generator *gen, enum ast_query index, enum ast_query size)
{
    uint32_t d = gen->program->range.dimensions - 1;
    struct ast *sum = query(gen, index, d);
    while (d-- > 0)
        sum = gen_binary(gen, OP_ADD, gen_binary(gen, OP_MULTIPLY, sum, query(gen, size, d)),
                         query(gen, index, d));
    return sum;
}

static struct ast_variable *declare_constant(struct generator *gen, const char *stem, struct ast *value)
{
    struct ast_variable *variable = ast_variable_new(gen->program, stem, value->type);
    gen_emit(gen, ast_declaration(gen->program, variable, value));
    return variable;
}

void gen_prologue(struct generator *gen)
{
    struct ast_program *program = gen->program;
    struct scope *scope = &gen->scope;
    struct ast *items = query(gen, QUERY_LOCAL_SIZE, 0);
    for (uint32_t d = 1; d < program->range.dimensions; d++)
        items = gen_binary(gen, OP_MULTIPLY, items, query(gen, QUERY_LOCAL_SIZE, d));
    scope->id = declare_constant(gen, "id", linear(gen, QUERY_LOCAL_ID, QUERY_LOCAL_SIZE));
    scope->items = declare_constant(gen, "items", items);
    scope->base = declare_constant(gen, "base",
                                   gen_binary(gen, OP_MULTIPLY, linear(gen, QUERY_GROUP_ID, QUERY_NUM_GROUPS),
                                              ast_reference(program, scope->items)));
    scope->at = declare_constant(
        gen, "at",
        gen_binary(gen, OP_ADD, ast_reference(program, scope->base), ast_reference(program, scope->id)));
}

static void generate_kernel(struct generator *gen)
{
    struct jump_target target = {.convergent = true};
    gen->scope = (struct scope){.tail = &gen->program->kernel.body, .function = &target, .convergent = true};
    gen_prologue(gen);
    gen_fill_local_memory(gen);
    for (uint32_t count = 2 + gen_below(gen, 3); count > 0; count--)
        gen_declaration(gen);
    if (gen_has(gen, WITH_WORK_GROUP_FUNCTIONS) || gen_has(gen, WITH_SUB_GROUP_FUNCTIONS))
        gen_collective(gen);
    /* Work-items may return one by one only where no barrier can follow. */
    const int32_t divergent_end = gen_has(gen, WITH_RETURNS) && gen_chance(gen, 30) ? 5 : 0;
    while (gen->statements_left > divergent_end)
        gen_statements(gen, 1);
    gen_shared_load(gen);
    gen->scope.convergent = target.convergent = false;
    while (gen->statements_left > 0)
        gen_statements(gen, 1);
    gen_observe_variables(gen, 0, 100);
    gen->scope.function = NULL;
}

struct ast_program *generate_program(const struct recipe *recipe, struct arena *arena)
{
    struct generator gen = {.program = ast_program_new(arena),
                            .stream = random_at(random_mix(recipe->seed), recipe->with),
                            .statements_left = (int32_t)recipe->size};
    /* A feature that only `with` switches on draws no number, so a new one changes no older program. */
    for (uint32_t feature = 0; feature < KERNEL_FEATURE_COUNT; feature++)
        if (feature_percent[feature] && gen_chance(&gen, feature_percent[feature]))
            gen.features |= 1U << feature;
    gen.features = (gen.features | recipe->with) & ~recipe->without;
    choose_range(&gen);
    choose_arguments(&gen);
    gen_records(&gen);
    generate_kernel(&gen);
    ast_settle(gen.program);
    for (uint32_t i = 0; i < gen.program->node_count; i++)
        gen.program->nodes[i]->id = i + 1;
    return gen.program;
}
