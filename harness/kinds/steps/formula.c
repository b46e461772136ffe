#include "kinds/steps/formula.h"

#include <math.h>
#include <string.h>

/* Each node of the tree is one loop over a batch, and each level of it has a batch on the stack. */
enum {
    BATCH = 256
};

struct batch {
    const struct symbols *symbols;
    uint64_t first;
    size_t count;
};

static bool is_leaf(const struct expr *node)
{
    return !node->left;
}

static int128_t constant_of(const struct expr *leaf, const struct symbols *symbols)
{
    return leaf->op == EXPR_SYMBOL ? (int128_t)symbols->values[leaf->symbol] : leaf->integer;
}

static const char *exact_power(int128_t base, int128_t exponent, int128_t *value)
{
    if (exponent < 0)
        return "a negative exponent";
    for (*value = 1; exponent > 0; exponent /= 2) {
        if (exponent % 2 && __builtin_mul_overflow(*value, base, value))
            return "overflow";
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base))
            return "overflow";
    }
    return NULL;
}

/* Returns the cause of a failure, or NULL. */
static const char *exact_operation(enum expr_op op, int128_t a, int128_t b, int128_t *value)
{
    switch (op) {
    case EXPR_NEGATE:
        return __builtin_sub_overflow((int128_t)0, a, value) ? "overflow" : NULL;
    case EXPR_ADD:
        return __builtin_add_overflow(a, b, value) ? "overflow" : NULL;
    case EXPR_SUBTRACT:
        return __builtin_sub_overflow(a, b, value) ? "overflow" : NULL;
    case EXPR_MULTIPLY:
        return __builtin_mul_overflow(a, b, value) ? "overflow" : NULL;
    case EXPR_POWER:
        return exact_power(a, b, value);
    case EXPR_MIN:
    case EXPR_MAX:
        *value = (a < b) == (op == EXPR_MIN) ? a : b;
        return NULL;
    default:
        if (b == 0)
            return "division by zero";
        if (b == -1)
            return exact_operation(EXPR_NEGATE, op == EXPR_DIVIDE ? a : 0, 0, value);
        *value = op == EXPR_DIVIDE ? a / b : a % b;
        return NULL;
    }
}

static const char *exact_at(const struct expr *node, const struct symbols *symbols, uint64_t index,
                            int128_t *value)
{
    if (is_leaf(node)) {
        *value = node->op == EXPR_INDEX ? (int128_t)index : constant_of(node, symbols);
        return NULL;
    }
    int128_t a = 0;
    int128_t b = 0;
    const char *cause = exact_at(node->left, symbols, index, &a);
    if (!cause && node->right)
        cause = exact_at(node->right, symbols, index, &b);
    return cause ? cause : exact_operation(node->op, a, b, value);
}

/* A 32-bit division is several times quicker, and nearly always enough. */
static bool quick_division(enum expr_op op, int64_t *a, const int64_t *b, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        if (b[k] <= 0)
            return false;
        if (a[k] >= 0 && (b[k] & (b[k] - 1)) == 0)
            a[k] = op == EXPR_DIVIDE ? a[k] >> __builtin_ctzll((uint64_t)b[k]) : a[k] & (b[k] - 1);
        else if (((uint64_t)a[k] | (uint64_t)b[k]) <= UINT32_MAX)
            a[k] = op == EXPR_DIVIDE ? (uint32_t)a[k] / (uint32_t)b[k] : (uint32_t)a[k] % (uint32_t)b[k];
        else
            a[k] = op == EXPR_DIVIDE ? a[k] / b[k] : a[k] % b[k];
    }
    return true;
}

static bool quick_operation(enum expr_op op, int64_t *a, const int64_t *b, size_t count)
{
    bool overflow = false;
    switch (op) {
    case EXPR_ADD:
        for (size_t k = 0; k < count; k++)
            overflow |= __builtin_add_overflow(a[k], b[k], &a[k]);
        return !overflow;
    case EXPR_SUBTRACT:
        for (size_t k = 0; k < count; k++)
            overflow |= __builtin_sub_overflow(a[k], b[k], &a[k]);
        return !overflow;
    case EXPR_NEGATE:
        for (size_t k = 0; k < count; k++)
            overflow |= __builtin_sub_overflow((int64_t)0, a[k], &a[k]);
        return !overflow;
    case EXPR_MULTIPLY:
        for (size_t k = 0; k < count; k++)
            overflow |= __builtin_mul_overflow(a[k], b[k], &a[k]);
        return !overflow;
    case EXPR_MIN:
    case EXPR_MAX:
        for (size_t k = 0; k < count; k++)
            a[k] = (a[k] < b[k]) == (op == EXPR_MIN) ? a[k] : b[k];
        return true;
    case EXPR_POWER:
        return false;
    default:
        return quick_division(op, a, b, count);
    }
}

