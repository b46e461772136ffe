/* Miscompiled arithmetic and control flow, planted by changing the text of every program. */
#include "faulty.h"

static struct faulty_family self;

enum variant {
    NO_SATURATION,
    ROUNDS_TO_ZERO,
    WRONG_LANE,
    CONTINUE_BREAKS,
    NO_GLOBAL_BARRIER
};

static const struct {
    const char *from;
    const char *to;
} replacements[] = {
    [NO_SATURATION] = {"_sat_rt", "_rt"},
    [ROUNDS_TO_ZERO] = {"_rtn(", "_rtz("},
    [WRONG_LANE] = {".y", ".x"},
    [CONTINUE_BREAKS] = {"continue;", "break;"},
    [NO_GLOBAL_BARRIER] = {" barrier(CLK_GLOBAL_MEM_FENCE)", " (void)0"},
};

static void replace(FILE *out, const char *source, cl_context context)
{
    (void)context;
    const char *from = replacements[self.variant].from;
    for (const char *found = strstr(source, from); found; found = strstr(source, from)) {
        fwrite(source, 1, (size_t)(found - source), out);
        fputs(replacements[self.variant].to, out);
        source = found + strlen(from);
    }
    fputs(source, out);
}

/* Built-ins are macros on some drivers. */
#define DEFINE(name, definition) "#undef " name "\n#define " name definition "\n"

static const struct faulty_mode modes[] = {
    {"conversion-never-saturates", FAULTY_DEFECT, "A conversion with a rounding mode ignores _sat.",
     .rewrite = replace, .variant = NO_SATURATION},
    {"rtn-rounds-to-zero", FAULTY_DEFECT, "A conversion that should round down rounds towards zero.",
     .rewrite = replace, .variant = ROUNDS_TO_ZERO},
    {"swizzle-wrong-lane", FAULTY_DEFECT, "A swizzle that starts with y starts with x.", .rewrite = replace,
     .variant = WRONG_LANE},
    {"continue-is-break", FAULTY_DEFECT, "continue leaves its loop.", .rewrite = replace,
     .variant = CONTINUE_BREAKS},
    {"abs-diff-ignores-signs", FAULTY_DEFECT, "abs_diff subtracts the magnitudes, whatever the signs.",
     .prelude = DEFINE("abs_diff", "(a, b) (abs(max(a, b)) - abs(min(a, b)))")},
    {"global-barrier-dropped", FAULTY_DEFECT,
     "A barrier that fences only global memory is compiled to nothing.", .rewrite = replace,
     .variant = NO_GLOBAL_BARRIER},
    {"rotate-is-shift", FAULTY_DEFECT, "rotate loses the bits that it should bring back in.",
     .prelude = DEFINE("rotate", "(value, count) ((value) << (count))")},
    {"hadd-overflows", FAULTY_DEFECT, "hadd saturates its sum before it halves it.",
     .prelude = DEFINE("hadd", "(a, b) (add_sat(a, b) >> 1)")},
};

FAULTY_FAMILY(self, modes)
