/* The value of an expression. Each function here returns the cause of a failure, or NULL. */
#include "model/expr.h"

#include "base/random.h"

#include <math.h>
#include <stdio.h>

static const char overflow[] = "overflow: the value does not fit in 128 bits";
static const char not_whole[] = "a whole number is needed";

static double to_float(double value)
{
    return (float)value;
}

const struct expr_function expr_functions[] = {
    {"floor", floor, true}, {"ceil", ceil, true},       {"trunc", trunc, true}, {"round", round, true},
    {"rint", rint, true},   {"float", to_float, false}, {"sqrt", sqrt, false},  {"exp", exp, false},
    {"log", log, false},    {"log2", log2, false},      {"sin", sin, false},    {"cos", cos, false},
    {"tan", tan, false},    {"atan", atan, false},      {"tanh", tanh, false},  {0},
};

double expr_value_real(struct expr_value value)
{
    return value.is_real ? value.real : (double)value.integer;
}

static struct expr_value real_value(double real)
{
    return (struct expr_value){.is_real = true, .real = real};
}

static const char *make_whole(struct expr_value *value)
{
    if (!value->is_real)
        return NULL;
    if (!(fabs(value->real) < 0x1p127) || value->real != floor(value->real))
        return not_whole;
    *value = (struct expr_value){.integer = (int128_t)value->real};
    return NULL;
}

static const char *power(int128_t base, int128_t exponent, int128_t *value)
{
    if (exponent < 0)
        return "a negative exponent gives no whole number";
    for (*value = 1; exponent > 0; exponent >>= 1) {
        if ((exponent & 1) && __builtin_mul_overflow(*value, base, value))
            return overflow;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base))
            return overflow;
    }
    return NULL;
}

static const char *divide(enum expr_op op, int128_t left, int128_t right, int128_t *value)
{
    if (right == 0)
        return "division by zero";
    /* The most negative number over -1 overflows, and C leaves even its remainder undefined. */
    if (right == -1)
        return __builtin_mul_overflow(left, (int128_t)(op == EXPR_DIVIDE ? -1 : 0), value) ? overflow : NULL;
    *value = op == EXPR_DIVIDE ? left / right : left % right;
    return NULL;
}

static const char *exact_arithmetic(enum expr_op op, int128_t left, int128_t right, int128_t *value)
{
    switch (op) {
    case EXPR_NEGATE:
    case EXPR_ABSOLUTE:
        return __builtin_mul_overflow(left, (int128_t)(op == EXPR_NEGATE || left < 0 ? -1 : 1), value)
                   ? overflow
                   : NULL;
    case EXPR_ADD:
        return __builtin_add_overflow(left, right, value) ? overflow : NULL;
    case EXPR_SUBTRACT:
        return __builtin_sub_overflow(left, right, value) ? overflow : NULL;
    case EXPR_MULTIPLY:
        return __builtin_mul_overflow(left, right, value) ? overflow : NULL;
    case EXPR_POWER:
        return power(left, right, value);
    case EXPR_MIN:
    case EXPR_MAX:
        *value = (left < right) == (op == EXPR_MIN) ? left : right;
        return NULL;
    default:
        return divide(op, left, right, value);
    }
}

static double real_arithmetic(enum expr_op op, double left, double right)
{
    switch (op) {
    case EXPR_NEGATE:
        return -left;
    case EXPR_ABSOLUTE:
        return fabs(left);
    case EXPR_ADD:
        return left + right;
    case EXPR_SUBTRACT:
        return left - right;
    case EXPR_MULTIPLY:
        return left * right;
    case EXPR_DIVIDE:
        return left / right;
    case EXPR_REMAINDER:
        return fmod(left, right);
    case EXPR_POWER:
        return pow(left, right);
    default:
        return op == EXPR_MIN ? fmin(left, right) : fmax(left, right);
    }
}

static const char *bit_operation(enum expr_op op, int128_t left, int128_t right, int128_t *value)
{
    if (op == EXPR_BIT_AND)
        *value = left & right;
    else if (op == EXPR_BIT_OR)
        *value = left | right;
    else if (op == EXPR_BIT_XOR)
        *value = left ^ right;
    else if (right < 0 || right > 126)
        return "a shift is by 0 to 126 bits";
    else if (op == EXPR_SHIFT_RIGHT)
        *value = left >> right;
    else if (__builtin_mul_overflow(left, (int128_t)1 << right, value))
        return overflow;
    return NULL;
}

