#include "plan/id_patterns.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

enum {
    MOST_PATTERNS = 100000,
    LONGEST_PATTERN = 4096,
    /* The matcher takes three integers for each state, in each of two lists. */
    WORKSPACE_INTS = 16 * LONGEST_PATTERN
};

struct id_pattern {
    const struct list_line *line;
    pcre2_code *code;
};

static bool add_pattern(struct id_patterns *patterns, const struct list_line *line, struct mistakes *mistakes)
{
    struct location where = line->where;
    if (strlen(line->text) > LONGEST_PATTERN)
        return mistake(mistakes, where, "the line is longer than the limit of %d characters",
                       LONGEST_PATTERN);
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)line->text, PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR cause[200];
        pcre2_get_error_message(error, cause, sizeof cause);
        where.column += (uint32_t)offset;
        return mistake(mistakes, where, "not a regular expression: %s", (const char *)cause);
    }
    patterns->patterns =
        grow(patterns->patterns, patterns->count, &patterns->capacity, sizeof *patterns->patterns);
    patterns->patterns[patterns->count++] = (struct id_pattern){line, code};
    uint32_t back_references = 0;
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &back_references);
    return !back_references || mistake(mistakes, where, "back references are not supported");
}

bool id_patterns_read(struct id_patterns *patterns, struct text_list paths, struct mistakes *mistakes)
{
    const size_t before = mistakes->count;
    for (size_t i = 0; i < paths.count; i++) {
        const struct list_file file = list_file_read(paths.items[i], &patterns->arena, mistakes);
        if (patterns->count + file.count > MOST_PATTERNS)
            return mistake(mistakes, (struct location){.file = paths.items[i]},
                           "there are more patterns than the limit of %d", MOST_PATTERNS);
        for (size_t n = 0; n < file.count && !mistakes_are_full(mistakes); n++)
            add_pattern(patterns, &file.lines[n], mistakes);
    }
    return mistakes->count == before;
}

/* This matcher, like deqp-runner's, never backtracks, so no pattern takes exponential time. */
const struct list_line *id_patterns_find(const struct id_patterns *patterns, const char *id)
{
    if (!patterns->count)
        return NULL;
    int *workspace = xmalloc(WORKSPACE_INTS * sizeof *workspace);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    const size_t length = strlen(id);
    const struct list_line *found = NULL;
    for (size_t i = 0; i < patterns->count && !found; i++)
        if (pcre2_dfa_match(patterns->patterns[i].code, (PCRE2_SPTR)id, length, 0, PCRE2_DFA_SHORTEST, match,
                            NULL, workspace, WORKSPACE_INTS) >= 0)
            found = patterns->patterns[i].line;
    pcre2_match_data_free(match);
    free(workspace);
    return found;
}

void id_patterns_release(struct id_patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        pcre2_code_free(patterns->patterns[i].code);
    free(patterns->patterns);
    arena_release(&patterns->arena);
    *patterns = (struct id_patterns){0};
}
