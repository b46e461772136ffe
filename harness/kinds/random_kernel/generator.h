/* What the parts of the generator share. Three invariants make a program valid by construction:
 *
 * - A variable is uniform or not, and code is convergent (the whole group runs it together) or not. Only
 *   convergent code has barriers, or assigns uniform variables. Only uniform conditions keep it convergent.
 * - Between two barriers a shared array is accessed in one pattern. `accesses` has the patterns that may have
 *   been used since the last barrier, on any path.
 * - Operands are brought into the range in which their operation is defined and exact. */
#pragma once

#include "kinds/random_kernel/generate.h"

enum {
    MOST_VISIBLE = 64,
    DEEPEST_LOOPS = 3,
    SHARED_ARRAYS = 3
};

enum access_pattern {
    ACCESS_OWN,      /* a work-item reads and writes the element with its id */
    ACCESS_MIRRORED, /* or that from the other end */
    ACCESS_ROTATED,  /* or the next */
    ACCESS_READ,     /* all read any element */
    ACCESS_ATOMIC,   /* plus an enum ast_atomic: all apply it to any element */
    ACCESS_PATTERNS = ACCESS_ATOMIC + ATOMIC_COUNT
};

/* A loop, switch or function, as the target of jumps. */
struct jump_target {
    bool convergent;
    uint64_t entry; /* the accesses that its start allows for */
    uint64_t exits; /* the accesses at the jumps that leave it */
};

struct helper {
    struct ast_function *function;
    struct jump_target target;
    uint32_t loops; /* how deeply they nest in it */
};

/* Where the next statement goes. A nested block works on a copy. */
struct scope {
    struct ast **tail;
    struct ast_variable *visible[MOST_VISIBLE];
    uint32_t visible_count;
    /* Every function's linear local id, group size, index of its group's first work-item, and own index. */
    struct ast_variable *id, *items, *base, *at;
    const struct ast_type *result; /* of the function, or NULL */
    struct jump_target *function, *loop, *breakable;
    struct ast_variable *counter; /* of the innermost loop */
    bool convergent;
    bool dead; /* no work-item gets here */
    uint32_t depth;
    uint32_t loops;
};

struct generator {
    struct ast_program *program;
    uint64_t stream;
    uint64_t draws;
    uint32_t features;
    int32_t statements_left;
    uint64_t accesses; /* ACCESS_PATTERNS bits for each shared array */
    struct scope scope;
    struct helper helpers[AST_MOST_HELPERS];
    uint32_t helper_count;
    uint32_t helpers_begun;
    uint32_t deepest_loops;
};

/* generate.c */
uint32_t gen_below(struct generator *gen, uint32_t bound);
bool gen_chance(struct generator *gen, uint32_t percent);
/* An index, each as likely as its weight. */
uint32_t gen_weighted(struct generator *gen, const uint32_t *weights, size_t count);
uint64_t gen_bits(struct generator *gen, enum scalar_type scalar);
/* Declares id, items, base and at. */
void gen_prologue(struct generator *gen);

static inline bool gen_has(const struct generator *gen, enum kernel_feature feature)
{
    return gen->features >> feature & 1;
}

/* generate_value.c. A floating-point value from gen_value() is small enough to be kept in a variable. */
const struct ast_type *gen_uint_type(const struct generator *gen);
struct ast *gen_uint(struct generator *gen, uint32_t number);
struct ast *gen_global(struct generator *gen, enum ast_global global);
struct ast *gen_binary(struct generator *gen, enum operation_id id, struct ast *a, struct ast *b);
struct ast *gen_query(struct generator *gen, enum ast_query query, struct ast *dimension);
struct ast *gen_swizzle(struct generator *gen, struct ast *vector, uint32_t lanes);
/* Of an integer type. */
struct ast *gen_constant(struct generator *gen, const struct ast_type *type);
/* Converts any value to a type. */
struct ast *gen_fit(struct generator *gen, struct ast *value, const struct ast_type *type);
struct ast *gen_value(struct generator *gen, const struct ast_type *type, uint32_t depth, bool uniform);
/* A uint below `bound`. */
struct ast *gen_index(struct generator *gen, uint32_t bound, uint32_t depth, bool uniform);
struct ast *gen_condition(struct generator *gen, bool uniform);

/* generate_place.c */
enum scalar_type gen_integer_scalar(struct generator *gen);
uint32_t gen_lanes(struct generator *gen);
const struct ast_type *gen_value_type(struct generator *gen);
void gen_records(struct generator *gen);
/* Any type but a pointer. */
const struct ast_type *gen_object_type(struct generator *gen);
/* NULL where none is visible. */
struct ast_variable *gen_variable(struct generator *gen, bool uniform, bool to_write);
/* A scalar or vector within an object or a variable, or within what that points to. */
struct ast *gen_part_of(struct generator *gen, struct ast *object, uint32_t depth, bool uniform);
struct ast *gen_part(struct generator *gen, struct ast_variable *variable, uint32_t depth, bool uniform);
/* A pointer into one of the first `visible` variables, to `target` unless that is NULL. May return NULL. */
struct ast *gen_pointer(struct generator *gen, const struct ast_type *target, uint32_t visible);
/* A value of any type, for a declaration. NULL for a pointer that has nothing to point to. */
struct ast *gen_initialiser(struct generator *gen, const struct ast_type *type, bool uniform);
/* A private array of scalars, or NULL. */
struct ast *gen_scalar_array(struct generator *gen, bool uniform, bool to_write);

/* generate_shared.c */
void gen_fill_local_memory(struct generator *gen);
void gen_barrier(struct generator *gen, enum ast_fence fence);
/* Adds a barrier unless the accesses so far are among `allowed`. */
void gen_limit_accesses(struct generator *gen, uint64_t allowed);
/* The accesses so far, and some more where they do no harm. */
uint64_t gen_widen_accesses(struct generator *gen);
/* An element that can be read with no barrier first, or NULL. */
struct ast *gen_shared_value(struct generator *gen, uint32_t depth, bool uniform);
void gen_shared_store(struct generator *gen);
void gen_shared_load(struct generator *gen);
void gen_atomic(struct generator *gen);
void gen_collective(struct generator *gen);

/* generate_statement.c */
struct ast *gen_emit(struct generator *gen, struct ast *statement);
/* A new variable, which is visible from here on. */
struct ast_variable *gen_introduce(struct generator *gen, const char *stem, const struct ast_type *type,
                                   bool uniform);
void gen_declaration(struct generator *gen);
void gen_observe(struct generator *gen, struct ast *value);
/* Reports the variables from index `first` on. */
void gen_observe_variables(struct generator *gen, uint32_t first, uint32_t percent);
void gen_statements(struct generator *gen, uint32_t count);

/* generate_control.c */
void gen_if(struct generator *gen);
void gen_dead_code(struct generator *gen);
void gen_jump(struct generator *gen);
void gen_loop(struct generator *gen);
void gen_switch(struct generator *gen);
void gen_call(struct generator *gen);
