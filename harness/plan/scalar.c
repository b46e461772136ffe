#include "plan/reader.h"

#include "model/codes.h"
#include "plan/plan.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool pick_name(struct value *value)
{
    const char *const *names = value->key->names;
    for (int32_t i = 0; names && names[i]; i++) {
        if (strcasecmp(value->text, names[i]) == 0) {
            value->number = i;
            value->text = names[i];
            return true;
        }
    }
    return false;
}

static bool read_choice(struct reader *reader, struct value *value)
{
    if (pick_name(value))
        return true;
    struct suggestion suggestion = {.word = value->text};
    for (const char *const *name = value->key->names; *name; name++)
        suggestion_consider(&suggestion, *name);
    return mistake_unknown(reader->mistakes, value->where, value->name ? value->name : "value", &suggestion);
}

/* Finds what is wrong on every device, such as max_alloc/0. A formula may be computed in floating point,
 * where only the division of whole numbers by zero is sure to be wrong. */
static bool check_parts(const struct expr *expr, bool formula, struct expr_error *error)
{
    int128_t result = 0;
    if (!expr)
        return true;
    if (!formula && expr_is_constant(expr))
        return expr_evaluate(expr, NULL, &result, error);
    const bool divides = expr->op == EXPR_DIVIDE || expr->op == EXPR_REMAINDER;
    if (divides && !expr_contains(expr, EXPR_REAL) && expr_evaluate(expr->right, NULL, &result, error) &&
        result == 0) {
        *error = (struct expr_error){.message = "division by zero"};
        return false;
    }
    return check_parts(expr->left, formula, error) && check_parts(expr->right, formula, error);
}

static bool report_expression(struct reader *reader, const struct value *value, const struct node *node,
                              const struct expr_error *error)
{
    const struct key *key = value->key;
    if (key->type == KEY_INTEGER && strstr(value->text, ".."))
        return mistake(reader->mistakes, value->where,
                       "a range cannot stand here: '%.80s' must be one number", value->text);
    struct location where = value->where;
    if (where.line > 0 && error->offset > 0)
        where.column += (uint32_t)error->offset + node->quoted;
    struct strbuf names = {0};
    for (size_t i = 0; key->names && key->names[i]; i++)
        strbuf_printf(&names, "%s%s", i == 0 ? "; this key also takes: " : ", ", key->names[i]);
    mistake(reader->mistakes, where, "%s, in '%.80s'%s", error->message, value->text, strbuf_text(&names));
    strbuf_release(&names);
    return false;
}

static bool is_integer_text(struct reader *reader, const char *text)
{
    struct expr_error error;
    int128_t constant = 0;
    const struct expr *expr = expr_parse(reader->arena, text, false, &error);
    if (!expr)
        return false;
    if (!expr_is_constant(
            expr)) /* TILE is a common name for a macro, and no kind with macros has that symbol */
        return !(expr_symbols(expr) & 1U << SYMBOL_TILE);
    return !expr_evaluate(expr, NULL, &constant, &error) || constant >= 0;
}

static bool read_expression(struct reader *reader, struct value *value, const struct node *node)
{
    if (pick_name(value) || (value->key->or_text && !is_integer_text(reader, value->text)))
        return true;
    const bool formula = value->key->type == KEY_FORMULA;
    struct expr_error error;
    value->expr = expr_parse(reader->arena, value->text, formula, &error);
    if (!value->expr || !check_parts(value->expr, formula, &error))
        return report_expression(reader, value, node, &error);
    value->symbols = expr_symbols(value->expr);
    uint64_t result = 0;
    return formula || value->symbols != 0 || value_evaluate(value, NULL, &result, reader->mistakes);
}

static bool read_flag(struct reader *reader, struct value *value)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcasecmp(value->text, spellings[i]) == 0) {
            value->number = (int32_t)(i % 2);
            value->text = spellings[i % 2];
            return true;
        }
    }
    return mistake(reader->mistakes, value->where, "expected true or false, not '%.80s'", value->text);
}

static bool read_duration(struct reader *reader, struct value *value)
{
    struct strbuf cause = {0};
    const bool good = parse_duration(value->text, &value->seconds, &cause) ||
                      mistake(reader->mistakes, value->where, "%s", strbuf_text(&cause));
    strbuf_release(&cause);
    return good;
}

static bool read_version(struct reader *reader, struct value *value)
{
    const char *text = value->text;
    const bool has_major = text[0] >= '1' && text[0] <= '9';
    const bool has_minor = has_major && text[1] == '.' && isdigit((uint8_t)text[2]) && !text[3];
    if (!has_major || (text[1] && !has_minor))
        return mistake(reader->mistakes, value->where, "expected an OpenCL version such as 1.2, not '%.80s'",
                       text);
    value->number = (text[0] - '0') * 100 + (has_minor ? text[2] - '0' : 0) * 10;
    value->text = arena_printf(reader->arena, "%c.%c", text[0], has_minor ? text[2] : '0');
    return true;
}

static bool read_error(struct reader *reader, struct value *value)
{
    for (const struct error_code *code = error_codes; code->name; code++) {
        if (strcasecmp(value->text, code->name) == 0 ||
            strcasecmp(value->text, code->name + strlen("CL_")) == 0) {
            value->number = code->code;
            value->text = code->name;
            return true;
        }
    }
    struct suggestion suggestion = {.word = value->text};
    for (const struct error_code *code = error_codes; code->name; code++)
        suggestion_consider(&suggestion, code->name);
    return mistake_unknown(reader->mistakes, value->where, "OpenCL error", &suggestion);
}

static bool read_typed(struct reader *reader, struct value *value, const struct node *node)
{
    switch (value->key->type) {
    case KEY_INTEGER:
    case KEY_FORMULA:
        return read_expression(reader, value, node);
    case KEY_CHOICE:
        return read_choice(reader, value);
    case KEY_FLAG:
        return read_flag(reader, value);
    case KEY_FILE:
        return read_source_file(reader, value);
    case KEY_DATA:
        return read_data_file(reader, value);
    case KEY_TEXT:
        return !value->key->is_source || read_inline_source(reader, value);
    case KEY_DURATION:
        return read_duration(reader, value);
    case KEY_VERSION:
        return read_version(reader, value);
    case KEY_ERROR:
        return read_error(reader, value);
    default:
        return true;
    }
}

struct value *read_scalar(struct reader *reader, const struct key *key, const struct node *node)
{
    struct value *value = value_new(reader->arena, key, node->where, 0);
    value->text = key->type == KEY_TEXT ? node->text : trimmed(reader->arena, node->text, strlen(node->text));
    return read_typed(reader, value, node) ? value : NULL;
}