/* In 64 bits. False where that is not enough, or anything else is amiss: exact_at() then decides. */
static bool quick_batch(const struct expr *node, const struct batch *batch, int64_t *out)
{
    if (node->op == EXPR_INDEX) {
        for (size_t k = 0; k < batch->count; k++)
            out[k] = (int64_t)(batch->first + k);
        return batch->first <= INT64_MAX - BATCH;
    }
    if (!expr_contains(node, EXPR_INDEX)) {
        int128_t value = 0;
        if (exact_at(node, batch->symbols, 0, &value) || value != (int64_t)value)
            return false;
        for (size_t k = 0; k < batch->count; k++)
            out[k] = (int64_t)value;
        return true;
    }
    int64_t right[BATCH];
    if (!quick_batch(node->left, batch, out))
        return false;
    if (node->op == EXPR_NEGATE)
        return quick_operation(node->op, out, out, batch->count);
    return quick_batch(node->right, batch, right) && quick_operation(node->op, out, right, batch->count);
}

static bool integer_batch(const struct expr *formula, const struct batch *batch, int64_t *out,
                          struct formula_error *error)
{
    if (quick_batch(formula, batch, out))
        return true;
    for (size_t k = 0; k < batch->count; k++) {
        int128_t value = 0;
        *error = (struct formula_error){exact_at(formula, batch->symbols, batch->first + k, &value),
                                        batch->first + k};
        if (error->cause)
            return false;
        out[k] = (int64_t)(uint64_t)value;
    }
    return true;
}

/* fmod() takes time in proportion to the quotient's bits. */
static double real_remainder(double a, double b)
{
    bool whole =
        a >= 0 && a <= UINT32_MAX && b >= 1 && b <= UINT32_MAX && a == (uint32_t)a && b == (uint32_t)b;
    return whole ? (uint32_t)a % (uint32_t)b : fmod(a, b);
}

static void real_operation(enum expr_op op, double *a, const double *b, size_t count)
{
    switch (op) {
    case EXPR_ADD:
        for (size_t k = 0; k < count; k++)
            a[k] += b[k];
        return;
    case EXPR_SUBTRACT:
        for (size_t k = 0; k < count; k++)
            a[k] -= b[k];
        return;
    case EXPR_MULTIPLY:
        for (size_t k = 0; k < count; k++)
            a[k] *= b[k];
        return;
    case EXPR_DIVIDE:
        for (size_t k = 0; k < count; k++)
            a[k] /= b[k];
        return;
    case EXPR_REMAINDER:
        for (size_t k = 0; k < count; k++)
            a[k] = real_remainder(a[k], b[k]);
        return;
    default:
        for (size_t k = 0; k < count; k++)
            a[k] = (op == EXPR_POWER ? pow : op == EXPR_MIN ? fmin : fmax)(a[k], b[k]);
    }
}

static void real_batch(const struct expr *node, const struct batch *batch, double *out)
{
    if (node->op == EXPR_INDEX) {
        for (size_t k = 0; k < batch->count; k++)
            out[k] = (double)batch->first + (int32_t)k;
    } else if (is_leaf(node)) {
        double value = node->op == EXPR_REAL ? node->real : (double)constant_of(node, batch->symbols);
        for (size_t k = 0; k < batch->count; k++)
            out[k] = value;
    } else if (node->op == EXPR_NEGATE) {
        real_batch(node->left, batch, out);
        for (size_t k = 0; k < batch->count; k++)
            out[k] = -out[k];
    } else {
        double right[BATCH];
        real_batch(node->left, batch, out);
        real_batch(node->right, batch, right);
        real_operation(node->op, out, right, batch->count);
    }
}

static void store_integers(const int64_t *values, size_t count, size_t size, void *out)
{
    if (size == sizeof(uint8_t))
        for (size_t k = 0; k < count; k++)
            ((uint8_t *)out)[k] = (uint8_t)values[k];
    else if (size == sizeof(uint16_t))
        for (size_t k = 0; k < count; k++)
            ((uint16_t *)out)[k] = (uint16_t)values[k];
    else if (size == sizeof(uint32_t))
        for (size_t k = 0; k < count; k++)
            ((uint32_t *)out)[k] = (uint32_t)values[k];
    else
        memcpy(out, values, count * size);
}

static void store_reals(const double *values, size_t count, size_t size, void *out)
{
    if (size == sizeof(float))
        for (size_t k = 0; k < count; k++)
            ((float *)out)[k] = (float)values[k];
    else
        memcpy(out, values, count * size);
}

bool formula_fill(const struct expr *formula, const struct symbols *symbols, const struct element *element,
                  uint64_t first, size_t count, void *out, struct formula_error *error)
{
    for (size_t done = 0; done < count; done += BATCH) {
        struct batch batch = {symbols, first + done, min_u64(BATCH, count - done)};
        void *place = (char *)out + done * element->size;
        if (element->class == ELEMENT_FLOAT) {
            double reals[BATCH];
            real_batch(formula, &batch, reals);
            store_reals(reals, batch.count, element->size, place);
        } else {
            int64_t integers[BATCH];
            if (!integer_batch(formula, &batch, integers, error))
                return false;
            store_integers(integers, batch.count, element->size, place);
        }
    }
    return true;
}

bool formula_wraps(const struct expr *formula, const struct symbols *symbols, const struct element *element,
                   uint64_t index)
{
    int128_t value = 0;
    if (element->class == ELEMENT_FLOAT || exact_at(formula, symbols, index, &value))
        return false;
    const int128_t values = (int128_t)1 << (8 * element->size);
    const int128_t least = element->class == ELEMENT_SIGNED ? -values / 2 : 0;
    return value < least || value >= least + values;
}
