/* Makes a program from a recipe. The program is valid, and has one result, on every device that can run it.
 *
 * A recipe names the same program for good: harness/tests/unit/random_kernel_test.c holds that. So the
 * generator never looks at the device, and no expression in its code draws two random numbers, whose order C
 * would leave to the compiler. */
#pragma once

#include "kinds/random_kernel/ast.h"

enum kernel_feature {
    WITH_BARRIERS,
    WITH_BRANCHES,
    WITH_LOOPS,
    WITH_SWITCHES,
    WITH_HELPERS,
    WITH_JUMPS,
    WITH_RETURNS,
    WITH_DEAD_CODE,
    WITH_ARRAYS,
    WITH_STRUCTS,
    WITH_UNIONS,
    WITH_POINTERS,
    WITH_VOLATILE,
    WITH_LOCAL_MEMORY,
    WITH_GLOBAL_MEMORY,
    WITH_ATOMICS,
    WITH_NARROW,
    WITH_LONG,
    WITH_VECTORS,
    WITH_VLOAD,
    WITH_CONVERSIONS,
    WITH_BUILT_INS,
    WITH_FLOAT,
    WITH_DIMENSIONS,
    WITH_THIN_GROUPS,
    WITH_OFFSETS,
    WITH_ANY_DIMENSION,
    WITH_DOUBLE,
    WITH_WORK_GROUP_FUNCTIONS,
    WITH_SUB_GROUP_FUNCTIONS,
    KERNEL_FEATURE_COUNT
};

/* By enum kernel_feature, then NULL. */
extern const char *const kernel_feature_names[];

struct recipe {
    uint64_t seed;
    uint32_t size;    /* roughly the number of statements, without those that report the variables */
    uint32_t with;    /* bit N switches feature N on */
    uint32_t without; /* and off; the seed decides on the others */
};

/* The program is settled, and its nodes have their ids. */
struct ast_program *generate_program(const struct recipe *recipe, struct arena *arena);
