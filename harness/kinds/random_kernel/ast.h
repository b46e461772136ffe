/* A generated program as a syntax tree, with its range and its arguments. All of it lives in one arena.
 *
 * Expressions have no side effects, so their order of evaluation cannot matter. Calls, atomics and collective
 * functions are statements, which declare a variable for their result. There is no recursion. */
#pragma once

#include "base/arena.h"
#include "testlib/clc/operation.h"

enum {
    AST_MOST_LANES = 16,
    AST_MOST_MEMBERS = 4,
    AST_LARGEST_RECORD = 128, /* bytes */
    AST_MOST_ITEMS = 128,     /* in a work-group */
    AST_MOST_GROUPS = 8,
    AST_MOST_HELPERS = 6,
    AST_MOST_RECORDS = 3,
    AST_MOST_LAUNCHES = 3,
    AST_INPUTS = 16,
    AST_KIDS = 3
};

enum ast_shape {
    SHAPE_VALUE, /* a scalar or a vector */
    SHAPE_ARRAY,
    SHAPE_STRUCT,
    SHAPE_UNION,  /* all its members are integers, and of one size */
    SHAPE_POINTER /* to private memory */
};

struct ast_type {
    enum ast_shape shape;
    enum scalar_type scalar;
    uint32_t lanes;
    uint32_t count;  /* of elements or members */
    uint32_t size;   /* in the interpreter, which has no padding */
    uint32_t number; /* of a struct or union, in `records` */
    const struct ast_type *element;
    const struct ast_type *members[AST_MOST_MEMBERS];
};

/* The kernel's parameters and its local array. A helper function is handed those that it uses. */
enum ast_global {
    GLOBAL_OUT,      /* an element for each work-item */
    GLOBAL_EXCHANGE, /* likewise, and work-items of a group read each other's */
    GLOBAL_TOTALS,   /* for atomics across groups */
    GLOBAL_IN,
    GLOBAL_TILE,    /* local memory that the kernel declares */
    GLOBAL_SCRATCH, /* local memory as an argument */
    GLOBAL_A,       /* from here on, uint arguments */
    GLOBAL_B,
    GLOBAL_C,
    GLOBAL_ZERO,  /* always 0, which the compiler cannot know */
    GLOBAL_LIMIT, /* always above every local id */
    GLOBAL_COUNT,
    GLOBAL_NONE = GLOBAL_COUNT,
    AST_OUTPUTS = GLOBAL_IN /* element i of these first buffers starts as i + 1 */
};

struct ast_variable {
    const char *stem; /* of its name */
    const struct ast_type *type;
    enum ast_global global;
    uint32_t offset; /* in a work-item's private memory */
    bool uniform;    /* all work-items of a group hold the same value */
    bool read_only;
    bool is_volatile;
    uint32_t references;
    const struct ast *inlined; /* the value that an edit puts in the place of its uses, or NULL */
    const char *name;          /* set by the printer */
};

enum ast_kind {
    AST_CONSTANT,    /* `value` in every lane */
    AST_VARIABLE,    /* `variable` */
    AST_INDEX,       /* 0[1] */
    AST_MEMBER,      /* member `op` of 0 */
    AST_DEREFERENCE, /* *0 */
    AST_ADDRESS,     /* &0 */
    AST_SWIZZLE,     /* of 0; `value` has four bits for each lane */
    AST_LIST,        /* a vector literal or an initialiser, of the chain 0 */
    AST_OPERATION,   /* enum operation_id `op` of the kids */
    AST_CAST,        /* of the scalar 0 */
    AST_CONVERT,     /* of 0, with enum rounding `op`; it saturates if `value` is set */
    AST_REINTERPRET, /* of 0, which has as many lanes */
    AST_CONDITIONAL, /* 0 ? 1 : 2 */
    AST_QUERY,       /* enum ast_query `op` in dimension 0, as a uint */
    AST_VLOAD,       /* from the array 0 at offset 1 */

