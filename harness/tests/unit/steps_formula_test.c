#include "base/random.h"
#include "kinds/steps/formula.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static const struct symbols no_symbols;

static bool fill(const char *text, const char *type, uint64_t first, size_t count, void *out,
                 struct formula_error *error)
{
    struct arena arena = {0};
    struct expr_error parse_error;
    const struct expr *formula = expr_parse(&arena, text, true, &parse_error);
    cr_assert(formula, "%s: %s", text, parse_error.message);
    bool filled = formula_fill(formula, (struct expr_scope){.symbols = &no_symbols}, element_named(type),
                               first, count, out, error);
    arena_release(&arena);
    return filled;
}

Test(steps_formula, integers_wrap_into_their_type)
{
    struct formula_error error;
    uint8_t bytes[3];
    int16_t shorts[2];
    uint64_t longs[2];
    cr_assert(fill("1-i", "uchar", 0, 3, bytes, &error));
    cr_expect_arr_eq(bytes, ((uint8_t[]){1, 0, 255}), sizeof bytes);
    cr_assert(fill("32767+i", "short", 0, 2, shorts, &error));
    cr_expect_arr_eq(shorts, ((int16_t[]){32767, -32768}), sizeof shorts);
    cr_assert(fill("2^100*i/2^99 + 2^64-1", "ulong", 0, 2, longs, &error));
    cr_expect_arr_eq(longs, ((uint64_t[]){UINT64_MAX, 1}), sizeof longs);
}

Test(steps_formula, floats_are_computed_in_double)
{
    struct formula_error error;
    float floats[3];
    double doubles[2];
    cr_assert(fill("i/2 + (i+0.5)%2", "float", 1, 3, floats, &error));
    cr_expect_arr_eq(floats, ((float[]){2, 1.5F, 3}), sizeof floats);
    cr_assert(fill("max(-1, min(2^-i, 1/i))", "double", 0, 2, doubles, &error));
    cr_expect_arr_eq(doubles, ((double[]){1, 0.5}), sizeof doubles);
    cr_assert(fill("i/i", "double", 0, 1, doubles, &error));
    cr_expect(isnan(doubles[0]));
}

Test(steps_formula, operators_and_functions)
{
    static const struct {
        const char *text;
        int64_t at_five;
    } rows[] = {
        {"i % 3 == 2 ? 7 : 1/(i-5)", 7},
        {"i < 5 ? 1 : i < 6 ? 2 : 3", 2},
        {"i & 6 == 4", 1},
        {"1 << i | 3", 35},
        {"-i >> 1", -3},
        {"xor(i, 3, 8)", 14},
        {"~i", -6},
        {"!i + 2*!0", 2},
        {"i > 9 && 1/(i-5)", 0},
        {"i >= 5 || 1/(i-5)", 1},
        {"(i <= 4) + (i != 4)", 1},
        {"round(i/2.0)", 3},
        {"rint(i/2.0)", 2},
        {"floor(-i/2.0) + 10*ceil(i/2)", 17},
        {"clamp(i, 0, 3) + abs(-i)", 8},
        {"floor(100*sqrt(i))", 223},
        {"floor(2^100+i) - 2^100", 5},
        {"float(0.1) != 0.1", 1},
        {"nan == nan", 0},
        {"2^64-1 > 2^64-2", 1},
    };
    struct formula_error error;
    for (size_t k = 0; k < COUNT_OF(rows); k++) {
        int64_t got = -99;
        cr_expect(fill(rows[k].text, "long", 5, 1, &got, &error) && got == rows[k].at_five,
                  "%s gave %" PRId64, rows[k].text, got);
    }
    double reals[2];
    cr_assert(fill("i % 3 == 0 ? sin(i+1) : (i | 2)/2", "double", 0, 2, reals, &error));
    cr_expect_arr_eq(reals, ((double[]){sin(1), 1.5}), sizeof reals);
    int32_t whole = 0;
    cr_expect(!fill("sqrt(i)", "int", 2, 1, &whole, &error));
    cr_expect(!fill("1 << 127+i", "int", 0, 1, &whole, &error));
    cr_expect(!fill("i & 0.5", "int", 0, 1, &whole, &error));
}

