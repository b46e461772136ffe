/* Names, numbers and mistakes, for every step that is read. */
#include "kinds/steps/reader.h"

#include <string.h>

static const char *const type_names[] = {
    [VARIABLE_BUFFER] = "a buffer",        [VARIABLE_ARRAY] = "a host array",
    [VARIABLE_MAPPING] = "a mapping",      [VARIABLE_PROGRAM] = "a program",
    [VARIABLE_QUEUE] = "a queue",          [VARIABLE_EVENT] = "an event",
    [VARIABLE_KERNEL] = "a kernel object", [VARIABLE_IMAGE] = "an image",
    [VARIABLE_SAMPLER] = "a sampler",      [VARIABLE_SVM] = "an SVM block",
    [VARIABLE_CONTEXT] = "a context",      [VARIABLE_LIST] = "a list of objects",
    [VARIABLE_CALLBACK] = "a callback",    [VARIABLE_VALUE] = "a value",
};

const char *variable_type_name(enum variable_type type)
{
    return type_names[type];
}

void reader_fail(struct reader *reader, struct param where, const char *format, ...)
{
    if (!reader_ok(reader))
        return;
    struct strbuf text = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&text, format, arguments);
    va_end(arguments);
    reader->script->mistake = arena_strdup(reader->arena, strbuf_text(&text));
    reader->script->where = where;
    strbuf_release(&text);
}

void reader_unknown(struct reader *reader, struct param where, const char *what,
                    struct suggestion *suggestion)
{
    struct strbuf text = {0};
    struct mistakes mistakes = {.text = &text};
    mistake_unknown(&mistakes, (struct location){0}, what, suggestion);
    mistakes_join(&mistakes);
    reader_fail(reader, where, "%s", strbuf_text(&text));
    strbuf_release(&text);
}

size_t items_in(struct param value)
{
    return param_present(value) && param_key(value)->type != KEY_LIST ? 1 : param_count(value);
}

struct param item_in(struct param value, size_t index)
{
    return param_present(value) && param_key(value)->type != KEY_LIST ? value : param_item(value, index);
}

const char *reader_text(struct reader *reader, struct param value)
{
    if (param_present(value) && param_key(value)->type == KEY_TEXT)
        return as_text(value);
    reader_fail(reader, value, "a single value belongs here");
    return "";
}

bool reader_ok(const struct reader *reader)
{
    return !reader->script->mistake;
}

struct state *reader_state(struct reader *reader, const struct variable *variable)
{
    return variable ? &reader->states[variable->index] : &reader->own_queue;
}

void reader_note_amount(struct reader *reader, struct param number, struct param less, size_t unit)
{
    if (!reader->device || !param_present(number) || (param_is_constant(number) && param_is_constant(less)))
        return;
    struct amount *amount = arena_alloc(reader->arena, 1, sizeof *amount);
    *amount = (struct amount){reader->step->amounts, number, less, unit};
    reader->step->amounts = amount;
}

uint64_t reader_number(struct reader *reader, struct param number)
{
    reader_note_amount(reader, number, (struct param){0}, 1);
    return reader->device ? as_u64(number) : 0;
}

uint64_t reader_bytes(struct reader *reader, struct param number, const struct element *element)
{
    reader_note_amount(reader, number, (struct param){0}, element->size);
    uint64_t count = reader->device ? as_u64(number) : 0;
    if (count > UINT64_MAX / element->size)
        reader_fail(reader, number, "%" PRIu64 " elements of %s are more bytes than size_t holds", count,
                    element->name);
    return count * element->size;
}

bool step_must_be_possible(const struct step *step)
{
    return !step->may_be_invalid || step->guards;
}

bool reader_is_strict(const struct reader *reader, const struct step *step)
{
    return reader->device && step_must_be_possible(step);
}

struct variable *script_variable(const struct script *script, const char *name)
{
    for (size_t k = 0; k < script->variable_count; k++)
        if (strcmp(script->variables[k]->name, name) == 0)
            return script->variables[k];
    return NULL;
}

/* A stand-in shares the spare state after the last object's. */
static struct variable *new_variable(struct reader *reader, const char *name, enum variable_type type)
{
    struct variable *variable = arena_alloc(reader->arena, 1, sizeof *variable);
    *variable = (struct variable){.name = name,
                                  .type = type,
                                  .index = reader->script->variable_count,
                                  .element = element_named("uchar")};
    return variable;
}

static bool is_identifier(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return length > 0 && length <= 64 && text[length] == '\0' && strcmp(text, "null") != 0;
}

static bool is_user_event(const struct step *maker)
{
    return maker && maker->makes_user_event;
}

