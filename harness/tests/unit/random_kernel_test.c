/* The generator and the interpreter. */
#include "base/random.h"
#include "kinds/random_kernel/loaded_program.h"
#include "kinds/random_kernel/needs.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    DOUBLE = 1 << WITH_DOUBLE,
    WORK_GROUP = 1 << WITH_WORK_GROUP_FUNCTIONS,
    SUB_GROUP = 1 << WITH_SUB_GROUP_FUNCTIONS
};

static uint64_t hash_numbers(uint64_t hash, const uint32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = random_at(hash, numbers[i]);
    return hash;
}

static uint64_t hash_program(uint64_t hash, const struct loaded_program *loaded)
{
    const struct ast_program *program = loaded->program;
    hash = hash_numbers(hash_text(hash, loaded->source), &program->range.dimensions, 1);
    hash = hash_numbers(hash, program->range.local, 3);
    hash = hash_numbers(hash, program->range.groups, 3);
    hash = hash_numbers(hash, program->range.offset, 3);
    hash = hash_numbers(hash, program->inputs, AST_INPUTS);
    for (size_t launch = 0; launch < program->launches; launch++) {
        hash = hash_numbers(hash, program->arguments[launch], GLOBAL_COUNT);
        for (size_t i = 0; i < AST_OUTPUTS; i++)
            hash = hash_numbers(hash, loaded->expected.buffers[launch][i], program->global_arrays[i].count);
    }
    return hash;
}

/* Baselines name these programs. Where this fails, do not change the numbers: put the change to the generator
 * behind a new feature, and use that in a new case. */
Test(random_kernel, a_seed_names_the_same_valid_program_for_good)
{
    static const struct {
        struct recipe last;
        uint64_t hash;
    } golden[] = {
        {{300, 30, 0, 0}, 0x008b473d31524195},
        {{60, 30, DOUBLE, 0}, 0xaff38d0cb77c1293},
        {{60, 30, WORK_GROUP, 0}, 0x496f08d13141031a},
        {{60, 30, SUB_GROUP, 0}, 0xeadb58c915cf8b5f},
        {{20, 200, DOUBLE | WORK_GROUP | SUB_GROUP, 0}, 0xd1c4732b036ae8df},
        {{40, 5, 1 << WITH_THIN_GROUPS, 1 << WITH_BARRIERS}, 0xa8fcef350c40c383},
    };
    for (size_t i = 0; i < COUNT_OF(golden); i++) {
        uint64_t hash = 0;
        for (struct recipe recipe = golden[i].last; recipe.seed > 0; recipe.seed--) {
            struct loaded_program loaded;
            const char *rejection = load_program(&loaded, &recipe, "");
            cr_assert_null(rejection, "row %zu, seed %" PRIu64 ": %s", i, recipe.seed, rejection);
            hash = hash_program(hash, &loaded);
            loaded_program_release(&loaded);
        }
        cr_expect_eq(hash, golden[i].hash, "row %zu has the hash 0x%" PRIx64, i, hash);
    }
}

static size_t programs_with(const char *text, uint32_t with, uint32_t without)
{
    size_t count = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        struct loaded_program loaded;
        cr_assert_null(load_program(&loaded, &(struct recipe){seed, 40, with, without}, ""));
        count += strstr(loaded.source, text) != NULL;
        loaded_program_release(&loaded);
    }
    return count;
}

Test(random_kernel, a_feature_shows_when_it_is_on_and_never_when_it_is_off)
{
    static const struct {
        uint32_t features;
        const char *text;
    } signs[] = {
        {1 << WITH_BARRIERS, "barrier("},
        {1 << WITH_LOOPS, "for ("},
        {1 << WITH_SWITCHES, "switch ("},
        {1 << WITH_HELPERS, "helper0("},
        {1 << WITH_JUMPS, "continue;"},
        {1 << WITH_RETURNS, "return;"},
        {1 << WITH_STRUCTS, "struct "},
        {1 << WITH_UNIONS, "union "},
        {1 << WITH_POINTERS, "*p0"},
        {1 << WITH_VOLATILE, "volatile "},
        {1 << WITH_LOCAL_MEMORY, "tile"},
        {1 << WITH_ATOMICS, "atomic_"},
        {1 << WITH_NARROW, "char"},
        {1 << WITH_LONG, "long"},
        {1 << WITH_VLOAD, "vload"},
        {1 << WITH_BUILT_INS, "rotate("},
        {1 << WITH_FLOAT, "fma("},
        {1 << WITH_CONVERSIONS, "_rt"},
        {1 << WITH_GLOBAL_MEMORY, "exchange"},
        {DOUBLE, "double"},
        {WORK_GROUP, "work_group_"},
        {SUB_GROUP, "sub_group_"},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        cr_expect_gt(programs_with(signs[i].text, signs[i].features, 0), 0, "%s", signs[i].text);
        cr_expect_eq(programs_with(signs[i].text, 0, signs[i].features), 0, "%s", signs[i].text);
    }
}