Test(steps_formula, random_numbers_have_32_bits_whatever_the_type)
{
    struct formula_error error;
    uint64_t integers[100];
    double reals[100];
    cr_assert(fill("random(i)", "ulong", 0, 100, integers, &error) &&
              fill("random(i)", "double", 0, 100, reals, &error));
    uint64_t seen = 0;
    for (size_t k = 0; k < 100; k++) {
        cr_expect_eq(reals[k], (double)integers[k]);
        seen |= integers[k];
    }
    cr_expect_eq(seen, UINT32_MAX);
}

Test(steps_formula, a_failure_names_its_cause_and_element)
{
    struct formula_error error;
    uint32_t words[1000];
    cr_assert(!fill("7/(i-700)", "uint", 0, 1000, words, &error));
    cr_expect_str_eq(error.cause, "division by zero");
    cr_expect_eq(error.index, 700);
    cr_assert(!fill("2^i", "uint", 100, 1000, words, &error));
    cr_expect(strstr(error.cause, "overflow"));
    cr_expect_eq(error.index, 127);
}

/* Writes one random formula twice: over `i`, and over the symbol `size`. */
static void write_random(uint64_t *state, int depth, struct strbuf texts[2])
{
    static const char *const leaves[] = {"0",          "1",    "3",    "8",    "251",
                                         "2654435761", "2^32", "2^62", "2^63", "2^64"};
    static const char *const forms[][3] = {{"(", "+", ")"},    {"(", "-", ")"},    {"(", "*", ")"},
                                           {"(", "/", ")"},    {"(", "%", ")"},    {"min(", ",", ")"},
                                           {"max(", ",", ")"}, {"(-(", ")+", ")"}, {"((", "%5)^(", "%4))"}};
    uint64_t choice = random_mix(++*state);
    if (depth == 0 || choice % 5 == 0) {
        const char *leaf = choice / 5 % 2 ? leaves[choice / 10 % COUNT_OF(leaves)] : NULL;
        strbuf_add(&texts[0], leaf ? leaf : "i");
        strbuf_add(&texts[1], leaf ? leaf : "size");
        return;
    }
    for (size_t part = 0; part < 3; part++) {
        strbuf_add(&texts[0], forms[choice / 5 % COUNT_OF(forms)][part]);
        strbuf_add(&texts[1], forms[choice / 5 % COUNT_OF(forms)][part]);
        if (part < 2)
            write_random(state, depth - 1, texts);
    }
}

Test(steps_formula, batches_agree_with_the_expression_evaluator)
{
    enum {
        COUNT = 300
    };
    static const uint64_t starts[] = {0, UINT32_MAX - 100, INT64_MAX - 100};
    size_t compared = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        struct arena arena = {0};
        struct strbuf texts[2] = {{0}};
        struct expr_error ignored;
        struct formula_error error = {0};
        uint64_t state = seed << 20;
        uint64_t first = starts[seed % COUNT_OF(starts)];
        uint64_t got[COUNT];
        write_random(&state, 4, texts);
        bool filled = fill(texts[0].data, "ulong", first, COUNT, got, &error);
        const struct expr *reference = expr_parse(&arena, texts[1].data, false, &ignored);
        cr_assert(reference, "%s", texts[1].data);
        for (uint64_t k = 0; k < COUNT; k++) {
            struct symbols symbols = {.values[SYMBOL_SIZE] = first + k};
            int128_t wanted = 0;
            if (!expr_evaluate(reference, &symbols, &wanted, &ignored)) {
                cr_assert(!filled && error.index == first + k, "%s must fail at %" PRIu64, texts[0].data,
                          first + k);
                break;
            }
            if (filled && got[k] != (uint64_t)wanted)
                cr_assert_fail("%s is wrong at %" PRIu64, texts[0].data, first + k);
            compared += filled;
        }
        strbuf_release(&texts[0]);
        strbuf_release(&texts[1]);
        arena_release(&arena);
    }
    cr_expect_gt(compared, 200000);
}
