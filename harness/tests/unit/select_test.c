#include "base/random.h"
#include "kinds/select/oracle.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    MOST = 3000
};

static void collect(struct stream stream, void *out)
{
    for (uint64_t first = 0; first < stream.count; first += 97)
        stream.fill(stream.state, first, min_u64(97, stream.count - first),
                    (uint8_t *)out + first * stream.element->size);
}

static bool is_kept(const struct select_problem *problem, const int8_t *input, size_t i)
{
    return problem->op == SELECT_UNIQUE ? i == 0 || input[i] != input[i - 1] : input[i] < 0;
}

static size_t append(const struct select_problem *problem, const int8_t *input, bool kept, size_t end,
                     int8_t *values, uint32_t *positions)
{
    for (uint32_t i = 0; i < problem->size; i++)
        if (is_kept(problem, input, i) == kept) {
            values[end] = input[i];
            positions[end++] = i;
        }
    return end;
}

Test(select, the_oracle_matches_plain_loops)
{
    for (uint64_t seed = 0; seed < 54; seed++) {
        struct select_problem problem = {scan_type_named("char"), seed % 3, seed / 3 % 6,
                                         seed < 18 ? seed % 2 : random_at(seed, 0) % MOST, random_mix(seed)};
        struct select_cursor cursor = {.problem = &problem};
        int8_t input[MOST];
        int8_t values[2][MOST];
        uint32_t positions[2][MOST];
        memset(values, POISON_BYTE, sizeof values);
        memset(positions, POISON_BYTE, sizeof positions);
        collect(select_input(&cursor), input);
        collect(select_expected(&cursor), values[0]);
        collect(select_expected_positions(&cursor), positions[0]);

        size_t count = append(&problem, input, true, 0, values[1], positions[1]);
        if (problem.op == SELECT_PARTITION)
            append(&problem, input, false, count, values[1], positions[1]);
        cr_expect_eq(select_count((struct select_cursor){.problem = &problem}), count, "seed %" PRIu64, seed);
        cr_expect(memcmp(values[0], values[1], sizeof values[0]) == 0, "seed %" PRIu64, seed);
        cr_expect(memcmp(positions[0], positions[1], sizeof positions[0]) == 0, "seed %" PRIu64, seed);
    }
}

Test(select, each_amount_keeps_what_its_name_says)
{
    const uint64_t ranges[][2] = {
        [KEEP_HALF] = {9000, 11000}, [KEEP_FEW] = {2, 60},        [KEEP_MOST] = {19940, 19999},
        [KEEP_RUNS] = {2000, 18000}, [KEEP_ALL] = {20000, 20000}, [KEEP_NONE] = {0, 1}};
    for (const char *const *type = element_names; *type; type++)
        for (enum select_keep keep = KEEP_HALF; keep <= KEEP_NONE; keep++)
            for (enum select_op op = SELECT_PARTITION; op <= SELECT_UNIQUE; op++) {
                uint64_t count = select_count((struct select_cursor){
                    .problem = &(struct select_problem){scan_type_named(*type), op, keep, 20000, 1}});
                cr_expect(count >= ranges[keep][0] && count <= ranges[keep][1], "%s %d: %" PRIu64, *type,
                          keep, count);
            }
}