Test(random_kernel, a_device_that_lacks_a_feature_is_told_which)
{
    struct device_info device = {.extensions = "",
                                 .c_features = "",
                                 .c_version = 120,
                                 .int64 = true,
                                 .max_dimensions = 3,
                                 .max_wg = 128,
                                 .max_wg_x = 128,
                                 .max_wg_y = 128,
                                 .max_wg_z = 128,
                                 .local_mem = 32768};
    struct arena arena = {0};
    const struct ast_program *plain =
        generate_program(&(struct recipe){1, 30, 1 << WITH_DIMENSIONS, 0}, &arena);
    cr_expect_null(device_lacks(plain, &device));
    cr_expect_str_eq(device_lacks(generate_program(&(struct recipe){1, 99, DOUBLE, 0}, &arena), &device),
                     "double precision");
    cr_expect_str_eq(device_lacks(generate_program(&(struct recipe){1, 30, SUB_GROUP, 0}, &arena), &device),
                     "sub-groups");
    device.max_wg = 1;
    cr_expect_str_eq(device_lacks(plain, &device), "a larger work-group");
    arena_release(&arena);
}

/* Small programs by hand, for a group of four. */
static struct arena arena;
static struct ast_program *program;
static struct ast_results results;

static void begin(void)
{
    program = ast_program_new(&arena);
    program->range.local[0] = 4;
}

static void end(void)
{
    arena_release(&arena);
}

TestSuite(interpreter, .init = begin, .fini = end);

static struct ast *number(uint32_t value)
{
    return ast_constant(program, ast_value_type(program, SCALAR_UINT, 1), value);
}

static struct ast *node(enum ast_kind kind, uint32_t op, struct ast *first, struct ast *second)
{
    const struct ast_type *type = kind < AST_DECLARE ? ast_value_type(program, SCALAR_UINT, 1) : NULL;
    struct ast *made = ast_unary(program, kind, type, first);
    made->op = op;
    made->kids[1] = second;
    return made;
}

#define ID node(AST_QUERY, QUERY_LOCAL_ID, number(0), NULL)
#define NEIGHBOUR node(AST_OPERATION, OP_XOR, ID, number(1))
#define AT(array, index) node(AST_INDEX, 0, ast_reference(program, &program->globals[GLOBAL_##array]), index)
#define SET(place, value) node(AST_ASSIGN, 0, place, value)
#define BARRIER(fence) node(AST_BARRIER, FENCE_##fence, NULL, NULL)
#define CHAIN(...) chain((struct ast *[]){__VA_ARGS__, NULL})
#define RUN(...) run(CHAIN(__VA_ARGS__))

static struct ast *chain(struct ast **statements)
{
    for (size_t i = 0; statements[i]; i++)
        statements[i]->next = statements[i + 1];
    return statements[0];
}

static struct ast_variable *variable(void)
{
    return ast_variable_new(program, "v", ast_value_type(program, SCALAR_UINT, 1));
}

static struct ast *declaring(struct ast_variable *result, struct ast *statement)
{
    statement->variable = result;
    return statement;
}

/* The rejection, or the first four elements of `out`. */
static const char *run(struct ast *body)
{
    program->kernel.body = body;
    ast_settle(program);
    const char *rejection = interpret_program(program, &results);
    const uint32_t *out = results.buffers[0][GLOBAL_OUT];
    return rejection ? rejection : arena_printf(&arena, "%u %u %u %u", out[0], out[1], out[2], out[3]);
}

Test(interpreter, an_exchange_needs_a_barrier_with_the_right_fence)
{
    cr_expect_str_eq(RUN(SET(AT(TILE, ID), ID), BARRIER(LOCAL), SET(AT(OUT, ID), AT(TILE, NEIGHBOUR))),
                     "1 0 3 2");
    cr_expect_str_eq(RUN(SET(AT(TILE, ID), ID), SET(AT(OUT, ID), AT(TILE, NEIGHBOUR))), "a data race");
    cr_expect_str_eq(RUN(SET(AT(TILE, ID), ID), BARRIER(GLOBAL), SET(AT(OUT, ID), AT(TILE, NEIGHBOUR))),
                     "a data race");
    cr_expect_str_eq(RUN(SET(AT(OUT, ID), AT(EXCHANGE, NEIGHBOUR)), SET(AT(EXCHANGE, ID), ID)),
                     "a data race");
    cr_expect_str_eq(RUN(SET(AT(OUT, number(0)), number(7))), "a data race");
}

Test(interpreter, no_barrier_orders_two_groups)
{
    program->range.groups[0] = 2;
    cr_expect_str_eq(RUN(BARRIER(BOTH), SET(AT(OUT, ID), ID), BARRIER(BOTH)), "a data race");
}

