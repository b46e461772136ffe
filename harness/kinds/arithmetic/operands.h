/* The operands that an overload is tried on: combinations of its types' corner values.
 *
 * A function of one or two operands gets every combination, and one of more gets a fixed sample. Those for
 * which OpenCL C does not fix the result are left out. Where there are few, each comes to lie in every lane.
 */
#pragma once

#include "kinds/arithmetic/overload.h"

struct operand_set {
    uint64_t operands[OPERATION_MOST_OPERANDS];
    struct outcome result; /* RESULT_NAN stands for any NaN, and the other certainties for these bits */
};

struct operand_table {
    const struct overload *overload;
    struct operand_set *sets; /* simplest first */
    size_t set_count;
    size_t calls; /* how many calls of the overload it takes to try them */
};

struct operand_table operand_table_of(const struct overload *overload, struct arena *arena);
/* What one lane of one call gets. An operand that is a scalar is the same in all lanes. */
struct operand_set operand_table_at(const struct operand_table *table, size_t call, uint32_t lane);
/* At least the size of the table, and at least that of the operands and results of all its calls. */
uint64_t operand_table_most_bytes(const struct overload *overload);
