#include "testlib/clc/operation.h"

#include <criterion/criterion.h>

#define ONES UINT64_MAX
#define TOP UINT64_C(0x8000000000000000)

Test(clc, operations_give_the_results_of_the_specification)
{
    static const struct {
        enum operation_id id;
        enum scalar_type type;
        bool vector;
        uint64_t operands[OPERATION_MOST_OPERANDS];
        uint64_t bits;
        enum certainty certainty;
    } rows[] = {
        {OP_NEGATE, SCALAR_CHAR, false, {0x80}, 128, RESULT_EXACT},
        {OP_NEGATE, SCALAR_CHAR, true, {0x80}, 0, RESULT_UNDEFINED},
        {OP_NEGATE, SCALAR_UINT, false, {1}, 0xFFFFFFFF, RESULT_EXACT},
        {OP_COMPLEMENT, SCALAR_UCHAR, false, {1}, 0xFFFFFFFE, RESULT_EXACT},
        {OP_NOT, SCALAR_SHORT, true, {0}, 0xFFFF, RESULT_EXACT},
        {OP_ADD, SCALAR_UCHAR, false, {200, 100}, 300, RESULT_EXACT},
        {OP_ADD, SCALAR_UCHAR, true, {200, 100}, 44, RESULT_EXACT},
        {OP_ADD, SCALAR_INT, false, {0x7FFFFFFF, 1}, 0, RESULT_UNDEFINED},
        {OP_SUBTRACT, SCALAR_ULONG, false, {0, 1}, ONES, RESULT_EXACT},
        {OP_MULTIPLY, SCALAR_USHORT, false, {0xFFFF, 0xFFFF}, 0, RESULT_UNDEFINED},
        {OP_MULTIPLY, SCALAR_ULONG, false, {ONES, ONES}, 1, RESULT_EXACT},
        {OP_DIVIDE, SCALAR_INT, false, {0xFFFFFFF9, 2}, 0xFFFFFFFD, RESULT_EXACT},
        {OP_DIVIDE, SCALAR_UINT, false, {1, 0}, 0, RESULT_UNDEFINED},
        {OP_REMAINDER, SCALAR_INT, false, {0xFFFFFFF9, 2}, 0xFFFFFFFF, RESULT_EXACT},
        {OP_REMAINDER, SCALAR_LONG, false, {TOP, ONES}, 0, RESULT_UNDEFINED},
        {OP_AND, SCALAR_CHAR, false, {0x80, 0xFF}, 0xFFFFFF80, RESULT_EXACT},
        {OP_OR, SCALAR_UINT, false, {12, 10}, 14, RESULT_EXACT},
        {OP_XOR, SCALAR_UINT, false, {12, 10}, 6, RESULT_EXACT},
        {OP_SHIFT_LEFT, SCALAR_CHAR, false, {1, 9}, 512, RESULT_EXACT},
        {OP_SHIFT_LEFT, SCALAR_CHAR, true, {1, 9}, 2, RESULT_EXACT},
        {OP_SHIFT_RIGHT, SCALAR_LONG, false, {TOP, ONES}, ONES, RESULT_EXACT},
        {OP_SHIFT_RIGHT, SCALAR_ULONG, false, {TOP, ONES}, 1, RESULT_EXACT},
        {OP_LOGICAL_AND, SCALAR_LONG, false, {TOP, 1}, 1, RESULT_EXACT},
        {OP_LOGICAL_OR, SCALAR_LONG, true, {0, 1}, ONES, RESULT_EXACT},
        {OP_LESS, SCALAR_CHAR, true, {0x80, 0}, 0xFF, RESULT_EXACT},
        {OP_GREATER_EQUAL, SCALAR_UCHAR, false, {0x80, 0}, 1, RESULT_EXACT},
        {OP_ABS, SCALAR_INT, false, {0x80000000}, 0x80000000, RESULT_EXACT},
        {OP_ABS_DIFF, SCALAR_CHAR, false, {0x80, 0x7F}, 255, RESULT_EXACT},
        {OP_ADD_SAT, SCALAR_LONG, false, {TOP, ONES}, TOP, RESULT_EXACT},
        {OP_SUB_SAT, SCALAR_USHORT, false, {1, 2}, 0, RESULT_EXACT},
        {OP_HADD, SCALAR_CHAR, false, {0xFF, 0}, 0xFF, RESULT_EXACT},
        {OP_RHADD, SCALAR_ULONG, false, {ONES, ONES - 1}, ONES, RESULT_EXACT},
        {OP_MIN, SCALAR_CHAR, false, {1, 0x80}, 0x80, RESULT_EXACT},
        {OP_MAX, SCALAR_UCHAR, false, {1, 0x80}, 0x80, RESULT_EXACT},
        {OP_CLAMP, SCALAR_INT, false, {9, 1, 5}, 5, RESULT_EXACT},
        {OP_CLAMP, SCALAR_INT, false, {9, 5, 1}, 0, RESULT_UNDEFINED},
        {OP_CLZ, SCALAR_SHORT, false, {0x00F0}, 8, RESULT_EXACT},
        {OP_CLZ, SCALAR_CHAR, false, {0}, 8, RESULT_EXACT},
        {OP_CTZ, SCALAR_LONG, false, {0}, 64, RESULT_EXACT},
        {OP_POPCOUNT, SCALAR_CHAR, false, {0xFF}, 8, RESULT_EXACT},
        {OP_ROTATE, SCALAR_CHAR, false, {0x81, 9}, 3, RESULT_EXACT},
        {OP_ROTATE, SCALAR_ULONG, false, {3, ONES}, TOP + 1, RESULT_EXACT},
        {OP_MUL_HI, SCALAR_ULONG, false, {ONES, ONES}, ONES - 1, RESULT_EXACT},
        {OP_MUL_HI, SCALAR_LONG, false, {TOP, 2}, ONES, RESULT_EXACT},
        {OP_MAD_HI, SCALAR_UCHAR, false, {255, 255, 3}, 1, RESULT_EXACT},
        {OP_MAD_SAT, SCALAR_ULONG, false, {ONES, ONES, ONES}, ONES, RESULT_EXACT},
        {OP_MAD_SAT, SCALAR_LONG, false, {TOP, ONES, TOP}, 0, RESULT_EXACT},
        {OP_MUL24, SCALAR_UINT, false, {0xFFFFFF, 0xFFFFFF}, 0xFE000001, RESULT_EXACT},
        {OP_MUL24, SCALAR_INT, false, {0x800000, 1}, 0, RESULT_UNSPECIFIED},
        {OP_MAD24, SCALAR_INT, false, {0xFF800000, 2, 1}, 0xFF000001, RESULT_EXACT},
        {OP_UPSAMPLE, SCALAR_CHAR, false, {0x80, 0xFF}, 0x80FF, RESULT_EXACT},
        {OP_BITSELECT, SCALAR_UCHAR, false, {0x12, 0x34, 0x0F}, 0x14, RESULT_EXACT},
        {OP_SELECT, SCALAR_UINT, false, {5, 6, 1}, 6, RESULT_EXACT},
        {OP_SELECT, SCALAR_UINT, true, {5, 6, 1}, 5, RESULT_EXACT},
        {OP_BIT_REVERSE, SCALAR_USHORT, false, {6}, 0x6000, RESULT_EXACT},
        {OP_BITFIELD_INSERT, SCALAR_USHORT, false, {0x1234, 0xFFA, 4, 4}, 0x12A4, RESULT_EXACT},
        {OP_BITFIELD_INSERT, SCALAR_ULONG, false, {7, 9, 64, 0}, 7, RESULT_EXACT},
        {OP_BITFIELD_EXTRACT_SIGNED, SCALAR_UCHAR, false, {0x60, 4, 3}, 0xFE, RESULT_EXACT},
        {OP_BITFIELD_EXTRACT_UNSIGNED, SCALAR_CHAR, false, {0x60, 4, 5}, 0, RESULT_UNDEFINED},

        {OP_ADD, SCALAR_FLOAT, false, {0x4B800000, 0x3F800000}, 0x4B800000, RESULT_EXACT},
        {OP_SUBTRACT, SCALAR_FLOAT, false, {0x7F800000, 0x7F800000}, 0x7FC00000, RESULT_NAN},
        {OP_MULTIPLY, SCALAR_FLOAT, false, {0x00800000, 0x3F000000}, 0x00400000, RESULT_IF_DENORMAL},
        {OP_MULTIPLY, SCALAR_FLOAT, false, {0x00800000, 0x3F7FFFFF}, 0x00800000, RESULT_IF_DENORMAL},
        {OP_DIVIDE,
         SCALAR_DOUBLE,
         false,
         {0x3FF0000000000000, 0x4008000000000000},
         0x3FD5555555555555,
         RESULT_EXACT},
        /* (1 + 2^-12)^2 - 1 is 2^-11 + 2^-24, and two roundings lose the second term. */
        {OP_FMA, SCALAR_FLOAT, false, {0x3F800800, 0x3F800800, 0xBF800000}, 0x3A000400, RESULT_EXACT},
        {OP_FMIN, SCALAR_FLOAT, false, {0x7FC00000, 0x3F800000}, 0x3F800000, RESULT_EXACT},
        {OP_FMAX, SCALAR_FLOAT, false, {0, 0x80000000}, 0, RESULT_UNSPECIFIED},
        {OP_COPYSIGN, SCALAR_FLOAT, false, {0x3F800000, 0x80000000}, 0xBF800000, RESULT_EXACT},
        {OP_RINT, SCALAR_FLOAT, false, {0x40200000}, 0x40000000, RESULT_EXACT},
        {OP_ROUND, SCALAR_FLOAT, false, {0x40200000}, 0x40400000, RESULT_EXACT},
        {OP_CEIL, SCALAR_FLOAT, false, {0xBF000000}, 0x80000000, RESULT_EXACT},
        {OP_CEIL, SCALAR_FLOAT, false, {1}, 0x3F800000, RESULT_IF_DENORMAL},
        {OP_NOT_EQUAL, SCALAR_FLOAT, true, {0x7FC00000, 0x7FC00000}, 0xFFFFFFFF, RESULT_EXACT},
        {OP_LESS_EQUAL, SCALAR_FLOAT, false, {0x7FC00000, 0}, 0, RESULT_EXACT},
        {OP_SIGNBIT, SCALAR_DOUBLE, true, {TOP}, ONES, RESULT_EXACT},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct outcome got =
            operation_apply(rows[i].id, rows[i].type, rows[i].vector, rows[i].operands);
        cr_expect(got.bits == rows[i].bits && got.certainty == rows[i].certainty,
                  "row %zu, %s: %#" PRIx64 " with certainty %d", i, operations[rows[i].id].name, got.bits,
                  got.certainty);
    }
}

