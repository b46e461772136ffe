#include "model/expr.h"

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
    if (expr->op == EXPR_SYMBOL || expr->op == EXPR_RANDOM || expr->op == EXPR_REAL ||
        expr->op == EXPR_INDEX || expr->op == EXPR_NAME || expr->op == EXPR_HASH)
        return false;
    return (!expr->left || expr_is_constant(expr->left)) && (!expr->right || expr_is_constant(expr->right));
}

bool expr_is_real(const struct expr *expr)
{
    if (!expr)
        return false;
    if (expr->op == EXPR_FUNCTION)
        return !expr->function->whole;
    if (expr->op == EXPR_CONDITION)
        return expr_is_real(expr->right);
    if (expr->op >= EXPR_NAME && expr->op <= EXPR_OR)
        return false;
    return expr->op == EXPR_REAL || expr_is_real(expr->left) || expr_is_real(expr->right);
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