    AST_DECLARE,    /* `variable` = 0 */
    AST_ASSIGN,     /* 0 = 1 */
    AST_UPDATE,     /* 0 `op`= 1 */
    AST_OBSERVE,    /* 0 = 0 * 31 + 1 */
    AST_VSTORE,     /* of 2 to the array 0 at offset 1 */
    AST_ATOMIC,     /* enum ast_atomic `op` on 0 with 1; if `value` is set, once for each sub-group */
    AST_BARRIER,    /* with enum ast_fence `op`; if `value` is set, of the sub-group */
    AST_WORK_GROUP, /* `variable` = ast_collectives[`op`] of 0 */
    AST_SUB_GROUP,  /* `variable` = ast_sub_group_identities[`op`] of 0 */
    AST_CALL,       /* `variable` = `callee`; the chain 0 declares its parameters */
    AST_IF,         /* if (0) 1 else 2 */
    AST_LOOP,       /* enum ast_loop `op`, with the counter `variable`, the bound 0 and the body 1 */
    AST_SWITCH,     /* on 0, with the chain of cases 1 */
    AST_CASE,       /* the label `value`, or default if `op` is set, with the body 1 */
    AST_BREAK,
    AST_CONTINUE,
    AST_RETURN /* of 0, where the function has a result */
};

enum ast_query {
    QUERY_LOCAL_SIZE,
    QUERY_NUM_GROUPS,
    QUERY_GLOBAL_SIZE,
    QUERY_GLOBAL_OFFSET,
    QUERY_GROUP_ID,
    QUERY_LOCAL_ID, /* from here on they differ within a group */
    QUERY_GLOBAL_ID,
    QUERY_COUNT
};

enum ast_loop {
    LOOP_UP,    /* for (i = 0; i < bound; i++) */
    LOOP_DOWN,  /* for (i = bound; i > 0; i--) */
    LOOP_HALVE, /* for (i = bound; i > 0; i >>= 1) */
    LOOP_WHILE, /* i = 0; while (i++ < bound) */
    LOOP_DO,    /* i = 0; do ... while (++i < bound) */
    LOOP_COUNT
};

enum ast_fence {
    FENCE_LOCAL = 1,
    FENCE_GLOBAL = 2,
    FENCE_BOTH = 3
};

/* The first three have a sub-group reduction. */
enum ast_atomic {
    ATOMIC_ADD,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_SUB,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_COUNT
};

struct ast_atomic_function {
    const char *name;
    enum operation_id operation;
};

struct ast_collective {
    const char *name;
    enum {
        COLLECTIVE_REDUCE,
        COLLECTIVE_INCLUSIVE,
        COLLECTIVE_EXCLUSIVE,
        COLLECTIVE_VOTE,
        COLLECTIVE_FIRST, /* a broadcast from the first work-item */
        COLLECTIVE_LAST
    } form;
    enum operation_id operation;
};

enum {
    AST_COLLECTIVES = 13,
    AST_SUB_GROUP_IDENTITIES = 7
};

extern const struct ast_atomic_function ast_atomics[ATOMIC_COUNT];
extern const struct ast_collective ast_collectives[AST_COLLECTIVES];
/* Expressions that equal their unsigned operand, `$`, however the device forms its sub-groups. */
extern const char *const ast_sub_group_identities[AST_SUB_GROUP_IDENTITIES];

/* The numbers in the comments of enum ast_kind are indices into `kids`. Each kid heads a chain. */
struct ast {
    enum ast_kind kind;
    const struct ast_type *type; /* of an expression */
    uint32_t op;
    uint64_t value;
    struct ast_variable *variable;
    struct ast_function *callee;
    struct ast *kids[AST_KIDS];
    struct ast *next;

