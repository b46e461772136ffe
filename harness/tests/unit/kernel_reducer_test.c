/* The reducer of generated kernels, against drivers that are only a predicate on the program. */
#include "base/random.h"
#include "kinds/random_kernel/cause.h"
#include "kinds/random_kernel/loaded_program.h"
#include "kinds/random_kernel/reduce.h"

#include <criterion/criterion.h>
#include <string.h>

typedef bool defect(const struct loaded_program *loaded);

static bool has_within(const struct ast_program *program, enum ast_kind outer, enum ast_kind inner)
{
    for (uint32_t i = 0; i < program->node_count; i++)
        for (uint32_t k = i + 1; program->nodes[i]->kind == outer && k < program->nodes[i]->end; k++)
            if (program->nodes[k]->kind == inner && program->nodes[k]->reached)
                return true;
    return false;
}

static bool barrier_in_loop(const struct loaded_program *loaded)
{
    return has_within(loaded->program, AST_LOOP, AST_BARRIER);
}

static bool rotation(const struct loaded_program *loaded)
{
    return strstr(loaded->source, "rotate(") && loaded->program->range.local[0] >= 3;
}

static bool thin_group(const struct loaded_program *loaded)
{
    return range_is_thin(&loaded->program->range) && strstr(loaded->source, "barrier(");
}

struct reduction {
    struct arena arena;
    struct shrink shrink;
    struct loaded_program smallest;
    struct strbuf cause;
    size_t candidates;
};

/* Returns false where the program does not have the defect. */
static bool reduce(struct reduction *reduction, const struct recipe *recipe, defect *fails, const char *known)
{
    *reduction = (struct reduction){
        .shrink = {.arena = &reduction->arena, .known_causes = &known, .known_count = known != NULL}};
    cr_assert_null(load_program(&reduction->smallest, recipe, ""));
    const bool has_defect = fails(&reduction->smallest);
    const char *best = "";
    for (const char *edits; has_defect && (edits = reduce_next(&reduction->shrink, recipe, best));) {
        struct loaded_program candidate;
        cr_assert_null(load_program(&candidate, recipe, edits), "%s", edits);
        reduction->shrink.last = fails(&candidate) ? SHRINK_FAILS : SHRINK_PASSES;
        best = fails(&candidate) ? edits : best;
        reduction->candidates++;
        loaded_program_release(&candidate);
    }
    reduction->shrink.known_causes = NULL;
    loaded_program_release(&reduction->smallest);
    cr_assert_null(load_program(&reduction->smallest, recipe, best));
    cause_write(&reduction->cause, reduction->smallest.program);
    return has_defect;
}

static void release(struct reduction *reduction)
{
    strbuf_release(&reduction->cause);
    loaded_program_release(&reduction->smallest);
    arena_release(&reduction->arena);
}

static size_t statements_of(const struct ast_program *program)
{
    size_t count = 0;
    for (uint32_t i = 0; i < program->node_count; i++)
        count += ast_is_statement(program->nodes[i]);
    return count;
}

Test(kernel_reducer, a_failure_comes_down_to_its_cause)
{
    size_t reduced = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        struct reduction reduction;
        if (reduce(&reduction, &(struct recipe){seed, 30, 0, 1 << WITH_THIN_GROUPS}, barrier_in_loop, NULL)) {
            const struct ast_program *program = reduction.smallest.program;
            reduced++;
            cr_expect_str_eq(strbuf_text(&reduction.cause), "barrier, loop", "%s", reduction.smallest.source);
            cr_expect_leq(statements_of(program), 3, "%s", reduction.smallest.source);
            cr_expect_leq(reduction.candidates, 50);
            cr_expect_eq(
                program->launches * ast_volume(program->range.local) * ast_volume(program->range.groups), 1);
        }
        release(&reduction);
    }
    cr_expect_geq(reduced, 5);
}

Test(kernel_reducer, expressions_and_the_range_are_reduced_too)
{
    size_t reduced = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        struct reduction reduction;
        if (reduce(&reduction, &(struct recipe){seed, 30, 1 << WITH_BUILT_INS, 0}, rotation, NULL)) {
            const struct ast_program *program = reduction.smallest.program;
            reduced++;
            cr_expect(strncmp(strbuf_text(&reduction.cause), "rotate", 6) == 0, "%s",
                      reduction.smallest.source);
            cr_expect_leq(program->node_count, 20, "%s", reduction.smallest.source);
            cr_expect_eq(ast_volume(program->range.local), 3);
        }
        release(&reduction);
    }
    cr_expect_geq(reduced, 5);
}

Test(kernel_reducer, a_known_cause_is_not_reduced_again)
{
    const struct recipe recipe = {2, 30, 1 << WITH_THIN_GROUPS | 1 << WITH_BARRIERS | 1 << WITH_LOOPS, 0};
    struct reduction reduction;
    cr_assert(reduce(&reduction, &recipe, thin_group, THIN_GROUP));
    cr_expect_str_eq(reduction.shrink.same_cause, THIN_GROUP);
    cr_expect_eq(reduction.candidates, 1);
    release(&reduction);

    cr_assert(reduce(&reduction, &recipe, barrier_in_loop, THIN_GROUP));
    cr_expect_null(reduction.shrink.same_cause);
    cr_expect_str_eq(strbuf_text(&reduction.cause), "barrier, loop");
    release(&reduction);
}

Test(kernel_reducer, malformed_edits_are_refused)
{
    static const char *const edits[] = {"d",
                                        "d0",
                                        "d999999",
                                        "x1=1",
                                        "v1",
                                        "v1=",
                                        "s0=0",
                                        "s0=129",
                                        "s3=1",
                                        "g0=9",
                                        "l0=3",
                                        "l1=0",
                                        "d1",
                                        "u1=9;",
                                        ",",
                                        "k2=1",
                                        "v2=99999999999999999999",
                                        "s0=64,s1=64"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        struct loaded_program loaded;
        cr_expect_not_null(load_program(&loaded, &(struct recipe){1, 30, 0, 0}, edits[i]), "%s", edits[i]);
        loaded_program_release(&loaded);
    }
}

/* Whatever is typed, the program is refused or has a result, and the short form names the same program. */
Test(kernel_reducer, any_edits_are_safe)
{
    size_t valid = 0;
    struct strbuf edits = {0};
    for (uint64_t round = 0; round < 1500; round++) {
        const struct recipe recipe = {round / 50, 12, 1 << WITH_HELPERS | 1 << WITH_POINTERS, 0};
        const uint64_t draw = random_mix(round + 1);
        const uint32_t id = 1 + draw % 200;
        const char action = "dkuv"[draw >> 16 & 3];
        strbuf_truncate(&edits, round % 50 ? edits.length : 0);
        const size_t length = edits.length;
        strbuf_printf(&edits, action == 'd' ? "%c%u," : "%c%u=%u,", action, id,
                      (action == 'k' ? id + 1 : 0) + (uint32_t)(draw >> 32) % 3);
        struct loaded_program loaded;
        if (load_program(&loaded, &recipe, strbuf_text(&edits))) {
            strbuf_truncate(&edits, length);
        } else {
            struct loaded_program again;
            cr_assert_null(load_program(&again, &recipe, loaded.edits), "%s", loaded.edits);
            cr_expect_str_eq(again.source, loaded.source);
            loaded_program_release(&again);
            valid++;
        }
        loaded_program_release(&loaded);
    }
    strbuf_release(&edits);
    cr_expect_gt(valid, 200);
}
