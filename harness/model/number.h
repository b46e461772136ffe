/* Number literals: 1_000_000, 0x100, 0b101, 64 MiB, 1.5GiB, 1e6. */
#pragma once

#include "model/expr.h"

/* Reads the literal at `*text` into `literal`, and moves `*text` past it. With `formula`, one that has a
 * point or an exponent is an EXPR_REAL; otherwise it must come to a whole number. Returns NULL, or the cause
 * of failure. */
const char *number_parse(const char **text, bool formula, struct expr *literal);
