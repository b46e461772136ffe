/*  whole  = binary [ "?" whole ":" whole ]
 *  binary = signed { operator signed }, by the operators' levels
 *  signed = ("-" | "+" | "!" | "~") signed | atom [ "^" signed ]
 *  atom   = number | name [ "[" whole "]" ] | "(" whole ")" | function "(" whole { "," whole } ")"  */
#include "model/expr.h"

#include "base/escape.h"
#include "model/codes.h"
#include "model/constants.h"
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

static const struct expr *parse_whole(struct parser *parser);

/* A further argument of a function. */
static const struct expr *parse_next(struct parser *parser)
{
    if (take(parser, ','))
        return parse_whole(parser);
    return *parser->at ? expected(parser, "','")
                       : fail(parser, "expected ','; inside [ ] or { }, put the expression in quotes");
}

static const struct expr *closed(struct parser *parser, const struct expr *inner, const char *bracket)
{
    return !inner || take(parser, bracket[1]) ? inner : expected(parser, bracket);
}

/* A function of two arguments or more. */
static const struct expr *parse_fold(struct parser *parser, enum expr_op op)
{
    const struct expr *result = parse_whole(parser);
    while (result) {
        result = join(parser, op, result, parse_next(parser));
        if (peek(parser) != ',')
            break;
    }
    return result;
}

static const struct expr *parse_clamp(struct parser *parser)
{
    const struct expr *result = parse_whole(parser);
    result = result ? join(parser, EXPR_MAX, result, parse_next(parser)) : NULL;
    return result ? join(parser, EXPR_MIN, result, parse_next(parser)) : NULL;
}

static const struct expr *over(struct parser *parser, struct expr node, const struct expr *operand)
{
    node.left = operand;
    return operand ? make(parser, node) : NULL;
}

/* What stands between a function's parentheses. */
static const struct expr *parse_arguments(struct parser *parser, const char *name, const char *start)
{
    if (strcasecmp(name, "min") == 0)
        return parse_fold(parser, EXPR_MIN);
    if (strcasecmp(name, "max") == 0)
        return parse_fold(parser, EXPR_MAX);
    if (parser->formula && strcasecmp(name, "xor") == 0)
        return parse_fold(parser, EXPR_BIT_XOR);
    if (parser->formula && strcasecmp(name, "clamp") == 0)
        return parse_clamp(parser);
    if (parser->formula && strcasecmp(name, "random") == 0)
        return over(parser, (struct expr){.op = EXPR_HASH}, parse_whole(parser));
    if (parser->formula && strcasecmp(name, "abs") == 0)
        return over(parser, (struct expr){.op = EXPR_ABSOLUTE}, parse_whole(parser));
    for (const struct expr_function *function = expr_functions; function->name && parser->formula; function++)
        if (strcasecmp(name, function->name) == 0)
            return over(parser, (struct expr){.op = EXPR_FUNCTION, .function = function},
                        parse_whole(parser));
    parser->at = start;
    return fail(parser, "unknown function '%.40s'%s", name,
                parser->formula ? "" : "; an integer has min and max");
}

static const struct expr *unknown_symbol(struct parser *parser, const char *name)
{
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < SYMBOL_COUNT; i++)
        suggestion_consider(&suggestion, symbol_names[i]);
    strbuf_release(&suggestion.known);
    if (!suggestion_is_near(&suggestion))
        return fail(parser, "unknown symbol '%.40s'", name);
    return fail(parser, "unknown symbol '%.40s'; did you mean '%s'?", name, suggestion.nearest);
}

static const struct expr *parse_constant(struct parser *parser, const char *name)
{
    const struct constant *known = constant_named(name);
    if (known || code_named(name) != CL_SUCCESS || strcmp(name, "CL_SUCCESS") == 0)
        return make(parser,
                    (struct expr){.op = EXPR_INTEGER, .integer = known ? known->value : code_named(name)});
    struct suggestion suggestion = {.word = name};
    for (size_t set = 0; set < SET_COUNT; set++)
        for (known = constant_sets[set]; known->name; known++)
            suggestion_consider(&suggestion, known->name);
    for (const struct error_code *code = error_codes; code->name; code++)
        suggestion_consider(&suggestion, code->name);
    strbuf_release(&suggestion.known);
    if (!suggestion_is_near(&suggestion))
        return fail(parser, "unknown constant '%.60s'", name);
    return fail(parser, "unknown constant '%.60s'; did you mean '%s'?", name, suggestion.nearest);
}

static const struct expr *parse_formula_name(struct parser *parser, const char *name)
{
    if (strcasecmp(name, "i") == 0)
        return make(parser, (struct expr){.op = EXPR_INDEX});
    if (strcasecmp(name, "inf") == 0)
        return make(parser, (struct expr){.op = EXPR_REAL, .real = INFINITY});
    if (strcasecmp(name, "nan") == 0)
        return make(parser, (struct expr){.op = EXPR_REAL, .real = NAN});
    if (strncmp(name, "CL_", strlen("CL_")) == 0)
        return parse_constant(parser, name);
    return make(parser, (struct expr){.op = EXPR_NAME, .name = name});
}

