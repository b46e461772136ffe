/* What the steps tell the recorder (device/recorder.h), from which their reproducer is printed. In an
 * ordinary run these functions do nothing. */
#pragma once

#include "device/recorder.h"
#include "kinds/steps/run.h"

/* record_numbers.c: numbers that come from a device's limit stay expressions of that limit. */
/* A KEY_INTEGER in C. NULL where no limit has a part in it. */
const char *limit_in_c(struct interpreter *interpreter, struct param number);
/* The same, but the number itself in place of NULL. */
const char *number_in_c(struct interpreter *interpreter, struct param number);
/* The product of two numbers, each with its text or NULL. NULL where both are plain. */
const char *product_in_c(struct interpreter *interpreter, uint64_t a, const char *a_text, uint64_t b,
                         const char *b_text);
/* Until record_plain_numbers(), `value` is printed as `text`, in which `$o` is `object`. NULL does nothing.
 */
void record_limit(struct interpreter *interpreter, uint64_t value, const char *text, const void *object);
/* The same for all that the step's reading has noted. */
void record_limits_of(struct interpreter *interpreter, const struct step *step);
void record_plain_numbers(struct interpreter *interpreter);

/* record_formula.c: formulas over what the driver gave. */
/* States that the formula should have held at `index`. */
void record_assertion(struct interpreter *interpreter, const struct expr *formula, uint64_t index);
/* States that the element at `got` should have had the formula's value, which is at `wanted`. */
void record_element(struct interpreter *interpreter, const struct element *element, const void *got,
                    const struct expr *formula, uint64_t index, const void *wanted);
/* States that the reproducer means something only where the formula holds, or only where it does not. */
void record_branch(struct interpreter *interpreter, const struct expr *formula, bool holds);
/* For a formula whose value goes into a call. With `may_vary` it stays an expression where it can. Otherwise,
 * where the driver gave it, the reproducer runs only on one that gives the same. */
void record_argument(struct interpreter *interpreter, const struct expr *formula, uint64_t value,
                     bool may_vary);
/* A string literal that is safe within a condition. */
const char *text_in_c(struct interpreter *interpreter, const char *text);