Test(clc, conversions_saturate_and_round)
{
    static const struct {
        struct conversion conversion;
        uint64_t operand;
        uint64_t bits;
        enum certainty certainty;
    } rows[] = {
        {{SCALAR_INT, SCALAR_CHAR, false, ROUND_DEFAULT}, 0x180, 0x80, RESULT_EXACT},
        {{SCALAR_INT, SCALAR_CHAR, true, ROUND_DEFAULT}, 0x180, 0x7F, RESULT_EXACT},
        {{SCALAR_CHAR, SCALAR_ULONG, false, ROUND_DEFAULT}, 0xFF, ONES, RESULT_EXACT},
        {{SCALAR_CHAR, SCALAR_ULONG, true, ROUND_DEFAULT}, 0xFF, 0, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_INT, false, ROUND_DEFAULT}, 0xBFC00000, 0xFFFFFFFF, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_INT, false, ROUND_RTE}, 0x40200000, 2, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_INT, false, ROUND_RTP}, 0x40200000, 3, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_INT, false, ROUND_RTN}, 0xBFC00000, 0xFFFFFFFE, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_INT, false, ROUND_DEFAULT}, 0x4F000000, 0, RESULT_UNSPECIFIED},
        {{SCALAR_FLOAT, SCALAR_INT, true, ROUND_DEFAULT}, 0x4F000000, 0x7FFFFFFF, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_INT, true, ROUND_DEFAULT}, 0x7FC00000, 0, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_ULONG, true, ROUND_DEFAULT}, 0x7F800000, ONES, RESULT_EXACT},
        {{SCALAR_FLOAT, SCALAR_INT, false, ROUND_RTP}, 1, 1, RESULT_IF_DENORMAL},
        {{SCALAR_INT, SCALAR_FLOAT, false, ROUND_DEFAULT}, 0x1000003, 0x4B800002, RESULT_EXACT},
        {{SCALAR_INT, SCALAR_FLOAT, false, ROUND_RTZ}, 0x7FFFFFFF, 0x4EFFFFFF, RESULT_EXACT},
        {{SCALAR_INT, SCALAR_FLOAT, false, ROUND_RTN}, 0xFEFFFFFF, 0xCB800001, RESULT_EXACT},
        {{SCALAR_INT, SCALAR_FLOAT, false, ROUND_RTP}, 0x1000001, 0x4B800001, RESULT_EXACT},
        {{SCALAR_LONG, SCALAR_FLOAT, false, ROUND_RTE}, 0x1000001000000001, 0x5D800001, RESULT_EXACT},
        {{SCALAR_ULONG, SCALAR_DOUBLE, false, ROUND_RTN}, ONES, 0x43EFFFFFFFFFFFFF, RESULT_EXACT},
        {{SCALAR_DOUBLE, SCALAR_FLOAT, false, ROUND_RTZ}, 0x7FEFFFFFFFFFFFFF, 0x7F7FFFFF, RESULT_EXACT},
        {{SCALAR_DOUBLE, SCALAR_FLOAT, false, ROUND_RTE}, 0x7FEFFFFFFFFFFFFF, 0x7F800000, RESULT_EXACT},
        {{SCALAR_DOUBLE, SCALAR_FLOAT, false, ROUND_RTN}, 0x8010000000000000, 0x80000001, RESULT_IF_DENORMAL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct outcome got = conversion_apply(&rows[i].conversion, rows[i].operand);
        cr_expect(got.bits == rows[i].bits && got.certainty == rows[i].certainty,
                  "row %zu: %#" PRIx64 " with certainty %d", i, got.bits, got.certainty);
    }
}