    uint32_t id; /* what edits call it; 0 for a node that they cannot name */
    /* Set by ast_settle(). */
    uint32_t end;  /* the index in `nodes` past its last descendant */
    bool is_place; /* it stands for an object, and no mere value can replace it */
    /* Set by the interpreter. */
    bool reached;
    uint64_t first_value; /* its first lane, when first evaluated */
};

struct ast_function {
    struct ast *parameters; /* declarations with no value */
    struct ast *body;
    struct ast *result; /* what its last statement returns, or NULL */
    /* Set by ast_settle(). */
    uint32_t globals; /* bit N: it or a callee uses enum ast_global N */
    uint32_t calls;
    bool result_is_used;
};

struct ast_range {
    uint32_t dimensions;
    uint32_t local[3];
    uint32_t groups[3];
    uint32_t offset[3];
};

struct ast_program {
    struct arena *arena;
    struct ast_function kernel;
    struct ast_variable globals[GLOBAL_COUNT];
    struct ast_type global_arrays[GLOBAL_A];
    struct ast_type value_types[SCALAR_TYPE_COUNT][AST_MOST_LANES + 1];
    const struct ast_type *records[AST_MOST_RECORDS];
    uint32_t record_count;
    uint32_t private_size;
    uint32_t nodes_made;
    bool input_is_constant; /* `in` is in constant memory */

    struct ast_range range;
    uint32_t inputs[AST_INPUTS];
    uint32_t arguments[AST_MOST_LAUNCHES][GLOBAL_COUNT];
    uint32_t launches;

    /* Set by ast_settle(). */
    struct ast_function *helpers[AST_MOST_HELPERS]; /* those that are called, callees first */
    uint32_t helper_count;
    struct ast **nodes; /* in preorder, with each helper's below its first call */
    uint32_t node_count;
};

/* An empty program, with its globals. The tile holds uints until its type is changed. */
struct ast_program *ast_program_new(struct arena *arena);
/* After any change: drops the variables, parameters and results that nothing uses, sizes the arrays for the
 * range, and fills in the fields above. */
void ast_settle(struct ast_program *program);

const struct ast_type *ast_value_type(const struct ast_program *program, enum scalar_type scalar,
                                      uint32_t lanes);
struct ast_variable *ast_variable_new(struct ast_program *program, const char *stem,
                                      const struct ast_type *type);
struct ast *ast_new(struct ast_program *program, enum ast_kind kind, const struct ast_type *type);
struct ast *ast_unary(struct ast_program *program, enum ast_kind kind, const struct ast_type *type,
                      struct ast *kid);
/* `bits` is cut to the type's width. */
struct ast *ast_constant(struct ast_program *program, const struct ast_type *type, uint64_t bits);
struct ast *ast_reference(struct ast_program *program, struct ast_variable *variable);
struct ast *ast_declaration(struct ast_program *program, struct ast_variable *variable, struct ast *value);
/* At the type of `a`. `b` and `c` are NULL where the operation has fewer operands. */
struct ast *ast_operation(struct ast_program *program, enum operation_id id, struct ast *a, struct ast *b,
                          struct ast *c);
/* A deep copy of one expression. */
struct ast *ast_copy(struct ast_program *program, const struct ast *expression);

static inline bool ast_is_statement(const struct ast *node)
{
    return node->kind >= AST_DECLARE;
}

static inline bool ast_needs_whole_group(const struct ast *node)
{
    return node->kind == AST_BARRIER || node->kind == AST_WORK_GROUP || node->kind == AST_SUB_GROUP ||
           (node->kind == AST_ATOMIC && node->value);
}

static inline bool ast_uses(const struct ast_function *function, enum ast_global global)
{
    return function->globals >> global & 1;
}

static inline uint32_t ast_volume(const uint32_t sizes[3])
{
    return sizes[0] * sizes[1] * sizes[2];
}

static inline uint32_t ast_swizzle_lane(const struct ast *swizzle, uint32_t lane)
{
    return swizzle->value >> 4 * lane & 15;
}
