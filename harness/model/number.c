#include "model/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LARGEST_EXPONENT = 9999
};

static const char overflow[] = "overflow: the number does not fit in 128 bits";

struct digits {
    int128_t value;
    size_t count;
    bool overflowed;
};

static int32_t digit_value(char character)
{
    const int32_t lower = tolower((uint8_t)character);
    if (isdigit(lower))
        return lower - '0';
    return isxdigit(lower) ? lower - 'a' + 10 : INT32_MAX;
}

static void read_digits(const char **text, int32_t base, struct digits *digits)
{
    for (const char *start = *text;; ++*text) {
        if (**text == '_' && *text > start && digit_value((*text)[1]) < base)
            continue;
        if (digit_value(**text) >= base)
            return;
        digits->overflowed |= __builtin_mul_overflow(digits->value, (int128_t)base, &digits->value);
        digits->overflowed |= __builtin_add_overflow(digits->value, digit_value(**text), &digits->value);
        digits->count++;
    }
}

static int32_t read_base(const char **text)
{
    if (**text != '0')
        return 10;
    const int32_t letter = tolower((uint8_t)(*text)[1]);
    const int32_t base = letter == 'x' ? 16 : letter == 'o' ? 8 : 2;
    if ((letter != 'x' && letter != 'o' && letter != 'b') || digit_value((*text)[2]) >= base)
        return 10;
    *text += 2;
    return base;
}

static int32_t read_exponent(const char **text)
{
    const char *at = *text;
    if (tolower((uint8_t)*at++) != 'e')
        return 0;
    const bool negative = *at == '-';
    at += *at == '-' || *at == '+';
    struct digits digits = {0};
    read_digits(&at, 10, &digits);
    if (digits.count == 0)
        return 0;
    *text = at;
    const bool is_huge = digits.overflowed || digits.value > LARGEST_EXPONENT;
    return (negative ? -1 : 1) * (is_huge ? LARGEST_EXPONENT : (int32_t)digits.value);
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && strncasecmp(text, word, length) == 0;
}

/* 1 where no unit follows, and 0 where the word that follows is none. */
static int128_t read_unit(const char **text)
{
    static const char prefixes[] = "kmgtpe";
    const char *word = *text + strspn(*text, " ");
    size_t length = 0;
    while (isalnum((uint8_t)word[length]) || word[length] == '_')
        length++;
    if (!isalpha((uint8_t)word[0]))
        return 1;
    *text = word + length;
    if (is_word(word, length, "b") || is_word(word, length, "byte") || is_word(word, length, "bytes"))
        return 1;

    const char *prefix = strchr(prefixes, tolower((uint8_t)word[0]));
    const bool binary = is_word(word + 1, length - 1, "i") || is_word(word + 1, length - 1, "ib");
    if (!prefix || !(binary || is_word(word + 1, length - 1, "b") || (length == 1 && *prefix != 'e')))
        return 0;
    int128_t unit = 1;
    for (const char *step = prefixes; step <= prefix; step++)
        unit *= binary ? 1024 : 1000;
    return unit;
}

static double real_value(const char *start, const char *end)
{
    struct strbuf plain = {0};
    for (const char *at = start; at < end; at++)
        if (*at != '_')
            strbuf_add_char(&plain, *at);
    const double value = strtod(strbuf_text(&plain), NULL);
    strbuf_release(&plain);
    return value;
}

static const char *scale(int128_t *value, int128_t unit, int32_t exponent)
{
    if (__builtin_mul_overflow(*value, unit, value))
        return overflow;
    for (; exponent > 0 && *value != 0; exponent--)
        if (__builtin_mul_overflow(*value, (int128_t)10, value))
            return overflow;
    for (; exponent < 0 && *value != 0; exponent++) {
        if (*value % 10 != 0)
            return "a whole number is needed";
        *value /= 10;
    }
    return NULL;
}

const char *number_parse(const char **text, bool formula, struct expr *literal)
{
    const char *start = *text;
    const int32_t base = read_base(text);
    /* Octal to some and decimal to others, or what is left of 1,024 in a list. */
    if (start[0] == '0' && isdigit((uint8_t)start[1]))
        return "a leading zero is ambiguous: write decimal without it, and 1_000 in place of 1,000";
    struct digits digits = {0};
    read_digits(text, base, &digits);

    const char *whole_end = *text;
    const size_t whole_digits = digits.count;
    if (base == 10 && **text == '.' && (*text)[1] != '.') {
        ++*text;
        read_digits(text, 10, &digits);
    }
    const int32_t exponent = (base == 10 ? read_exponent(text) : 0) - (int32_t)(digits.count - whole_digits);
    const char *end = *text;
    const bool is_real = formula && end != whole_end;
    if (is_real && tolower((uint8_t) * *text) == 'f')
        ++*text;

    const int128_t unit = read_unit(text);
    if (unit == 0)
        return "unknown unit: use Ki, Mi, Gi, Ti or K, M, G, T, with or without B, and * to multiply";
    if (is_real) {
        *literal = (struct expr){.op = EXPR_REAL, .real = real_value(start, end) * (double)unit};
        return isfinite(literal->real) ? NULL : "overflow: the number does not fit in a double";
    }
    *literal = (struct expr){.op = EXPR_INTEGER, .integer = digits.value};
    return digits.overflowed ? overflow : scale(&literal->integer, unit, exponent);
}