Test(interpreter, atomics_commute_only_with_their_like)
{
    struct ast_variable *old = variable();
    cr_expect_str_eq(RUN(node(AST_ATOMIC, ATOMIC_ADD, AT(OUT, number(0)), ID)), "7 2 3 4");
    cr_expect_str_eq(RUN(node(AST_ATOMIC, ATOMIC_ADD, AT(OUT, number(0)), ID),
                         node(AST_ATOMIC, ATOMIC_MAX, AT(OUT, number(0)), ID)),
                     "a data race");
    cr_expect_str_eq(RUN(declaring(old, node(AST_ATOMIC, ATOMIC_ADD, AT(TOTALS, number(0)), ID)),
                         SET(AT(OUT, ID), ast_reference(program, old))),
                     "a data race");
    struct ast *by_sub_group = node(AST_ATOMIC, ATOMIC_ADD, AT(OUT, ID), ID);
    by_sub_group->value = true;
    cr_expect_str_eq(RUN(by_sub_group), "a result that depends on the sub-groups");
}

Test(interpreter, undefined_behaviour_is_rejected)
{
    const struct ast_type *int_type = ast_value_type(program, SCALAR_INT, 1);
    const struct ast_type *float_type = ast_value_type(program, SCALAR_FLOAT, 1);
    struct ast *largest = ast_constant(program, int_type, INT32_MAX);
    struct ast *overflow = ast_operation(program, OP_ADD, largest, ast_constant(program, int_type, 1), NULL);
    struct ast *huge = ast_constant(program, float_type, scalar_from_real(SCALAR_FLOAT, 1e20));
    cr_expect_str_eq(RUN(SET(AT(OUT, ID), AT(TILE, ID))), "a read of local memory that was never written");
    cr_expect_str_eq(RUN(SET(AT(OUT, ID), AT(IN, number(AST_INPUTS)))), "an index out of bounds");
    cr_expect_str_eq(RUN(SET(AT(OUT, ID), node(AST_OPERATION, OP_DIVIDE, ID, ID))), "an undefined operation");
    cr_expect_str_eq(RUN(SET(AT(OUT, ID), node(AST_CAST, 0, overflow, NULL))), "an undefined operation");
    cr_expect_str_eq(RUN(SET(AT(OUT, ID), node(AST_CAST, 0, huge, NULL))),
                     "a result that devices may differ on");
    cr_expect_str_eq(RUN(declaring(variable(), node(AST_LOOP, LOOP_UP, number(UINT32_MAX), NULL))),
                     "a loop that runs too long");
}

Test(interpreter, a_barrier_is_for_all_or_none)
{
    static const char part[] = "a barrier or collective function that only part of the group reaches";
    struct ast *last = node(AST_CASE, true, NULL, BARRIER(LOCAL));
    cr_expect_str_eq(RUN(node(AST_IF, 0, ID, BARRIER(LOCAL))), part);
    cr_expect_str_eq(RUN(node(AST_IF, 0, ID, node(AST_RETURN, 0, NULL, NULL)), BARRIER(LOCAL)), part);
    cr_expect_str_eq(RUN(declaring(variable(), node(AST_LOOP, LOOP_DO, ID, BARRIER(LOCAL)))), part);
    cr_expect_str_eq(RUN(node(AST_IF, 0, ID, node(AST_WORK_GROUP, 0, ID, NULL))), part);
    cr_expect_str_eq(RUN(node(AST_SWITCH, 0, ID, CHAIN(node(AST_CASE, false, NULL, NULL), last))), part);
    cr_expect_str_eq(RUN(node(AST_IF, 0, ID, node(AST_IF, 0, number(0), BARRIER(LOCAL)))), "1 2 3 4");
}

Test(interpreter, loops_make_their_turns)
{
    /* The sum of the counter, on top of i + 1, with the local id as the bound. */
    static const char *const sums[LOOP_COUNT] = {"1 2 4 7", "1 3 6 10", "1 3 6 8", "1 3 6 10", "1 2 4 7"};
    for (enum ast_loop form = 0; form < LOOP_COUNT; form++) {
        struct ast_variable *counter = variable();
        struct ast *add = node(AST_UPDATE, OP_ADD, AT(OUT, ID), ast_reference(program, counter));
        cr_expect_str_eq(RUN(declaring(counter, node(AST_LOOP, form, ID, add))), sums[form], "form %d", form);
    }
}

Test(interpreter, collective_functions_go_by_the_local_id)
{
    static const char *const wanted[AST_COLLECTIVES] = {
        "6 6 6 6",          "0 0 0 0", "3 3 3 3", "1 1 4 6", "1 0 0 0", "1 1 3 3", "0 1 1 4",
        "4294967295 1 0 0", "0 1 1 3", "0 0 0 0", "1 1 1 1", "1 1 1 1", "2 2 2 2"};
    for (uint32_t i = 0; i < AST_COLLECTIVES; i++) {
        struct ast_variable *result = variable();
        cr_expect_str_eq(RUN(declaring(result, node(AST_WORK_GROUP, i, NEIGHBOUR, NULL)),
                             SET(AT(OUT, ID), ast_reference(program, result))),
                         wanted[i], "%s", ast_collectives[i].name);
    }
}