static bool compare(enum expr_op op, struct expr_value left, struct expr_value right)
{
    const bool exact = !left.is_real && !right.is_real;
    const bool less = exact ? left.integer < right.integer : expr_value_real(left) < expr_value_real(right);
    const bool more = exact ? left.integer > right.integer : expr_value_real(left) > expr_value_real(right);
    const bool equal =
        exact ? left.integer == right.integer : expr_value_real(left) == expr_value_real(right);
    if (op == EXPR_EQUAL || op == EXPR_UNEQUAL)
        return equal == (op == EXPR_EQUAL);
    return (op == EXPR_LESS || op == EXPR_AT_MOST ? less : more) ||
           (equal && (op == EXPR_AT_MOST || op == EXPR_AT_LEAST));
}

static const char *draw(uint64_t stream, uint64_t number, int128_t from, int128_t to, int128_t *value)
{
    if (from < 0 || to > UINT64_MAX || from > to)
        return "there is no number between `from` and `to`";
    *value = from + random_at(hash_text(stream, "random"), number) % (to - from + 1);
    return NULL;
}

static const char *apply_to_integers(const struct expr *expr, const struct expr_scope *scope, int128_t left,
                                     int128_t right, struct expr_value *value)
{
    if (expr->op == EXPR_NAME)
        return scope->look_up ? scope->look_up(scope->names, expr->name, expr->left ? &left : NULL, value)
                              : "a name has no value before the test runs";
    if (expr->op >= EXPR_BIT_AND)
        return bit_operation(expr->op, left, right, &value->integer);
    if (!scope->symbols)
        return "a constant is needed, and this depends on the device";
    if (expr->op == EXPR_RANDOM)
        return draw(scope->symbols->stream, (uint64_t)expr->integer, left, right, &value->integer);
    value->integer = expr->op == EXPR_SYMBOL ? scope->symbols->values[expr->symbol]
                                             : random_at(scope->symbols->stream, (uint64_t)left) >> 32;
    return NULL;
}

static const char *apply(const struct expr *expr, const struct expr_scope *scope, struct expr_value left,
                         struct expr_value right, struct expr_value *value)
{
    const enum expr_op op = expr->op;
    const bool is_arithmetic = op >= EXPR_NEGATE && op <= EXPR_ABSOLUTE;
    if (is_arithmetic && !left.is_real && !right.is_real)
        return exact_arithmetic(op, left.integer, right.integer, &value->integer);
    if (is_arithmetic) {
        *value = real_value(real_arithmetic(op, expr_value_real(left), expr_value_real(right)));
    } else if (op == EXPR_INTEGER || op == EXPR_INDEX) {
        value->integer = op == EXPR_INDEX ? scope->index : expr->integer;
    } else if (op == EXPR_REAL) {
        *value = real_value(expr->real);
    } else if (op == EXPR_FUNCTION) {
        const bool whole = expr->function->whole;
        *value = whole && !left.is_real ? left : real_value(expr->function->compute(expr_value_real(left)));
        return whole && !scope->in_double ? make_whole(value) : NULL;
    } else if (op >= EXPR_EQUAL) {
        value->integer = compare(op, left, right);
    } else {
        return make_whole(&left) || make_whole(&right)
                   ? not_whole
                   : apply_to_integers(expr, scope, left.integer, right.integer, value);
    }
    return NULL;
}

/* These compute only the operands that they need. */
static const char *choose(const struct expr *expr, const struct expr_scope *scope, bool holds,
                          struct expr_value *value)
{
    if (expr->op == EXPR_CONDITION)
        return expr_compute(holds ? expr->right->left : expr->right->right, scope, value);
    const char *cause = NULL;
    if (holds == (expr->op == EXPR_AND)) {
        cause = expr_compute(expr->right, scope, value);
        holds = expr_value_real(*value) != 0;
    }
    *value = (struct expr_value){.integer = holds};
    return cause;
}

const char *expr_compute(const struct expr *expr, const struct expr_scope *scope, struct expr_value *value)
{
    struct expr_value left = {0};
    struct expr_value right = {0};
    *value = left;
    const bool is_lazy = expr->op >= EXPR_AND;
    const char *cause = expr->left ? expr_compute(expr->left, scope, &left) : NULL;
    if (!cause && expr->right && !is_lazy)
        cause = expr_compute(expr->right, scope, &right);
    if (!cause)
        cause = is_lazy && expr->right ? choose(expr, scope, expr_value_real(left) != 0, value)
                                       : apply(expr, scope, left, right, value);
    if (scope->in_double)
        *value = real_value(expr_value_real(*value));
    return cause;
}

bool expr_evaluate(const struct expr *expr, const struct symbols *symbols, int128_t *value,
                   struct expr_error *error)
{
    struct expr_value result;
    const char *cause = expr_contains(expr, EXPR_INDEX)
                            ? not_whole
                            : expr_compute(expr, &(struct expr_scope){.symbols = symbols}, &result);
    if (!cause && result.is_real)
        cause = not_whole;
    if (!cause) {
        *value = result.integer;
        return true;
    }
    error->offset = 0;
    (void)snprintf(error->message, sizeof error->message, "%s", cause);
    return false;
}
