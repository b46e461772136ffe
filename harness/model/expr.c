#include "model/expr.h"

#include "base/random.h"

#include <stdio.h>

const char *const symbol_names[SYMBOL_COUNT] = {
    [SYMBOL_MAX_ALLOC] = "max_alloc",
    [SYMBOL_GLOBAL_MEM] = "global_mem",
    [SYMBOL_LOCAL_MEM] = "local_mem",
    [SYMBOL_CONSTANT_MEM] = "constant_mem",
    [SYMBOL_MAX_PARAMETER] = "max_parameter",
    [SYMBOL_ALIGN] = "align",
    [SYMBOL_MAX_WG] = "max_wg",
    [SYMBOL_MAX_WG_X] = "max_wg_x",
    [SYMBOL_MAX_WG_Y] = "max_wg_y",
    [SYMBOL_MAX_WG_Z] = "max_wg_z",
    [SYMBOL_WG] = "wg",
    [SYMBOL_COMPUTE_UNITS] = "compute_units",
    [SYMBOL_PAGE] = "page",
    [SYMBOL_SIZE_MAX] = "size_max",
    [SYMBOL_GROUP] = "group",
    [SYMBOL_TILE] = "tile",
    [SYMBOL_SIZE] = "size",
};

static bool fail(struct expr_error *error, const char *cause)
{
    error->offset = 0;
    (void)snprintf(error->message, sizeof error->message, "%s", cause);
    return false;
}

static bool fits(bool overflowed, struct expr_error *error)
{
    return !overflowed || fail(error, "overflow: the value does not fit in 128 bits");
}

static bool power(int128_t base, int128_t exponent, int128_t *value, struct expr_error *error)
{
    if (exponent < 0)
        return fail(error, "a negative exponent gives no whole number");
    bool overflowed = false;
    for (*value = 1; exponent > 0 && !overflowed; exponent >>= 1) {
        if (exponent & 1)
            overflowed = __builtin_mul_overflow(*value, base, value);
        if (exponent > 1 && !overflowed)
            overflowed = __builtin_mul_overflow(base, base, &base);
    }
    return fits(overflowed, error);
}

static bool divide(enum expr_op op, int128_t left, int128_t right, int128_t *value, struct expr_error *error)
{
    if (right == 0)
        return fail(error, "division by zero");
    /* The most negative number over -1 overflows, and C leaves even its remainder undefined. */
    if (right == -1)
        return fits(__builtin_mul_overflow(left, (int128_t)(op == EXPR_DIVIDE ? -1 : 0), value), error);
    *value = op == EXPR_DIVIDE ? left / right : left % right;
    return true;
}

static bool draw(uint64_t stream, uint64_t number, int128_t from, int128_t to, int128_t *value,
                 struct expr_error *error)
{
    if (from < 0 || to > UINT64_MAX || from > to)
        return fail(error, "there is no number between `from` and `to`");
    *value = from + random_at(hash_text(stream, "random"), number) % (to - from + 1);
    return true;
}

bool expr_evaluate(const struct expr *expr, const struct symbols *symbols, int128_t *value,
                   struct expr_error *error)
{
    int128_t left = 0;
    int128_t right = 0;
    if ((expr->left && !expr_evaluate(expr->left, symbols, &left, error)) ||
        (expr->right && !expr_evaluate(expr->right, symbols, &right, error)))
        return false;
    if (!symbols && (expr->op == EXPR_SYMBOL || expr->op == EXPR_RANDOM))
        return fail(error, "a constant is needed, and this depends on the device");

    switch (expr->op) {
    case EXPR_INTEGER:
        *value = expr->integer;
        return true;
    case EXPR_SYMBOL:
        *value = symbols->values[expr->symbol];
        return true;
    case EXPR_RANDOM:
        return draw(symbols->stream, (uint64_t)expr->integer, left, right, value, error);
    case EXPR_NEGATE:
        return fits(__builtin_sub_overflow((int128_t)0, left, value), error);
    case EXPR_ADD:
        return fits(__builtin_add_overflow(left, right, value), error);
    case EXPR_SUBTRACT:
        return fits(__builtin_sub_overflow(left, right, value), error);
    case EXPR_MULTIPLY:
        return fits(__builtin_mul_overflow(left, right, value), error);
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
        return divide(expr->op, left, right, value, error);
    case EXPR_POWER:
        return power(left, right, value, error);
    case EXPR_MIN:
    case EXPR_MAX:
        *value = (left < right) == (expr->op == EXPR_MIN) ? left : right;
        return true;
    case EXPR_REAL:
    case EXPR_INDEX:
        break;
    }
    return fail(error, "a whole number is needed");
}

bool expr_contains(const struct expr *expr, enum expr_op op)
{
    return expr && (expr->op == op || expr_contains(expr->left, op) || expr_contains(expr->right, op));
}

uint32_t expr_symbols(const struct expr *expr)
{
    if (!expr)
        return 0;
    return expr->op == EXPR_SYMBOL ? 1U << expr->symbol
                                   : expr_symbols(expr->left) | expr_symbols(expr->right);
}

bool expr_is_constant(const struct expr *expr)
{
    if (expr->op == EXPR_SYMBOL || expr->op == EXPR_RANDOM || expr->op == EXPR_REAL || expr->op == EXPR_INDEX)
        return false;
    return (!expr->left || expr_is_constant(expr->left)) && (!expr->right || expr_is_constant(expr->right));
}

void int128_write(int128_t number, struct strbuf *out)
{
    char digits[40];
    size_t start = sizeof digits;
    uint128_t rest = number < 0 ? -(uint128_t)number : (uint128_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        digits[--start] = '-';
    strbuf_add_bytes(out, digits + start, sizeof digits - start);
}

static bool fits_64_bits(const struct expr *expr, const struct symbols *symbols)
{
    int128_t value = 0;
    struct expr_error error;
    return !expr || (expr_evaluate(expr, symbols, &value, &error) && value >= 0 && value <= UINT64_MAX);
}

void expr_write_c(const struct expr *expr, const struct symbols *symbols, struct strbuf *out)
{
    static const struct {
        const char *function;
        const char *between;
    } spellings[] = {
        [EXPR_ADD] = {"", " + "},      [EXPR_SUBTRACT] = {"", " - "},  [EXPR_MULTIPLY] = {"", " * "},
        [EXPR_DIVIDE] = {"", " / "},   [EXPR_REMAINDER] = {"", " % "}, [EXPR_POWER] = {"power", ", "},
        [EXPR_MIN] = {"min_of", ", "}, [EXPR_MAX] = {"max_of", ", "},
    };
    /* C computes in 64 unsigned bits, so a part whose operands do not fit those is written as its value. */
    const bool as_written = expr->left && expr->right && expr->op != EXPR_RANDOM && expr_symbols(expr) != 0 &&
                            fits_64_bits(expr->left, symbols) && fits_64_bits(expr->right, symbols);
    if (expr->op == EXPR_SYMBOL) {
        strbuf_add(out, symbol_names[expr->symbol]);
    } else if (as_written) {
        strbuf_printf(out, "%s(", spellings[expr->op].function);
        expr_write_c(expr->left, symbols, out);
        strbuf_add(out, spellings[expr->op].between);
        expr_write_c(expr->right, symbols, out);
        strbuf_add_char(out, ')');
    } else {
        int128_t value = 0;
        struct expr_error error;
        if (!expr_evaluate(expr, symbols, &value, &error))
            die("an expression was written as C before it was bound: %s", error.message);
        strbuf_printf(out, "UINT64_C(%" PRIu64 ")", (uint64_t)value);
    }
}
