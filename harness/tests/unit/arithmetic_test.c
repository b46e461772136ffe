#include "kinds/arithmetic/operands.h"

#include <criterion/criterion.h>

static struct overloads covered(const char *function, uint32_t type, uint32_t lanes,
                                const struct device_info *device, struct arena *arena)
{
    return overloads_covered(&(struct coverage){&function, 1, type, lanes}, device, arena);
}

Test(arithmetic, has_every_conversion_at_every_width)
{
    struct arena arena = {0};
    const size_t count = covered("conversions", EVERY_TYPE, EVERY_WIDTH, NULL, &arena).count +
                         covered("integer-rounding", EVERY_TYPE, EVERY_WIDTH, NULL, &arena).count;
    /* From 10 types, to 8 integers with and without saturation and to 2 others, in 5 modes and 6 widths. */
    cr_assert_eq(count, (size_t)10 * (8 * 2 + 2) * 5 * 6);
    arena_release(&arena);
}

Test(arithmetic, leaves_out_what_the_device_lacks)
{
    struct arena arena = {0};
    const struct device_info old = {.c_version = 110, .extensions = "", .c_features = ""};
    cr_assert_eq(covered("popcount", EVERY_TYPE, 1, &old, &arena).count, 0);
    const struct overloads widened = covered("upsample", EVERY_TYPE, 1, &old, &arena);
    cr_assert_eq(widened.count, 4);
    cr_assert_eq(widened.left_out, 2);
    arena_release(&arena);
}

Test(arithmetic, puts_every_corner_value_in_every_lane)
{
    struct arena arena = {0};
    const struct overloads overloads = covered("clz", SCALAR_INT, EVERY_WIDTH, NULL, &arena);
    for (size_t i = 0; i < overloads.count; i++) {
        const struct operand_table table = operand_table_of(&overloads.items[i], &arena);
        for (uint32_t lane = 0; lane < overloads.items[i].lanes; lane++)
            for (size_t corner = 0; corner < scalar_corner_count(SCALAR_INT); corner++) {
                size_t call = 0;
                while (call < table.calls &&
                       operand_table_at(&table, call, lane).operands[0] != scalar_corner(SCALAR_INT, corner))
                    call++;
                cr_assert_lt(call, table.calls);
            }
    }
    arena_release(&arena);
}

static bool call_is_valid(const struct operand_table *table, size_t call)
{
    const struct overload *overload = table->overload;
    const struct operand_set first = operand_table_at(table, call, 0);
    bool valid = true;
    for (uint32_t lane = 0; lane < overload->lanes; lane++) {
        const struct operand_set set = operand_table_at(table, call, lane);
        const struct outcome outcome = overload_apply(overload, set.operands);
        valid &= outcome.certainty == RESULT_EXACT && outcome.bits == set.result.bits;
        for (uint32_t k = 0; k < overload_arity(overload); k++)
            valid &= overload_operand_lanes(overload, k) > 1 || set.operands[k] == first.operands[k];
    }
    return valid;
}

Test(arithmetic, makes_no_undefined_call_and_gives_all_lanes_one_scalar)
{
    static const char *const functions[] = {"divide", "multiply", "clamp", "bitfield_insert"};
    struct arena arena = {0};
    for (size_t f = 0; f < COUNT_OF(functions); f++) {
        const struct overloads overloads = covered(functions[f], SCALAR_SHORT, 3, NULL, &arena);
        cr_assert_gt(overloads.count, 0);
        for (size_t i = 0; i < overloads.count; i++) {
            const struct operand_table table = operand_table_of(&overloads.items[i], &arena);
            cr_assert_gt(table.calls, 20);
            for (size_t call = 0; call < table.calls; call++)
                cr_assert(call_is_valid(&table, call), "%s, call %zu", functions[f], call);
        }
    }
    arena_release(&arena);
}