/* The event of a command may take the name of an earlier one, so that a repeat can make a chain. */
static void check_new_name(struct reader *reader, const struct step *step, struct param name,
                           enum variable_type type, const struct variable *old)
{
    if (!old) {
        if (reader->script->variable_count + 1 >= reader->capacity)
            reader_fail(reader, name, "a case may have at most %d names", SCRIPT_MOST_NAMES);
        return;
    }
    if (type == VARIABLE_VALUE && old->type == VARIABLE_VALUE)
        return;
    const struct step *maker = reader_state(reader, old)->maker;
    if (type != VARIABLE_EVENT || old->type != VARIABLE_EVENT || is_user_event(maker) || is_user_event(step))
        reader_fail(reader, param_present(name) ? name : step->keys, "`%s` already names %s", old->name,
                    type_names[old->type]);
}

static struct variable *define(struct reader *reader, const struct step *step, struct param name,
                               const char *text, enum variable_type type)
{
    if (!is_identifier(text))
        reader_fail(reader, name, "a name has 1 to 64 letters, digits and underscores, and is not `null`");
    struct variable *variable = script_variable(reader->script, text);
    check_new_name(reader, step, name, type, variable);
    if (!reader_ok(reader))
        return new_variable(reader, text, type);
    if (!variable) {
        variable = new_variable(reader, text, type);
        reader->script->variables[reader->script->variable_count++] = variable;
    }
    *reader_state(reader, variable) = (struct state){.maker = step};
    variable->by_call = step && step->is_call;
    if (step && !step->may_succeed && !step->is_call)
        reader_state(reader, variable)->gone = "is never made, since its step must fail";
    return variable;
}

struct variable *reader_define(struct reader *reader, const struct step *step, struct param name,
                               enum variable_type type)
{
    return define(reader, step, name, param_present(name) ? reader_text(reader, name) : DEFAULT_PROGRAM,
                  type);
}

struct variable *reader_define_visible(struct reader *reader, const struct step *step, struct param name,
                                       enum variable_type type)
{
    const char *text = param_key(name)->type == KEY_FORMULA ? param_name(name) : reader_text(reader, name);
    struct variable *variable = define(reader, step, name, text, type);
    struct expr_error unused;
    const struct expr *parsed = expr_parse(reader->arena, text, true, &unused);
    if (!parsed || parsed->op != EXPR_NAME)
        reader_fail(reader, name, "`%.64s` has another meaning in formulas, so it cannot name %s", text,
                    type_names[type]);
    return variable;
}

struct variable *reader_define_answer(struct reader *reader, const struct step *step)
{
    return define(reader, step, step->keys, DEFAULT_ANSWER, VARIABLE_VALUE);
}

struct variable *reader_define_value(struct reader *reader, const struct step *step, struct param name)
{
    return reader_define_visible(reader, step, name, VARIABLE_VALUE);
}

struct variable *reader_find(struct reader *reader, struct param name, uint32_t types)
{
    return reader_find_named(reader, name, as_text(name), types);
}

struct variable *reader_find_named(struct reader *reader, struct param name, const char *text, uint32_t types)
{
    enum variable_type wanted = (enum variable_type)__builtin_ctz(types);
    struct variable *variable = script_variable(reader->script, text);
    if (!variable && wanted == VARIABLE_PROGRAM && strcmp(text, DEFAULT_PROGRAM) == 0)
        reader_fail(reader, name,
                    "there is no program: the case needs a `source`, a `file` or a `build` step");
    else if (!variable)
        reader_fail(reader, name, "no earlier step makes %s named `%.64s`", type_names[wanted], text);
    else if (!(types & TYPE_BIT(variable->type)))
        reader_fail(reader, name, "`%s` is %s, not %s", variable->name, type_names[variable->type],
                    type_names[wanted]);
    else if (reader_state(reader, variable)->gone)
        reader_fail(reader, name, "`%s` %s", variable->name, reader_state(reader, variable)->gone);
    else
        return variable;
    return new_variable(reader, "", wanted);
}

void reader_end(struct reader *reader, struct variable *variable, struct param where, const char *how)
{
    if (variable->index < reader->round_start)
        reader_fail(reader, where, "`%s` is made outside this repeat, so its second round would find it %s",
                    variable->name, how);
    reader_state(reader, variable)->gone =
        arena_printf(reader->arena, "was %s at line %" PRIu32, how, param_location(where).line);
}

void reader_values(struct reader *reader, struct param values, const struct element *element, uint64_t count)
{
    size_t listed = param_count(values);
    if (param_present(values) && listed == 0)
        reader_fail(reader, values, "the list is empty");
    if (listed > 1 && reader->device && listed != count * element->lanes)
        reader_fail(reader, values, "the list has %zu values for %" PRIu64 " %s", listed,
                    count * element->lanes, element->lanes > 1 ? "components" : "elements");
    for (size_t k = 0; k < listed; k++) {
        struct param formula = param_item(values, k);
        reader_formula(reader, formula, as_expr(formula));
        if (element->class != ELEMENT_FLOAT && expr_is_real(as_expr(formula)))
            reader_fail(
                reader, formula,
                "a decimal in a formula for %s, which is an integer type; round() or floor() makes it whole",
                element->name);
    }
}
