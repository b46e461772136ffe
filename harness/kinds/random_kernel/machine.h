/* The interpreter's state. The work-items of a group take each statement in turn, before any takes the next.
 * That is one lawful order, and where it shows no race every other order gives the same result. */
#pragma once

#include "kinds/random_kernel/interpret.h"

union contents {
    uint64_t lanes[AST_MOST_LANES];    /* of a value; a pointer is an offset into private memory */
    uint8_t bytes[AST_LARGEST_RECORD]; /* of a struct or a union */
};

enum use {
    USE_READ,
    USE_WRITE,
    USE_ATOMIC /* plus an enum ast_atomic */
};

/* Who has used an element, and how. */
struct users {
    uint32_t first;
    bool several;
    uint32_t uses; /* a bit for each enum use */
};

struct element_state {
    uint32_t interval;
    struct users items; /* in that interval between barriers */
    struct users groups;
    bool written;
};

struct shared_array {
    uint8_t *bytes;
    struct element_state *states;
    uint32_t interval;
};

struct machine {
    struct ast_program *program;
    const char *rejection;
    const uint32_t *arguments;
    struct shared_array arrays[GLOBAL_A];
    uint8_t *private_memory;
    uint32_t items;
    uint32_t group;
    uint32_t item;
};

/* An object of the current work-item, or an element of a shared array. */
struct place {
    enum ast_global array; /* GLOBAL_NONE for private memory */
    uint32_t offset;       /* in bytes */
};

void machine_reject(struct machine *machine, const char *why);
uint64_t machine_apply(struct machine *machine, enum operation_id id, const struct ast_type *type,
                       const uint64_t *operands);
/* These do nothing harmful after a rejection. */
void machine_evaluate(struct machine *machine, struct ast *node, union contents *result);
uint64_t machine_scalar(struct machine *machine, struct ast *expression);
struct place machine_locate(struct machine *machine, struct ast *object);
/* Where a vload or a vstore of `lanes` starts. */
struct place machine_locate_vector(struct machine *machine, struct ast *access, uint32_t lanes);
void machine_load(struct machine *machine, struct place place, const struct ast_type *type, enum use use,
                  union contents *result);
void machine_store(struct machine *machine, struct place place, const struct ast_type *type, enum use use,
                   const union contents *contents);
