/* Names, numbers and mistakes, for every step that is read. */
#include "kinds/steps/reader.h"

#include <string.h>

static const char *const type_names[] = {
    [OBJECT_BUFFER] = "a buffer",        [OBJECT_ARRAY] = "a host array", [OBJECT_MAPPING] = "a mapping",
    [OBJECT_PROGRAM] = "a program",      [OBJECT_QUEUE] = "a queue",      [OBJECT_EVENT] = "an event",
    [OBJECT_KERNEL] = "a kernel object",
};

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

bool reader_ok(const struct reader *reader)
{
    return !reader->script->mistake;
}

struct state *reader_state(struct reader *reader, const struct object *object)
{
    return object ? &reader->states[object->index] : &reader->own_queue;
}

uint64_t reader_number(const struct reader *reader, struct param number)
{
    return reader->device ? as_u64(number) : 0;
}

uint64_t reader_bytes(struct reader *reader, struct param number, const struct element *element)
{
    uint64_t count = reader_number(reader, number);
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

static struct object *lookup(const struct reader *reader, const char *name)
{
    for (size_t k = 0; k < reader->script->object_count; k++)
        if (strcmp(reader->script->objects[k]->name, name) == 0)
            return reader->script->objects[k];
    return NULL;
}

/* A stand-in shares the spare state after the last object's. */
static struct object *new_object(struct reader *reader, const char *name, enum object_type type)
{
    struct object *object = arena_alloc(reader->arena, 1, sizeof *object);
    *object = (struct object){
        .name = name, .type = type, .index = reader->script->object_count, .element = element_named("uchar")};
    return object;
}

static bool is_identifier(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return length > 0 && length <= 64 && text[length] == '\0' && strcmp(text, "null") != 0;
}

static bool is_user_event(const struct step *maker)
{
    return maker && maker->type == STEP_USER_EVENT;
}

/* The event of a command may take the name of an earlier one, so that a repeat can make a chain. */
static void check_new_name(struct reader *reader, const struct step *step, struct param name,
                           enum object_type type, const struct object *old)
{
    if (!old) {
        if (reader->script->object_count + 1 >= reader->capacity)
            reader_fail(reader, name, "a case may have at most %d names", SCRIPT_MOST_NAMES);
        return;
    }
    const struct step *maker = reader_state(reader, old)->maker;
    if (type != OBJECT_EVENT || old->type != OBJECT_EVENT || is_user_event(maker) || is_user_event(step))
        reader_fail(reader, param_present(name) ? name : step->keys, "`%s` already names %s", old->name,
                    type_names[old->type]);
}

struct object *reader_define(struct reader *reader, const struct step *step, struct param name,
                             enum object_type type)
{
    const char *text = param_present(name) ? as_text(name) : DEFAULT_PROGRAM;
    if (!is_identifier(text))
        reader_fail(reader, name, "a name has 1 to 64 letters, digits and underscores, and is not `null`");
    struct object *object = lookup(reader, text);
    check_new_name(reader, step, name, type, object);
    if (!reader_ok(reader))
        return new_object(reader, text, type);
    if (!object) {
        object = new_object(reader, text, type);
        reader->script->objects[reader->script->object_count++] = object;
    }
    *reader_state(reader, object) = (struct state){.maker = step};
    if (step && !step->may_succeed)
        reader_state(reader, object)->gone = "is never made, since its step must fail";
    return object;
}

struct object *reader_find(struct reader *reader, struct param name, uint32_t types)
{
    enum object_type wanted = (enum object_type)__builtin_ctz(types);
    struct object *object = lookup(reader, as_text(name));
    if (!object && wanted == OBJECT_PROGRAM && strcmp(as_text(name), DEFAULT_PROGRAM) == 0)
        reader_fail(reader, name,
                    "there is no program: the case needs a `source`, a `file` or a `build` step");
    else if (!object)
        reader_fail(reader, name, "no earlier step makes %s named `%.64s`", type_names[wanted],
                    as_text(name));
    else if (!(types & TYPE_BIT(object->type)))
        reader_fail(reader, name, "`%s` is %s, not %s", object->name, type_names[object->type],
                    type_names[wanted]);
    else if (reader_state(reader, object)->gone)
        reader_fail(reader, name, "`%s` %s", object->name, reader_state(reader, object)->gone);
    else
        return object;
    return new_object(reader, "", wanted);
}

void reader_end(struct reader *reader, struct object *object, struct param where, const char *how)
{
    if (object->index < reader->round_start)
        reader_fail(reader, where, "`%s` is made outside this repeat, so its second round would find it %s",
                    object->name, how);
    reader_state(reader, object)->gone =
        arena_printf(reader->arena, "was %s at line %" PRIu32, how, param_location(where).line);
}

void reader_values(struct reader *reader, struct param values, const struct element *element, uint64_t count)
{
    size_t listed = param_count(values);
    if (param_present(values) && listed == 0)
        reader_fail(reader, values, "the list is empty");
    if (listed > 1 && reader->device && listed != count)
        reader_fail(reader, values, "the list has %zu values for %" PRIu64 " elements", listed, count);
    for (size_t k = 0; k < listed; k++)
        if (element->class != ELEMENT_FLOAT && expr_contains(as_expr(param_item(values, k)), EXPR_REAL))
            reader_fail(reader, param_item(values, k),
                        "a decimal in a formula for %s, which is an integer type", element->name);
}