static const struct expr *parse_name(struct parser *parser)
{
    const char *start = parser->at;
    while (isalnum((uint8_t)*parser->at) || *parser->at == '_' ||
           (parser->formula && *parser->at == '.' && isalpha((uint8_t)parser->at[1])))
        parser->at++;
    const char *name = arena_strndup(parser->arena, start, (size_t)(parser->at - start));

    if (take(parser, '('))
        return closed(parser, parse_arguments(parser, name, start), "')'");
    if (parser->formula && take(parser, '['))
        return over(parser, (struct expr){.op = EXPR_NAME, .name = name},
                    closed(parser, parse_whole(parser), "']'"));
    for (size_t i = 0; i < SYMBOL_COUNT; i++)
        if (strcasecmp(name, symbol_names[i]) == 0)
            return make(parser, (struct expr){.op = EXPR_SYMBOL, .symbol = (enum symbol)i});
    if (parser->formula)
        return parse_formula_name(parser, name);
    parser->at = start;
    return unknown_symbol(parser, name);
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
    if (isalpha(first) || (parser->formula && first == '_'))
        return parse_name(parser);
    if (!take(parser, '('))
        return expected(parser, "a number or a symbol");
    return closed(parser, parse_whole(parser), "')'");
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
        result = over(parser, (struct expr){.op = EXPR_NEGATE}, parse_signed(parser));
    } else if (parser->formula && take(parser, '!')) {
        result = join(parser, EXPR_EQUAL, make(parser, (struct expr){.integer = 0}), parse_signed(parser));
    } else if (parser->formula && take(parser, '~')) {
        result = join(parser, EXPR_BIT_XOR, make(parser, (struct expr){.integer = -1}), parse_signed(parser));
    } else {
        result = parse_atom(parser);
        if (result && take(parser, '^'))
            result = join(parser, EXPR_POWER, result, parse_signed(parser));
    }
    parser->depth--;
    return result;
}

/* A higher level binds tighter. Unlike in C, `a & b == c` compares last. A spelling precedes its prefixes. */
static const struct infix {
    const char *spelling;
    enum expr_op op;
    uint32_t level;
} infixes[] = {
    {"||", EXPR_OR, 1},          {"&&", EXPR_AND, 2},      {"<<", EXPR_SHIFT_LEFT, 6},
    {">>", EXPR_SHIFT_RIGHT, 6}, {"==", EXPR_EQUAL, 3},    {"!=", EXPR_UNEQUAL, 3},
    {"<=", EXPR_AT_MOST, 3},     {">=", EXPR_AT_LEAST, 3}, {"<", EXPR_LESS, 3},
    {">", EXPR_GREATER, 3},      {"|", EXPR_BIT_OR, 4},    {"&", EXPR_BIT_AND, 5},
    {"+", EXPR_ADD, 7},          {"-", EXPR_SUBTRACT, 7},  {"*", EXPR_MULTIPLY, 8},
    {"/", EXPR_DIVIDE, 8},       {"%", EXPR_REMAINDER, 8},
};

static const struct infix *next_infix(struct parser *parser)
{
    peek(parser);
    for (const struct infix *infix = infixes; infix < infixes + COUNT_OF(infixes); infix++)
        if (strncmp(parser->at, infix->spelling, strlen(infix->spelling)) == 0)
            return parser->formula || infix->op < EXPR_NAME ? infix : NULL;
    return NULL;
}

static bool is_comparison(enum expr_op op)
{
    return op >= EXPR_EQUAL && op <= EXPR_AT_LEAST;
}

static const struct expr *parse_binary(struct parser *parser, uint32_t least_level)
{
    const struct expr *result = parse_signed(parser);
    for (bool compared = false; result;) {
        const struct infix *infix = next_infix(parser);
        if (!infix || infix->level < least_level)
            break;
        if (compared && is_comparison(infix->op))
            return fail(parser, "comparisons do not chain: join them with &&");
        compared = is_comparison(infix->op);
        parser->at += strlen(infix->spelling);
        result = join(parser, infix->op, result, parse_binary(parser, infix->level + 1));
    }
    return result;
}

static const struct expr *parse_whole(struct parser *parser)
{
    const struct expr *condition = parse_binary(parser, 0);
    if (!condition || !parser->formula || !take(parser, '?'))
        return condition;
    const struct expr *chosen = closed(parser, parse_whole(parser), "':'");
    return chosen ? join(parser, EXPR_CONDITION, condition,
                         join(parser, EXPR_BRANCHES, chosen, parse_whole(parser)))
                  : NULL;
}

const struct expr *expr_parse(struct arena *arena, const char *text, bool formula, struct expr_error *error)
{
    struct parser parser = {.arena = arena, .text = text, .at = text, .formula = formula, .error = error};
    if (strnlen(text, LONGEST_EXPRESSION + 1) > LONGEST_EXPRESSION)
        return fail(&parser, "the expression is longer than the limit of %d bytes", LONGEST_EXPRESSION);
    const struct expr *result = parse_whole(&parser);
    return !result || !peek(&parser) ? result : expected(&parser, "an operator");
}
