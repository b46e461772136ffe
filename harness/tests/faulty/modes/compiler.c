/* Miscompiled built-ins and loops, planted by a prelude to every program. */
#include "faulty.h"

static struct faulty_family self;

/* Built-ins are macros on some drivers, so each wrapper is defined before it takes over the name. */
#define REPLACE(name) "#undef " #name "\n#define " #name " faulty_" #name "\n"

#define TRUNCATED(name)                                                                                      \
    "size_t faulty_" #name "(uint d) { return " #name "(d) & ((1UL << FAULTY_N) - 1); }\n" REPLACE(name)

/*
 * A real race hardly ever shows on a few cores, and never within a group, whose work-items take turns. So
 * this does what a race does on a device that runs them in lockstep: of two neighbours, one has its update
 * overwritten.
 */
#define RACY_OVERLOAD(space, type, name, parameter, argument)                                                \
    "__attribute__((overloadable)) " type " faulty_" #name "(volatile " space " " type " *p" parameter ")\n" \
    "{ return get_local_id(0) % 64 == 1 ? *p : " #name "(p" argument "); }\n"

#define SOUND_OVERLOAD(space, type, name, parameter, argument)                                               \
    "__attribute__((overloadable)) " type " faulty_" #name "(volatile " space " " type " *p" parameter ")\n" \
    "{ return " #name "(p" argument "); }\n"

/* clang-format off */
#define UNARY(racy, sound, name) \
    RACY_OVERLOAD(racy, "int", name, "", "") RACY_OVERLOAD(racy, "uint", name, "", "") \
    SOUND_OVERLOAD(sound, "int", name, "", "") SOUND_OVERLOAD(sound, "uint", name, "", "") REPLACE(name)

#define BINARY(racy, sound, name) \
    RACY_OVERLOAD(racy, "int", name, ", int v", ", v") RACY_OVERLOAD(racy, "uint", name, ", uint v", ", v") \
    SOUND_OVERLOAD(sound, "int", name, ", int v", ", v") SOUND_OVERLOAD(sound, "uint", name, ", uint v", ", v") \
    REPLACE(name)

#define RACY_ATOMICS(racy, sound) \
    UNARY(racy, sound, atomic_inc) UNARY(racy, sound, atomic_dec) \
    BINARY(racy, sound, atomic_add) BINARY(racy, sound, atomic_sub)
/* clang-format on */

static const char no_barriers[] = "#undef barrier\n"
                                  "#define barrier(...) ((void)0)\n"
                                  "#undef work_group_barrier\n"
                                  "#define work_group_barrier(...) ((void)0)\n";

/* The outer loop runs once, and is there only to declare the counter. */
static const char limited_loops[] =
    "#define for(...) for (ulong faulty_turns = 0; faulty_turns != ~0UL; faulty_turns = ~0UL) "
    "for (__VA_ARGS__) if (faulty_turns++ >= FAULTY_N) break; else\n";

static const struct faulty_mode modes[] = {
    {"barrier-ignored", FAULTY_DEFECT, "Barriers are compiled to nothing.", .prelude = no_barriers},
    {"racy-atomic", FAULTY_DEFECT, "Atomic sums in global memory lose the updates of one work-item in 64.",
     .prelude = RACY_ATOMICS("global", "local")},
    {"racy-local-atomic", FAULTY_DEFECT,
     "Atomic sums in local memory lose the updates of one work-item in 64.",
     .prelude = RACY_ATOMICS("local", "global")},
    {"truncated-global-id", FAULTY_DEFECT, "get_global_id keeps its low N bits.", .number = 24,
     .prelude = TRUNCATED(get_global_id)},
    {"truncated-group-id", FAULTY_DEFECT, "get_group_id keeps its low N bits.", .number = 16,
     .prelude = TRUNCATED(get_group_id)},
    {"long-loops-cut-short", FAULTY_DEFECT, "A for loop ends after N turns.", .number = 65535,
     .prelude = limited_loops},
};

FAULTY_FAMILY(self, modes)
