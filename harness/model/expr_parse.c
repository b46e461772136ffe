/*  sum     = product { ("+" | "-") product }
 *  product = signed { ("*" | "/" | "%") signed }
 *  signed  = ("-" | "+") signed | atom [ "^" signed ]
 *  atom    = number | name | "(" sum ")" | ("min" | "max") "(" sum "," sum { "," sum } ")"  */
#include "model/expr.h"

#include "base/escape.h"
#include "model/mistakes.h"
#include "model/number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

struct parser {
    struct arena *arena;
    const char *text;
    const char *at;
    bool formula;
    uint32_t depth;
    struct expr_error *error;
};

static PRINTF_LIKE(2) const struct expr *fail(struct parser *parser, const char *format, ...)
{
    parser->error->offset = (size_t)(parser->at - parser->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(parser->error->message, sizeof parser->error->message, format, arguments);
    va_end(arguments);
    return NULL;
}

static const struct expr *expected(struct parser *parser, const char *what)
{
    uint32_t character = 0;
    const int length = (int)utf8_decode(parser->at, strlen(parser->at), &character);
    if (!*parser->at)
        return fail(parser, "expected %s at the end", what);
    if (character >= 0x80)
        return fail(parser, "expected %s, not '%.*s' (U+%04" PRIX32 ")", what, length, parser->at, character);
    if (character == ',' && isdigit((uint8_t)parser->at[1]))
        return fail(parser, "a comma in a number: write 1_000 for a thousand, or [1, 2] for a list");
    return fail(parser, "expected %s, not '%c'", what, *parser->at);
}

static char peek(struct parser *parser)
{
    parser->at += strspn(parser->at, " \t\n");
    return *parser->at;
}

static bool take(struct parser *parser, char character)
{
    const bool found = peek(parser) == character;
    parser->at += found;
    return found;
}

static const struct expr *make(struct parser *parser, struct expr expr)
{
    struct expr *copy = arena_alloc(parser->arena, 1, sizeof *copy);
    *copy = expr;
    return copy;
}

static const struct expr *join(struct parser *parser, enum expr_op op, const struct expr *left,
                               const struct expr *right)
{
    return right ? make(parser, (struct expr){.op = op, .left = left, .right = right}) : NULL;
}

static const struct expr *parse_sum(struct parser *parser);

static const struct expr *parse_call(struct parser *parser, enum expr_op op)
{
    if (!take(parser, '('))
        return expected(parser, "'('");
    const struct expr *result = parse_sum(parser);
    if (result && peek(parser) != ',')
        return *parser->at ? expected(parser, "','")
                           : fail(parser, "expected ','; inside [ ] or { }, put the expression in quotes");
    while (result && take(parser, ','))
        result = join(parser, op, result, parse_sum(parser));
    return !result || take(parser, ')') ? result : expected(parser, "')'");
}

static const struct expr *unknown_name(struct parser *parser, const char *name)
{
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < SYMBOL_COUNT; i++)
        suggestion_consider(&suggestion, symbol_names[i]);
    strbuf_release(&suggestion.known);
    parser->at -= strlen(name);
    return fail(parser, "'%.40s' is no number and no symbol; the nearest symbol is '%s'", name,
                suggestion.nearest);
}

static const struct expr *parse_name(struct parser *parser)
{
    const char *start = parser->at;
    while (isalnum((uint8_t)*parser->at) || *parser->at == '_')
        parser->at++;
    const char *name = arena_strndup(parser->arena, start, (size_t)(parser->at - start));

    for (size_t i = 0; i < SYMBOL_COUNT; i++)
        if (strcasecmp(name, symbol_names[i]) == 0)
            return make(parser, (struct expr){.op = EXPR_SYMBOL, .symbol = (enum symbol)i});
    if (strcasecmp(name, "min") == 0)
        return parse_call(parser, EXPR_MIN);
    if (strcasecmp(name, "max") == 0)
        return parse_call(parser, EXPR_MAX);
    if (parser->formula && strcasecmp(name, "i") == 0)
        return make(parser, (struct expr){.op = EXPR_INDEX});
    if (parser->formula && strcasecmp(name, "inf") == 0)
        return make(parser, (struct expr){.op = EXPR_REAL, .real = INFINITY});
    if (parser->formula && strcasecmp(name, "nan") == 0)
        return make(parser, (struct expr){.op = EXPR_REAL, .real = NAN});
    return unknown_name(parser, name);
}

static const struct expr *parse_number(struct parser *parser)
{
    struct expr literal = {0};
    const char *end = parser->at;
    const char *cause = number_parse(&end, parser->formula, &literal);
    if (cause)
        return fail(parser, "%s", cause);
    parser->at = end;
    return make(parser, literal);
}

static const struct expr *parse_atom(struct parser *parser)
{
    const uint8_t first = (uint8_t)peek(parser);
    if (isdigit(first) || (first == '.' && isdigit((uint8_t)parser->at[1])))
        return parse_number(parser);
    if (isalpha(first))
        return parse_name(parser);
    if (!take(parser, '('))
        return expected(parser, "a number or a symbol");
    const struct expr *inner = parse_sum(parser);
    return !inner || take(parser, ')') ? inner : expected(parser, "')'");
}

static const struct expr *parse_signed(struct parser *parser)
{
    if (parser->depth == DEEPEST_EXPRESSION)
        return fail(parser, "the expression is nested deeper than the limit of %d", DEEPEST_EXPRESSION);
    parser->depth++;
    const struct expr *result = NULL;
    if (take(parser, '+')) {
        result = parse_signed(parser);
    } else if (take(parser, '-')) {
        const struct expr *operand = parse_signed(parser);
        result = operand ? make(parser, (struct expr){.op = EXPR_NEGATE, .left = operand}) : NULL;
    } else {
        result = parse_atom(parser);
        if (result && take(parser, '^'))
            result = join(parser, EXPR_POWER, result, parse_signed(parser));
    }
    parser->depth--;
    return result;
}

static const struct expr *parse_product(struct parser *parser)
{
    const struct expr *result = parse_signed(parser);
    while (result) {
        if (take(parser, '*'))
            result = join(parser, EXPR_MULTIPLY, result, parse_signed(parser));
        else if (take(parser, '/'))
            result = join(parser, EXPR_DIVIDE, result, parse_signed(parser));
        else if (take(parser, '%'))
            result = join(parser, EXPR_REMAINDER, result, parse_signed(parser));
        else
            break;
    }
    return result;
}

static const struct expr *parse_sum(struct parser *parser)
{
    const struct expr *result = parse_product(parser);
    while (result) {
        if (take(parser, '+'))
            result = join(parser, EXPR_ADD, result, parse_product(parser));
        else if (take(parser, '-'))
            result = join(parser, EXPR_SUBTRACT, result, parse_product(parser));
        else
            break;
    }
    return result;
}

const struct expr *expr_parse(struct arena *arena, const char *text, bool formula, struct expr_error *error)
{
    struct parser parser = {.arena = arena, .text = text, .at = text, .formula = formula, .error = error};
    if (strnlen(text, LONGEST_EXPRESSION + 1) > LONGEST_EXPRESSION)
        return fail(&parser, "the expression is longer than the limit of %d bytes", LONGEST_EXPRESSION);
    const struct expr *result = parse_sum(&parser);
    return !result || !peek(&parser) ? result : expected(&parser, "an operator");
}