Test(clc, a_literal_has_its_own_type)
{
    static const struct {
        enum scalar_type type;
        uint64_t bits;
        const char *text;
    } rows[] = {
        {SCALAR_CHAR, 0xFD, "(char)-3"},
        {SCALAR_INT, 0x80000000, "(-2147483647 - 1)"},
        {SCALAR_UINT, 7, "7u"},
        {SCALAR_LONG, ONES, "(-1L)"},
        {SCALAR_ULONG, TOP, "0x8000000000000000UL"},
        {SCALAR_FLOAT, 0x80000000, "(-0.0f)"},
        {SCALAR_FLOAT, 0x3F400000, "0.75f"},
        {SCALAR_FLOAT, 0x3F800001, "0x1.000002p+0f"},
        {SCALAR_DOUBLE, 0x7FF0000000000000, "as_double(0x7ff0000000000000ul)"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct strbuf text = {0};
        scalar_add_literal(&text, rows[i].type, rows[i].bits);
        cr_expect_str_eq(strbuf_text(&text), rows[i].text);
        strbuf_release(&text);
    }
}

Test(clc, corner_values_are_distinct_and_fit_their_type)
{
    for (enum scalar_type type = 0; type < SCALAR_TYPE_COUNT; type++)
        for (size_t i = 0; i < scalar_corner_count(type); i++) {
            cr_assert_eq(scalar_corner(type, i), scalar_wrap(type, scalar_corner(type, i)));
            for (size_t k = 0; k < i; k++)
                cr_assert_neq(scalar_corner(type, i), scalar_corner(type, k), "%s: %zu", scalar_name(type),
                              i);
        }
}
