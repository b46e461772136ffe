#include "base/random.h"
#include "testlib/scan/oracle.h"
#include "testlib/scan/shape.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct scan_problem problem_of(const char *type, enum scan_op op, uint64_t size, uint64_t seed)
{
    return (struct scan_problem){
        .type = scan_type_named(type), .op = op, .size = size, .stream = random_mix(seed), .boundary = 16};
}

/* The whole stream, asked for in pieces of `chunk`. */
static void *collect(struct stream stream, size_t chunk)
{
    uint8_t *data = xcalloc(stream.count + 1, stream.element->size);
    for (uint64_t first = 0; first < stream.count; first += chunk)
        stream.fill(stream.state, first, min_u64(chunk, stream.count - first),
                    data + first * stream.element->size);
    return data;
}

static void *expected_of(const struct scan_problem *problem, size_t chunk)
{
    return collect(scan_expected(&(struct scan_oracle){.problem = problem}), chunk);
}

static bool is_defined(const char *type, enum scan_op op)
{
    return op != SCAN_AFFINE || scan_type_named(type).element.class != ELEMENT_FLOAT;
}

static uint64_t combine(const char *type, enum scan_op op, uint64_t a, uint64_t b)
{
    struct scan_type named = scan_type_named(type);
    return scan_combine(&named.fields[0], op, a, b);
}

Test(scan, operators_give_known_values)
{
    cr_expect_eq(combine("uchar", SCAN_ADD, 200, 100), 44);
    cr_expect_eq(combine("char", SCAN_ADD, 100, 100), (uint64_t)-56);
    cr_expect_eq(combine("long", SCAN_MIN, 1, (uint64_t)-1), (uint64_t)-1);
    cr_expect_eq(combine("ulong", SCAN_MIN, 1, (uint64_t)-1), 1);
    cr_expect_eq(combine("float", SCAN_MAX, (uint64_t)-5, 3), 3);
    /* 3x + 2, then 5x + 7, is 15x + 17. The other way round it is 15x + 23. */
    cr_expect_eq(combine("ushort", SCAN_AFFINE, 0x0302, 0x0507), 0x0F11);
    cr_expect_eq(combine("ushort", SCAN_AFFINE, 0x0507, 0x0302), 0x0F17);
}

Test(scan, every_operator_is_associative_and_has_its_neutral)
{
    for (const char *const *type = scan_type_names; *type; type++)
        for (enum scan_op op = SCAN_ADD; op <= SCAN_AFFINE && is_defined(*type, op); op++) {
            struct scan_problem problem = problem_of(*type, op, 0, 1);
            uint64_t neutral = scan_neutral(&problem.type.fields[0], op);
            bool holds = true;
            for (uint64_t i = 0; i < 500; i++) {
                uint64_t a = scan_input_at(&problem, 0, i);
                uint64_t b = scan_input_at(&problem, 0, i + 1);
                uint64_t c = scan_input_at(&problem, 0, i + 2);
                holds &= combine(*type, op, combine(*type, op, a, b), c) ==
                         combine(*type, op, a, combine(*type, op, b, c));
                holds &= combine(*type, op, neutral, a) == a && combine(*type, op, a, neutral) == a;
            }
            cr_expect(holds, "%s, operator %d", *type, op);
        }
}

Test(scan, sums_of_uints_match_a_plain_loop)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct scan_problem problem = problem_of("uint", SCAN_ADD, random_at(seed, 0) % 2000, seed);
        problem.inclusive = seed & 1;
        problem.has_initial = seed & 2;
        problem.initial = random_at(seed, 1);
        problem.segments = seed / 4 % 5;
        struct scan_oracle oracle = {.problem = &problem};
        uint32_t *input = collect(scan_input(&problem), 100);
        uint8_t *heads = collect(scan_heads(&problem), 100);
        uint32_t *output = collect(scan_expected(&oracle), 77);
        uint32_t *total = collect(scan_expected_total(&oracle), 1);

        uint32_t initial = problem.has_initial ? (uint32_t)problem.initial : 0;
        uint32_t sum = 0;
        size_t wrong = 0;
        for (size_t i = 0; i < problem.size; i++) {
            if (problem.segments != SEGMENTS_NONE && heads[i])
                sum = 0;
            wrong += output[i] != initial + sum + (problem.inclusive ? input[i] : 0);
            sum += input[i];
        }
        cr_expect(wrong == 0 && *total == sum, "seed %" PRIu64, seed);
        free(input);
        free(heads);
        free(output);
        free(total);
    }
}

Test(scan, bulk_input_is_right_across_2_to_the_32)
{
    struct scan_problem problem = problem_of("uint", SCAN_ADD, 8 * GIB, 8);
    struct stream input = scan_input(&problem);
    uint32_t bulk[100];
    input.fill(input.state, 4 * GIB - 37, COUNT_OF(bulk), bulk);
    for (size_t i = 0; i < COUNT_OF(bulk); i++)
        cr_expect_eq(bulk[i], scan_input_at(&problem, 0, 4 * GIB - 37 + i));
}

