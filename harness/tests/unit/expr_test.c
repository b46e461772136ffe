#include "base/random.h"
#include "model/expr.h"
#include "plan/plan.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static const struct symbols device = {
    .values = {[SYMBOL_MAX_ALLOC] = 1 << 30, [SYMBOL_WG] = 256, [SYMBOL_SIZE_MAX] = UINT64_MAX}};

/* The value in decimal, or else the error's message. */
static char *outcome(const char *text)
{
    struct arena arena = {0};
    struct strbuf out = {0};
    struct expr_error error;
    int128_t value = 0;
    const struct expr *expr = expr_parse(&arena, text, false, &error);
    if (expr && expr_evaluate(expr, &device, &value, &error))
        int128_write(value, &out);
    else
        strbuf_add(&out, error.message);
    arena_release(&arena);
    return strbuf_take(&out);
}

static void expect_value(const char *text, const char *wanted)
{
    char *got = outcome(text);
    cr_expect_str_eq(got, wanted, "%s gave %s, not %s", text, got, wanted);
    free(got);
}

static void expect_error(const char *text, const char *part)
{
    char *got = outcome(text);
    cr_expect(strstr(got, part), "%.80s gave %s, not %s", text, got, part);
    free(got);
}

Test(expr, precedence_and_association)
{
    expect_value("3*2^18+5", "786437");
    expect_value("2^3^2", "512");
    expect_value("-2^2", "-4");
    expect_value("10-3-2", "5");
    expect_value("100/7/2", "7");
    expect_value("-7/2", "-3");
    expect_value("-7%2", "-1");
    expect_value("min(wg, 9, 300) + MAX(1, 2)", "11");
    expect_value("0^0", "1");
}

Test(expr, numbers_as_people_write_them)
{
    expect_value("1_000_000", "1000000");
    expect_value("0x100", "256");
    expect_value("0XfF_fF", "65535");
    expect_value("0b101 + 0o17", "20");
    expect_value("64 MiB", "67108864");
    expect_value("64mib", "67108864");
    expect_value("4Ki+5", "4101");
    expect_value("2GB", "2000000000");
    expect_value("1.5GiB", "1610612736");
    expect_value("1e6", "1000000");
    expect_value("1.0E+06", "1000000");
    expect_value("1024.0", "1024");
    expect_value("1Ei", "1152921504606846976");
    expect_value("0B + 3 bytes", "3");
}

Test(expr, has_128_bits)
{
    expect_value("size_max+1", "18446744073709551616");
    expect_value("2^126-1+2^126", "170141183460469231731687303715884105727");
    expect_value("(-2)^127", "-170141183460469231731687303715884105728");
    expect_value("(-2)^127 % -1", "0");
    expect_value("1^(2^100)", "1");
    expect_error("2^127", "overflow");
    expect_error("(-2)^127 / -1", "overflow");
    expect_error("-(-2)^127", "overflow");
    expect_error("size_max*size_max", "overflow");
    expect_error("170141183460469231731687303715884105728", "overflow");
    expect_error("1e40", "overflow");
}

Test(expr, refuses_what_has_no_one_meaning)
{
    expect_error("1/(wg-256)", "division by zero");
    expect_error("1%0", "division by zero");
    expect_error("2^-1", "negative exponent");
    expect_error("1.5", "whole number");
    expect_error("010", "leading zero");
    expect_error("1,000", "comma");
    expect_error("2wg", "unknown unit");
    expect_error("1 000", "expected an operator");
    expect_error("max_aloc", "'max_alloc'");
    expect_error("i", "unknown symbol");
    expect_error("2\u22173", "U+2217");
    expect_error("min(1", "quotes");
    expect_error("", "at the end");
}

Test(expr, has_limits_on_depth_and_length)
{
    char text[LONGEST_EXPRESSION + 2] = {0};
    memset(text, '(', DEEPEST_EXPRESSION);
    expect_error(text, "nested deeper");
    memset(text, '1', sizeof text - 1);
    expect_error(text, "longer than");
}

Test(expr, formulas_take_decimals_and_the_index)
{
    struct arena arena = {0};
    struct expr_error error;
    const struct expr *expr = expr_parse(&arena, "2.5e-1f*i", true, &error);
    cr_assert(expr && expr->op == EXPR_MULTIPLY);
    cr_expect(expr->left->op == EXPR_REAL && expr->left->real == 0.25);
    cr_expect_eq(expr->right->op, EXPR_INDEX);
    cr_expect(isnan(expr_parse(&arena, "NaN", true, &error)->real));
    cr_expect_null(expr_parse(&arena, "1 + )", true, &error));
    cr_expect_eq(error.offset, 4);
    arena_release(&arena);
}

static void expect_c(const char *text, const char *wanted)
{
    struct arena arena = {0};
    struct strbuf out = {0};
    struct expr_error error;
    expr_write_c(expr_parse(&arena, text, false, &error), &device, &out);
    cr_expect_str_eq(strbuf_text(&out), wanted);
    strbuf_release(&out);
    arena_release(&arena);
}

Test(expr, in_c_keeps_symbols_unless_64_bits_would_change_the_value)
{
    expect_c("max_alloc+1", "(max_alloc + UINT64_C(1))");
    expect_c("min(wg^2, 4Ki+5)", "min_of(power(wg, UINT64_C(2)), UINT64_C(4101))");
    expect_c("(size_max+1)/2", "UINT64_C(9223372036854775808)");
    expect_c("max(wg-300, 1)", "UINT64_C(1)");
}

