#include "model/backtrace.h"

#include <stdlib.h>
#include <string.h>

struct frame frame_parse(const char *line, struct arena *arena)
{
    const char *space = strchr(line, ' ');
    const char *plus = space ? strstr(space, "+0x") : NULL;
    if (!plus)
        return (struct frame){"", 0, ""};
    char *end = NULL;
    const uint64_t offset = strtoull(plus + 1, &end, 16);
    return (struct frame){arena_strndup(arena, space + 1, (size_t)(plus - space - 1)), offset,
                          end + (*end == ' ')};
}

static bool is_in(const char *line, const char *library)
{
    const char *space = strchr(line, ' ');
    return space && strncmp(space + 1, library, strlen(library)) == 0;
}

bool frame_is_runtime(const char *line)
{
    static const char *const libraries[] = {"libc.so",  "libc-",    "libpthread", "libstdc++",
                                            "libgcc_s", "ld-linux", "ld-musl"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (is_in(line, libraries[i]))
            return true;
    return false;
}

struct text_list backtrace_of_driver(struct text_list backtrace)
{
    size_t first = 0;
    while (first < backtrace.count && frame_is_runtime(backtrace.items[first]))
        first++;
    size_t end = first;
    while (end < backtrace.count && !is_in(backtrace.items[end], "clconform+"))
        end++;
    while (end > first && frame_is_runtime(backtrace.items[end - 1]))
        end--;
    return end > first ? (struct text_list){backtrace.items + first, end - first} : backtrace;
}

bool backtrace_is_own(struct text_list backtrace)
{
    bool has_own_frame = false;
    for (size_t i = 0; i < backtrace.count; i++) {
        const char *line = backtrace.items[i];
        if (is_in(line, "clconform+"))
            has_own_frame = true;
        else if (!frame_is_runtime(line) || strstr(line, "alloc") || strstr(line, "free"))
            return false;
    }
    return has_own_frame;
}

/* "PROGRAM: FILE:LINE: FUNCTION: Assertion `EXPRESSION' failed." */
struct assertion assertion_in(const char *output, struct arena *arena)
{
    static const char opening[] = ": Assertion `";
    struct assertion last = {0};
    char *rest = arena_strdup(arena, output);
    for (char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        char *start = strstr(line, opening);
        char *end = start ? strstr(start, "' failed") : NULL;
        if (!end)
            continue;
        *start = *end = '\0';
        for (const char *colon = strstr(line, ": "); colon; colon = strstr(colon + 1, ": "))
            last.function = colon + 2;
        last = (struct assertion){last.function ? last.function : line, start + strlen(opening)};
    }
    return last;
}
