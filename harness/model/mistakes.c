#include "model/mistakes.h"

#include "base/escape.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_WORD = 64,
    LONGEST_LISTING = 400,
    MOST_REPEATS = 10000
};

bool mistake(struct mistakes *mistakes, struct location where, const char *format, ...)
{
    struct strbuf raw = {0};
    if (where.file && where.line > 0)
        strbuf_printf(&raw, "%s:%" PRIu32 ":%" PRIu32 ": ", where.file, where.line, where.column);
    else if (where.file)
        strbuf_printf(&raw, "%s: ", where.file);
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&raw, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < raw.length; i++)
        if (raw.data[i] == '\n')
            raw.data[i] = ' ';

    struct strbuf line = {0};
    escape_printable(&line, strbuf_text(&raw), raw.length);
    strbuf_add_char(&line, '\n');
    if (mistakes->shown < MOST_MISTAKES && !strstr(strbuf_text(mistakes->text), strbuf_text(&line))) {
        strbuf_add(mistakes->text, strbuf_text(&line));
        if (++mistakes->shown == MOST_MISTAKES)
            strbuf_printf(mistakes->text, "stopped after %d mistakes\n", MOST_MISTAKES);
    }
    mistakes->count++;
    strbuf_release(&line);
    strbuf_release(&raw);
    return false;
}

bool mistakes_are_full(const struct mistakes *mistakes)
{
    return mistakes->shown >= MOST_MISTAKES || mistakes->count >= MOST_REPEATS;
}

void mistakes_join(const struct mistakes *mistakes)
{
    if (mistakes->shown > 0)
        strbuf_truncate(mistakes->text, mistakes->text->length - 1);
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring letter case. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST_WORD);
    const size_t columns = strnlen(b, LONGEST_WORD);
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            uint64_t best = i + j;
            if (i > 0 && j > 0) {
                const bool differ = tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]);
                best = min_u64(min_u64(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = min_u64(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void suggestion_consider(struct suggestion *suggestion, const char *known)
{
    const size_t distance = edit_distance(suggestion->word, known);
    strbuf_printf(&suggestion->known, "%s%s", suggestion->nearest ? ", " : "", known);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}

bool suggestion_is_near(const struct suggestion *suggestion)
{
    return suggestion->nearest && suggestion->distance <= 1 + strlen(suggestion->word) / 4;
}

bool mistake_unknown(struct mistakes *mistakes, struct location where, const char *what,
                     struct suggestion *suggestion)
{
    const char *word = suggestion->word;
    if (!suggestion->nearest)
        mistake(mistakes, where, "unknown %s '%.80s'; none is expected here", what, word);
    else if (suggestion_is_near(suggestion))
        mistake(mistakes, where, "unknown %s '%.80s'; did you mean '%s'?", what, word, suggestion->nearest);
    else if (suggestion->known.length <= LONGEST_LISTING)
        mistake(mistakes, where, "unknown %s '%.80s'; expected one of: %s", what, word,
                strbuf_text(&suggestion->known));
    else
        mistake(mistakes, where, "unknown %s '%.80s'; `clconform reference` lists them all", what, word);
    strbuf_release(&suggestion->known);
    return false;
}

struct location location_in_text(const char *file, const char *text, size_t offset)
{
    struct location where = {.file = file, .line = 1, .column = 1};
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            where.line++;
            where.column = 1;
        } else if (((uint8_t)text[i] & 0xC0) != 0x80) {
            where.column++;
        }
    }
    return where;
}
