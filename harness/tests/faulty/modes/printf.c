/* Faults in a kernel's printf, planted in the source. */
#include "faulty.h"

static struct faulty_family self;

static void replace(FILE *out, const char *source, const char *from, const char *to)
{
    for (const char *at = strstr(source, from); at; at = strstr(source, from)) {
        fwrite(source, 1, (size_t)(at - source), out);
        fputs(to, out);
        source = at + strlen(from);
    }
    fputs(source, out);
}

static void halve_vectors(FILE *out, const char *source, cl_context context)
{
    (void)context;
    replace(out, source, "%v16", "%v8");
}

static void ignore_left_flag(FILE *out, const char *source, cl_context context)
{
    (void)context;
    replace(out, source, "%-", "%");
}

static void return_count(FILE *out, const char *source, cl_context context)
{
    (void)context;
    replace(out, source, "= printf(", "= 1 + printf(");
}

static void silence_late_groups(FILE *out, const char *source, cl_context context)
{
    (void)context;
    replace(out, source, "printf(", "get_group_id(0) >= FAULTY_N ? 0 : printf(");
}

static const struct faulty_mode modes[] = {
    {"printf-vector-halved", FAULTY_DEFECT, "printf prints 8 elements of a vector of 16.",
     .rewrite = halve_vectors},
    {"printf-left-flag-ignored", FAULTY_DEFECT, "printf ignores a leading minus flag.",
     .rewrite = ignore_left_flag},
    {"printf-returns-one", FAULTY_DEFECT, "printf returns 1 for success.", .rewrite = return_count},
    {"printf-late-groups-silent", FAULTY_DEFECT, "Only the first N work-groups print.", .number = 256,
     .prelude = "", .rewrite = silence_late_groups},
};

FAULTY_FAMILY(self, modes)
