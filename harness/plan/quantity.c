#include "plan/plan.h"

#include "model/mistakes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Longer than any run, and short enough for every timer that it is turned into. */
static const double longest_duration = 1e9;

static bool refuse(struct strbuf *error, const char *text, const char *cause)
{
    struct mistakes mistakes = {.text = error};
    mistake(&mistakes, (struct location){0}, "'%.80s': %s", text, cause);
    mistakes_join(&mistakes);
    return false;
}

bool parse_integer(const char *text, uint64_t *value, struct strbuf *error)
{
    struct arena arena = {0};
    struct expr_error cause;
    int128_t wide = 0;
    const struct expr *expr = expr_parse(&arena, text, false, &cause);
    const bool evaluated = expr && expr_evaluate(expr, NULL, &wide, &cause);
    arena_release(&arena);
    if (!evaluated)
        return refuse(error, text, cause.message);
    if (wide < 0 || wide > UINT64_MAX)
        return refuse(error, text, "not between 0 and 2^64-1");
    *value = (uint64_t)wide;
    return true;
}

/* 0 for a word that is no unit of time. */
static double seconds_in(const char *word, size_t length)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"us", 1e-6},    {"ms", 1e-3},    {"s", 1},       {"sec", 1},
                 {"second", 1},   {"seconds", 1},  {"m", 60},      {"min", 60},
                 {"minute", 60},  {"minutes", 60}, {"h", 3600},    {"hour", 3600},
                 {"hours", 3600}, {"d", 86400},    {"day", 86400}, {"days", 86400}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strlen(units[i].name) == length && strncasecmp(word, units[i].name, length) == 0)
            return units[i].seconds;
    return 0;
}

bool parse_duration(const char *text, double *seconds, struct strbuf *error)
{
    const char *start = text + strspn(text, " ");
    const char *at = start;
    double total = 0;
    do {
        char *end = NULL;
        const double number = strtod(at, &end);
        const bool is_decimal = end > at && (size_t)(end - at) == strspn(at, "0123456789.");
        const char *word = end + strspn(end, " ");
        size_t length = 0;
        while (isalpha((uint8_t)word[length]))
            length++;
        const double unit = at == start && !*word ? 1 : seconds_in(word, length);
        if (!is_decimal || unit == 0)
            return refuse(error, text, "not a time such as 10ms, 2s, 1.5m or 1h30m");
        total += number * unit;
        at = word + length + strspn(word + length, " ");
    } while (*at);
    if (total > longest_duration)
        return refuse(error, text, "longer than the limit of 10^9 seconds");
    *seconds = total;
    return true;
}