Test(scan, float_sums_are_exact_from_either_end)
{
    struct scan_problem problem = problem_of("float", SCAN_ADD, 200000, 2);
    problem.inclusive = true;
    float *input = collect(scan_input(&problem), 4096);
    float *output = expected_of(&problem, 4096);
    float forward = 0;
    float backward = 0;
    size_t wrong = 0;
    for (size_t i = 0; i < problem.size; i++) {
        forward += input[i];
        backward += input[problem.size - 1 - i];
        wrong += forward != output[i] || fabsf(forward) >= 1024;
    }
    cr_expect_eq(wrong, 0);
    cr_expect_eq(forward, backward);
    free(input);
    free(output);
}

Test(scan, a_running_extreme_keeps_changing_but_depends_on_its_carry)
{
    for (enum scan_op op = SCAN_MIN; op <= SCAN_MAX; op++) {
        struct scan_problem problem = problem_of("int", op, 200000, 3);
        int32_t *output = expected_of(&problem, 4096);
        size_t changes = 0;
        for (size_t i = 100000; i < problem.size; i++)
            changes += output[i] != output[i - 1];
        cr_expect(changes > 10 && changes < 1000, "%zu changes", changes);
        cr_expect_eq(output[0], op == SCAN_MIN ? INT32_MAX : INT32_MIN);
        cr_expect(op == SCAN_MIN ? output[1] > 0 && output[9999] < 0 : output[1] < 0 && output[9999] > 0);
        free(output);
    }
}

Test(scan, results_depend_on_neither_chunks_nor_size)
{
    for (const char *const *type = scan_type_names; *type; type++)
        for (enum scan_op op = SCAN_ADD; op <= SCAN_AFFINE && is_defined(*type, op); op++) {
            struct scan_problem problem = problem_of(*type, op, 700, 4);
            void *whole = expected_of(&problem, 700);
            problem.size = 500;
            void *pieces = expected_of(&problem, 13);
            cr_expect(memcmp(whole, pieces, 500 * problem.type.element.size) == 0, "%s, operator %d", *type,
                      op);
            free(whole);
            free(pieces);
        }
}

Test(scan, boundary_segments_start_before_on_and_after)
{
    struct scan_problem problem = problem_of("uint", SCAN_ADD, 0, 5);
    problem.segments = SEGMENTS_BOUNDARIES;
    for (uint64_t i = 0; i < 100; i++)
        cr_expect_eq(scan_head_at(&problem, i), i == 16 || i == 33 || i == 63 || i == 80 || i == 97,
                     "%" PRIu64, i);
}

Test(scan, huge_segments_start_within_the_built_in_size_for_any_seed)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct scan_problem problem = problem_of("uint", SCAN_ADD, 130003, seed);
        problem.segments = SEGMENTS_HUGE;
        size_t heads = 0;
        for (uint64_t i = 0; i < problem.size; i++)
            heads += scan_head_at(&problem, i);
        cr_expect(heads == 3 || heads == 4, "seed %" PRIu64 ": %zu", seed, heads);
    }
}

Test(scan, every_shape_fits_the_least_that_a_device_may_have)
{
    const struct device_info devices[] = {
        {.type = "gpu", .max_wg = 1024, .max_wg_x = 1024, .local_mem = 32 * KIB},
        {.type = "gpu", .max_wg = 1024, .max_wg_x = 64, .local_mem = KIB},
        {.type = "cpu", .max_wg = 1, .max_wg_x = 1, .local_mem = KIB},
    };
    for (const struct device_info *device = devices; device < devices + COUNT_OF(devices); device++)
        for (const char *const *type = scan_type_names; *type; type++)
            for (unsigned choice = 0; choice < 2 * (SCAN_SUB_GROUP + 1); choice++) {
                struct scan_problem problem = problem_of(*type, SCAN_ADD, 1000, 6);
                problem.segments = choice % 2 ? SEGMENTS_TINY : SEGMENTS_NONE;
                struct scan_shape shape =
                    scan_shape_of(&(struct scan_method){.algorithm = choice / 2}, &problem, device);
                cr_expect(shape.group >= 1 && shape.group <= device->max_wg_x && scan_span(&shape) >= 2);
                cr_expect_lt(shape.group * shape.local_bytes, device->local_mem);
            }
}

Test(scan, the_tuned_shape_follows_the_device_type_and_large_sizes_count_in_64_bits)
{
    struct device_info device = {.type = "gpu", .max_wg = 1024, .max_wg_x = 1024, .local_mem = 32 * KIB};
    struct scan_problem problem = problem_of("uchar", SCAN_ADD, 2 * GIB + 1, 7);
    struct scan_shape shape = scan_shape_of(&(struct scan_method){0}, &problem, &device);
    cr_expect(shape.layout == LAYOUT_STAGED && shape.group == 256 && !shape.wide);

    device.type = "cpu";
    problem.size = 4 * GIB - 1;
    shape = scan_shape_of(&(struct scan_method){0}, &problem, &device);
    cr_expect(shape.layout == LAYOUT_RUNS && shape.wide);
    cr_expect_str_eq(scan_lacks(&shape, &problem, &device), "64-bit integers");
}
