/* Formulas over the element index `i`, for whole arrays at a time.
 *
 * For an integer type a formula is computed exactly, in 128 bits, and then wraps into the type. For float and
 * double it is computed in double, so that 1/2 is a half. */
#pragma once

#include "model/expr.h"
#include "testlib/element.h"

struct formula_error {
    const char *cause;
    uint64_t index;
};

/* Stores the elements `first` to `first + count - 1`. Fails on overflow and on an integer division by zero.
 */
bool formula_fill(const struct expr *formula, struct expr_scope scope, const struct element *element,
                  uint64_t first, size_t count, void *out, struct formula_error *error);

/* Whether the formula's value at `index` is outside the range of an integer type. */
bool formula_wraps(const struct expr *formula, const struct symbols *symbols, const struct element *element,
                   uint64_t index);
