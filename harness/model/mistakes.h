/* Collects the mistakes in a user's input, one line each: "file:line:column: cause". */
#pragma once

#include "model/param.h"

enum {
    MOST_MISTAKES = 50
};

struct mistakes {
    struct strbuf *text; /* the lines are appended here */
    size_t count;        /* repeats included, which are not shown */
    size_t shown;
};

/* The line is made printable, so the arguments may hold any bytes. Returns false, for `return mistake(...)`.
 */
bool mistake(struct mistakes *mistakes, struct location where, const char *format, ...) PRINTF_LIKE(3);
/* Whether there are so many that reading on is of no use. */
bool mistakes_are_full(const struct mistakes *mistakes);
/* For a caller that shows one cause inside a sentence of its own: drops the last newline. */
void mistakes_join(const struct mistakes *mistakes);

/* Finds the known word that a mistyped one is nearest to. Start with `word` set and the rest zeroed. */
struct suggestion {
    const char *word;
    const char *nearest;
    size_t distance;
    struct strbuf known;
};

void suggestion_consider(struct suggestion *suggestion, const char *known);
bool suggestion_is_near(const struct suggestion *suggestion);
/* Reports "unknown WHAT 'word'; did you mean ...", releases the suggestion, and returns false. */
bool mistake_unknown(struct mistakes *mistakes, struct location where, const char *what,
                     struct suggestion *suggestion);

/* The place of the byte at `offset` in a UTF-8 text. */
struct location location_in_text(const char *file, const char *text, size_t offset);
