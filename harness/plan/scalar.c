#include "plan/reader.h"

#include "base/decode.h"
#include "base/embedded.h"
#include "base/file.h"
#include "base/random.h"
#include "model/codes.h"
#include "plan/plan.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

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

static bool read_expression(struct reader *reader, struct value *value, const struct node *node)
{
    if (pick_name(value))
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

/* NULL, with the cause in errno. A pipe or a device could block for ever, and is refused. */
static const char *load_source(struct reader *reader, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    struct strbuf bytes = {0};
    struct strbuf text = {0};
    int cause = file_read(path, LARGEST_FILE, &bytes) ? 0 : errno;
    if (cause == 0) {
        decode_text(strbuf_text(&bytes), bytes.length, &text);
        cause = strlen(strbuf_text(&text)) == text.length ? 0 : EILSEQ;
    }
    const char *source = cause == 0 ? arena_strdup(reader->arena, strbuf_text(&text)) : NULL;
    strbuf_release(&text);
    strbuf_release(&bytes);
    errno = cause;
    return source;
}

static bool read_file_beside(struct reader *reader, struct value *value, const char *name)
{
    const char *slash = strrchr(reader->case_file, '/');
    const int folder_length = slash && name[0] != '/' ? (int)(slash + 1 - reader->case_file) : 0;
    value->path = arena_printf(reader->arena, "%.*s%s", folder_length, reader->case_file, name);
    value->text = text_table_get(&reader->files, value->path);
    if (value->text)
        return true;
    value->text = load_source(reader, value->path);
    if (!value->text)
        return false;
    text_table_put(&reader->files, value->path, value->text);
    reader->files_hash = hash_text(reader->files_hash, value->text);
    return true;
}

/* A copy of a built-in case finds the built-in kernels, where no file beside it has that name. */
static bool read_file(struct reader *reader, struct value *value)
{
    const char *name = value->text;
    if (reader->case_file && read_file_beside(reader, value, name))
        return true;
    const int cause = reader->case_file ? errno : ENOENT;
    const char *built_in_path = arena_printf(reader->arena, "kernels/%s", name);
    const struct embedded_file *built_in = cause == ENOENT ? embedded_find(built_in_path) : NULL;
    if (built_in) {
        value->path = built_in->path;
        value->text = built_in->text;
        return true;
    }
    const char *path = reader->case_file ? value->path : built_in_path;
    if (cause == EFBIG)
        return mistake(reader->mistakes, value->where, "%.200s is larger than the limit of %d MiB", path,
                       (int)(LARGEST_FILE / MIB));
    return mistake(reader->mistakes, value->where, "cannot read %.200s: %s", path,
                   cause == EILSEQ || cause == EINVAL ? "it is not a text file" : strerror(cause));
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
        return read_file(reader, value);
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
