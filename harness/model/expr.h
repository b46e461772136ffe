/* Expressions: + - * / % ^, parentheses, min, max, units and device symbols, computed in 128 bits.
 * A formula is an expression that may also hold decimals, comparisons, bit operators, functions and names. */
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
    EXPR_ABSOLUTE, /* formulas only */

    /* The rest is for formulas only. */
    EXPR_NAME,     /* `name`, or `name[left]` */
    EXPR_FUNCTION, /* `function` of left */
    EXPR_HASH,     /* random(left) */
    EXPR_BIT_AND,
    EXPR_BIT_OR,
    EXPR_BIT_XOR,
    EXPR_SHIFT_LEFT,
    EXPR_SHIFT_RIGHT,
    EXPR_EQUAL,
    EXPR_UNEQUAL,
    EXPR_LESS,
    EXPR_AT_MOST,
    EXPR_GREATER,
    EXPR_AT_LEAST,
    EXPR_AND,
    EXPR_OR,
    EXPR_CONDITION, /* left ? right->left : right->right */
    EXPR_BRANCHES,
};

struct expr_function {
    const char *name; /* NULL ends the table */
    double (*compute)(double);
    bool whole; /* its result is a whole number */
};

extern const struct expr_function expr_functions[];

/* The parser bounds the depth of the tree, so recursion over it is safe. */
struct expr {
    enum expr_op op;
    int128_t integer;
    double real;
    enum symbol symbol;
    const char *name;
    const struct expr_function *function;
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

/* NULL on failure. Any name in a formula is taken, for its reader to check. */
const struct expr *expr_parse(struct arena *arena, const char *text, bool formula, struct expr_error *error);
/* For an expression with no decimals and no `i`. Division rounds towards zero. Fails on overflow and on
 * division by zero. `symbols` may be NULL for a constant. */
bool expr_evaluate(const struct expr *expr, const struct symbols *symbols, int128_t *value,
                   struct expr_error *error);

struct expr_value {
    bool is_real;
    int128_t integer;
    double real;
};

/* What a formula is computed with. */
struct expr_scope {
    const struct symbols *symbols;
    uint64_t index;
    bool in_double; /* 7/2 is then 3.5. Otherwise whole numbers stay exact until they meet a decimal, as in C
                     */
    /* Gives the value of an EXPR_NAME. `index` is NULL where it has none. Returns the cause of a failure. */
    const char *(*look_up)(void *names, const char *name, const int128_t *index, struct expr_value *value);
    void *names;
};

/* Returns the cause of a failure, or NULL. */
const char *expr_compute(const struct expr *expr, const struct expr_scope *scope, struct expr_value *value);
double expr_value_real(struct expr_value value);
/* Whether a decimal reaches the formula's result, and is not rounded or compared on the way. */
bool expr_is_real(const struct expr *expr);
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
