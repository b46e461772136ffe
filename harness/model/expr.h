/* Expressions: + - * / % ^, parentheses, min, max, units and device symbols, computed in 128 bits. */
#pragma once

#include "base/arena.h"
#include "base/strbuf.h"

enum symbol {
    SYMBOL_MAX_ALLOC,
    SYMBOL_GLOBAL_MEM,
    SYMBOL_LOCAL_MEM,
    SYMBOL_CONSTANT_MEM,
    SYMBOL_MAX_PARAMETER,
    SYMBOL_ALIGN, /* in bytes */
    SYMBOL_MAX_WG,
    SYMBOL_MAX_WG_X,
    SYMBOL_MAX_WG_Y,
    SYMBOL_MAX_WG_Z,
    SYMBOL_WG, /* the lesser of 256 and max_wg */
    SYMBOL_COMPUTE_UNITS,
    SYMBOL_PAGE, /* the host's page size */
    SYMBOL_SIZE_MAX,
    SYMBOL_GROUP, /* the test's own `group`, where it has one that is a number */
    SYMBOL_TILE,  /* the elements that one work-group handles, in kinds that have a `tile` function */
    SYMBOL_SIZE,  /* the test's own `size` */
    SYMBOL_COUNT
};

/* As a case spells them, by `enum symbol`. A reproducer has a variable of each name. */
extern const char *const symbol_names[SYMBOL_COUNT];

struct symbols {
    uint64_t values[SYMBOL_COUNT];
    uint64_t stream; /* from the seed and suite/case: the source of random sizes and of all test data */
};

enum expr_op {
    EXPR_INTEGER,
    EXPR_REAL,  /* formulas only */
    EXPR_INDEX, /* formulas only: `i` */
    EXPR_SYMBOL,
    EXPR_RANDOM, /* draw number `integer`, from left to right inclusive */
    EXPR_NEGATE, /* of left */
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE,
    EXPR_REMAINDER,
    EXPR_POWER,
    EXPR_MIN,
    EXPR_MAX,
};

/* The parser bounds the depth of the tree, so recursion over it is safe. */
struct expr {
    enum expr_op op;
    int128_t integer;
    double real;
    enum symbol symbol;
    const struct expr *left;
    const struct expr *right;
};

enum {
    LONGEST_EXPRESSION = 1000, /* bytes */
    DEEPEST_EXPRESSION = 64    /* parentheses, signs and powers within each other */
};

struct expr_error {
    size_t offset; /* into the text, where parsing failed */
    char message[160];
};

/* NULL on failure. With `formula`, decimals and `i` are allowed. */
const struct expr *expr_parse(struct arena *arena, const char *text, bool formula, struct expr_error *error);
/* For an expression with no decimals and no `i`. Division rounds towards zero. Fails on overflow and on
 * division by zero. `symbols` may be NULL for a constant. */
bool expr_evaluate(const struct expr *expr, const struct symbols *symbols, int128_t *value,
                   struct expr_error *error);
/* Whether any node has this operation. */
bool expr_contains(const struct expr *expr, enum expr_op op);
/* The symbols that it uses, as bits: 1 << SYMBOL_WG and so on. */
uint32_t expr_symbols(const struct expr *expr);
/* Whether it is a whole number that depends on no device, seed or index. */
bool expr_is_constant(const struct expr *expr);
void int128_write(int128_t number, struct strbuf *out);

/* Appends a C expression of type uint64_t over a reproducer's symbol variables and its min_of(), max_of() and
 * power(). A random draw becomes the number that was drawn. For expressions with no decimals and no `i`. */
void expr_write_c(const struct expr *expr, const struct symbols *symbols, struct strbuf *out);
