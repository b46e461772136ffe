/* The operators and built-in functions of OpenCL C whose results are exact or correctly rounded, as a table.
 *
 * An operation is applied at a `type`, the specification's gentype, to a scalar or to one lane of a vector.
 * The two differ: operators promote a narrow scalar to int, a true comparison is 1 in a scalar and -1 in a
 * lane, and select() tests a scalar for zero and a lane for its top bit. */
#pragma once

#include "testlib/clc/scalar.h"

/* Generated programs draw on these numbers: add new ones at the end. */
enum operation_id {
    /* clang-format off */
    OP_NEGATE, OP_COMPLEMENT, OP_NOT,
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER,
    OP_AND, OP_OR, OP_XOR, OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_LOGICAL_AND, OP_LOGICAL_OR,
    OP_EQUAL, OP_NOT_EQUAL, OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL,
    OP_ABS, OP_ABS_DIFF, OP_ADD_SAT, OP_SUB_SAT, OP_HADD, OP_RHADD, OP_MIN, OP_MAX, OP_CLAMP,
    OP_CLZ, OP_CTZ, OP_POPCOUNT, OP_ROTATE, OP_MUL_HI, OP_MAD_HI, OP_MAD_SAT, OP_MUL24, OP_MAD24, OP_UPSAMPLE,
    OP_BITSELECT, OP_SELECT,
    OP_BIT_REVERSE, OP_BITFIELD_INSERT, OP_BITFIELD_EXTRACT_SIGNED, OP_BITFIELD_EXTRACT_UNSIGNED,
    OP_FMA, OP_FABS, OP_COPYSIGN, OP_FMIN, OP_FMAX, OP_FDIM, OP_FLOOR, OP_CEIL, OP_TRUNC, OP_RINT, OP_ROUND,
    OP_SQRT, OP_ISNAN, OP_ISINF, OP_ISFINITE, OP_SIGNBIT,
    OPERATION_COUNT
    /* clang-format on */
};

enum {
    OPERATION_MOST_OPERANDS = 4
};

/* The type of an operand or a result, given the operation's type. */
enum type_rule {
    TYPE_SAME,
    TYPE_UNSIGNED,   /* the unsigned integer of that width */
    TYPE_SIGNED,     /* the signed one */
    TYPE_WIDER,      /* twice the width, and the same sign */
    TYPE_PROMOTED,   /* the same, but int for a scalar that is narrower than int */
    TYPE_TRUTH,      /* int for a scalar, and TYPE_SIGNED for a lane */
    TYPE_SCALAR_UINT /* uint, and a scalar even among vectors */
};

struct operation {
    const char *name;   /* the function's name, or a word for an operator: "add" */
    const char *symbol; /* "+", or NULL for a function */
    uint32_t arity;
    uint32_t types; /* bit N is set if it has an exact result at scalar_type N */
    enum type_rule result;
    enum type_rule operands[OPERATION_MOST_OPERANDS];
    /* The first OpenCL C that has it, such as 120, or 0 for all. Past 120 it needs -cl-std. */
    uint32_t version;
    const char *extension; /* which gives it to earlier versions, or NULL */
    /* Whether the operands after the first may also be scalars beside a vector: clamp(v, 0, 9), v << 1. */
    bool takes_scalars;
};

extern const struct operation operations[OPERATION_COUNT];

bool operation_takes(enum operation_id id, enum scalar_type type);
enum scalar_type operation_operand_type(enum operation_id id, enum scalar_type type, uint32_t operand);
enum scalar_type operation_result_type(enum operation_id id, enum scalar_type type, bool vector);

/* The operation must take the type. Both operands of && and || are taken as evaluated.
 *
 * RESULT_UNDEFINED: signed overflow (in a narrow lane too), clamp() with its bounds reversed, a bit field
 * that is outside its value, and a division by zero or one that overflows, which OpenCL C calls unspecified
 * but SPIR-V undefined. RESULT_UNSPECIFIED: mul24() and mad24() beyond 24 bits, the sign of a NaN, and which
 * of two zeros fmin() and fmax() return.
 *
 * A compiler may fuse a * b + c unless the source says `#pragma OPENCL FP_CONTRACT OFF`. */
struct outcome operation_apply(enum operation_id id, enum scalar_type type, bool vector,
                               const uint64_t *operands);

/* Adds `name(a, b)`, `(a + b)` or `(-a)`, given the text of each operand. */
void operation_add_call(struct strbuf *source, enum operation_id id, const char *const *operands);
