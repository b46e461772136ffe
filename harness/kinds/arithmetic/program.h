/* The program that calls a list of overloads, and where their operands and results lie in its two buffers.
 *
 * Kernel `partK` takes (global uchar *out, global const uchar *in), and has a statement for each of up to
 * STATEMENTS_PER_KERNEL overloads. Work-item i makes call i of each. */
#pragma once

#include "kinds/arithmetic/operands.h"

enum {
    /* Each kernel has a fixed cost, but some compilers take minutes over a long one. */
    STATEMENTS_PER_KERNEL = 24
};

/* An array of scalars or vectors, with one for each call. */
struct array {
    uint64_t offset; /* in bytes */
    enum scalar_type type;
    uint32_t lanes;
};

struct statement {
    struct operand_table table;
    struct array operands[OPERATION_MOST_OPERANDS];
    struct array result;
};

struct arithmetic_program {
    struct statement *statements;
    size_t count;
    uint64_t in_bytes;
    uint64_t out_bytes;
    const char *source;
    const char *options;
};

struct arithmetic_program arithmetic_program_of(struct overloads overloads, const struct device_info *device,
                                                struct arena *arena);
/* The offset in bytes of one lane. */
uint64_t array_offset(const struct array *array, size_t call, uint32_t lane);
/* Adds the overload as OpenCL C would declare it: `clamp(int4, int, int)`, `(char2 << char2)`. */
void statement_add_signature(struct strbuf *text, const struct statement *statement, struct arena *arena);
