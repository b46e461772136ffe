#include "kinds/steps/formula.h"

#include <math.h>
#include <string.h>

/* Each node of the tree is one loop over a batch, and each level of it has a batch on the stack. */
enum {
    BATCH = 256
};

struct batch {
    const struct expr_scope *scope;
    uint64_t first;
    size_t count;
};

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
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
        return quick_division(op, a, b, count);
    default:
        return false;
    }
}

/* In 64 bits. False where that is not enough, or anything else is amiss: expr_compute() then decides. */
static bool quick_batch(const struct expr *node, const struct batch *batch, int64_t *out)
{
    if (node->op == EXPR_INDEX) {
        for (size_t k = 0; k < batch->count; k++)
            out[k] = (int64_t)(batch->first + k);
        return batch->first <= INT64_MAX - BATCH;
    }
    if (!expr_contains(node, EXPR_INDEX)) {
        struct expr_value value;
        if (expr_compute(node, batch->scope, &value) || value.is_real ||
            value.integer != (int64_t)value.integer)
            return false;
        for (size_t k = 0; k < batch->count; k++)
            out[k] = (int64_t)value.integer;
        return true;
    }
    if (node->op > EXPR_MAX)
        return false;
    int64_t right[BATCH];
    if (!quick_batch(node->left, batch, out))
        return false;
    if (node->op == EXPR_NEGATE)
        return quick_operation(node->op, out, out, batch->count);
    return quick_batch(node->right, batch, right) && quick_operation(node->op, out, right, batch->count);
}

static bool compute_at(const struct expr *node, const struct batch *batch, size_t k, struct expr_value *value,
                       struct formula_error *error)
{
    struct expr_scope scope = *batch->scope;
    scope.index = batch->first + k;
    *error = (struct formula_error){expr_compute(node, &scope, value), scope.index};
    return !error->cause;
}

static bool integer_batch(const struct expr *formula, const struct batch *batch, int64_t *out,
                          struct formula_error *error)
{
    if (quick_batch(formula, batch, out))
        return true;
    for (size_t k = 0; k < batch->count; k++) {
        struct expr_value value;
        if (compute_at(formula, batch, k, &value, error) && value.is_real)
            error->cause = "a decimal where a whole number is needed";
        if (error->cause)
            return false;
        out[k] = (int64_t)(uint64_t)value.integer;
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

static bool real_batch(const struct expr *node, const struct batch *batch, double *out,
                       struct formula_error *error)
{
    struct expr_value value;
    if (node->op == EXPR_INDEX) {
        for (size_t k = 0; k < batch->count; k++)
            out[k] = (double)batch->first + (int32_t)k;
    } else if (node->op >= EXPR_ADD && node->op <= EXPR_MAX) {
        double right[BATCH];
        if (!real_batch(node->left, batch, out, error) || !real_batch(node->right, batch, right, error))
            return false;
        real_operation(node->op, out, right, batch->count);
    } else {
        const bool varies = expr_contains(node, EXPR_INDEX);
        for (size_t k = 0; k < batch->count; k++) {
            if ((varies || k == 0) && !compute_at(node, batch, k, &value, error))
                return false;
            out[k] = varies || k == 0 ? expr_value_real(value) : out[0];
        }
    }
    return true;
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
        for (size_t k = 0; k < count; k++)
            element_store_real((char *)out + k * size, size, values[k]);
}

bool formula_fill(const struct expr *formula, struct expr_scope scope, const struct element *element,
                  uint64_t first, size_t count, void *out, struct formula_error *error)
{
    scope.in_double = element->class == ELEMENT_FLOAT;
    for (size_t done = 0; done < count; done += BATCH) {
        struct batch batch = {&scope, first + done, min_u64(BATCH, count - done)};
        void *place = (char *)out + done * element->size;
        if (element->class == ELEMENT_FLOAT) {
            double reals[BATCH];
            if (!real_batch(formula, &batch, reals, error))
                return false;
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
    struct expr_value value;
    if (element->class == ELEMENT_FLOAT ||
        expr_compute(formula, &(struct expr_scope){.symbols = symbols, .index = index}, &value))
        return false;
    const int128_t values = (int128_t)1 << (8 * element->size);
    const int128_t least = element->class == ELEMENT_SIGNED ? -values / 2 : 0;
    return value.integer < least || value.integer >= least + values;
}