/* Writes a random expression, with no more parentheses than it needs, and computes it along the way. A long
 * double holds every whole number below 2^53 exactly, and a sample that leaves those is not used. */
struct sample {
    uint64_t stream;
    uint64_t draws;
    struct strbuf text;
    bool too_large;
    bool divides_by_zero;
};

enum level {
    SUM,
    PRODUCT,
    SIGNED,
    ATOM
};

static uint64_t below(struct sample *sample, uint64_t limit)
{
    return random_at(sample->stream, sample->draws++) % limit;
}

static long double leaf(struct sample *sample)
{
    static const struct {
        const char *format;
        long double unit;
    } forms[] = {{"%u", 1}, {"0x%X", 1}, {"%u Ki", 1024}, {"%ukb", 1000}, {"%u_0", 10}};
    const uint64_t form = below(sample, COUNT_OF(forms) + 1);
    const unsigned number = (unsigned)below(sample, 20);
    if (form == COUNT_OF(forms)) {
        strbuf_add(&sample->text, "wg");
        return 256;
    }
    strbuf_printf(&sample->text, forms[form].format, number);
    return number * forms[form].unit;
}

static long double grown(struct sample *sample, enum level least, uint32_t depth);

static long double binary(struct sample *sample, char op, enum level level, uint32_t depth)
{
    const long double left = grown(sample, level, depth);
    strbuf_printf(&sample->text, below(sample, 2) ? " %c " : "%c", op);
    const long double right = grown(sample, level + 1, depth);
    if (op == '+' || op == '-')
        return op == '+' ? left + right : left - right;
    if (op == '*')
        return left * right;
    sample->divides_by_zero |= right == 0;
    if (right == 0)
        return 0;
    return op == '%' ? fmodl(left, right) : (left - fmodl(left, right)) / right;
}

static long double operation(struct sample *sample, char op, enum level level, uint32_t depth)
{
    if (op == '~') {
        strbuf_add_char(&sample->text, '-');
        return -grown(sample, SIGNED, depth);
    }
    if (op == '^') {
        const long double base = grown(sample, ATOM, depth);
        const uint64_t exponent = below(sample, 4);
        strbuf_printf(&sample->text, "^%" PRIu64, exponent);
        return roundl(powl(base, (long double)exponent));
    }
    if (op != '<' && op != '>')
        return binary(sample, op, level, depth);
    strbuf_add(&sample->text, op == '<' ? "min(" : "max(");
    const long double left = grown(sample, SUM, depth);
    strbuf_add_char(&sample->text, ',');
    const long double right = grown(sample, SUM, depth);
    strbuf_add_char(&sample->text, ')');
    return op == '<' ? fminl(left, right) : fmaxl(left, right);
}

static long double grown(struct sample *sample, enum level least, uint32_t depth)
{
    static const char ops[] = "+-*/%~^<>";
    static const enum level levels[] = {SUM, SUM, PRODUCT, PRODUCT, PRODUCT, SIGNED, SIGNED, ATOM, ATOM};
    if (depth == 0 || below(sample, 5) == 0)
        return leaf(sample);
    const uint64_t which = below(sample, COUNT_OF(levels));
    strbuf_add(&sample->text, levels[which] < least ? "(" : "");
    const long double value = operation(sample, ops[which], levels[which], depth - 1);
    strbuf_add(&sample->text, levels[which] < least ? ")" : "");
    sample->too_large |= fabsl(value) >= 0x1p53L;
    return value;
}

Test(expr, agrees_with_an_evaluator_that_never_parses)
{
    size_t compared = 0;
    for (uint64_t seed = 1; seed <= 5000; seed++) {
        struct sample sample = {.stream = random_mix(seed)};
        struct strbuf wanted = {0};
        const long double value = grown(&sample, SUM, 5);
        if (!sample.too_large) {
            strbuf_printf(&wanted, "%" PRId64, (int64_t)value);
            expect_value(sample.text.data, sample.divides_by_zero ? "division by zero" : wanted.data);
            compared++;
        }
        strbuf_release(&wanted);
        strbuf_release(&sample.text);
    }
    cr_expect_gt(compared, 3000);
}

Test(quantity, integers_and_times_of_the_command_line)
{
    struct strbuf error = {0};
    uint64_t number = 0;
    double seconds = 0;
    cr_expect(parse_integer("4 GiB", &number, &error) && number == 4 * GIB);
    cr_expect(parse_duration("1h30m", &seconds, &error) && seconds == 5400);
    cr_expect(parse_duration("1.5 S", &seconds, &error) && seconds == 1.5);
    cr_expect(parse_duration("250ms", &seconds, &error) && seconds == 0.25);
    cr_expect(parse_duration("90", &seconds, &error) && seconds == 90);
    cr_expect_eq(error.length, 0);

    const char *const bad_integers[] = {"-1", "2^64", "max_alloc", "", "4x"};
    for (size_t i = 0; i < COUNT_OF(bad_integers); i++)
        cr_expect_not(parse_integer(bad_integers[i], &number, &error), "%s", bad_integers[i]);
    const char *const bad_times[] = {"-1s", "nan", "inf", "0x10s", "", "1m30", "2 weeks", "99999999999h"};
    for (size_t i = 0; i < COUNT_OF(bad_times); i++)
        cr_expect_not(parse_duration(bad_times[i], &seconds, &error), "%s", bad_times[i]);
    strbuf_release(&error);
}
