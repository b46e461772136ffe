/* A call's arguments for people. Every call is shown for the trace, so this avoids printf. */
#include "device/state.h"

#include <string.h>

struct line {
    struct shown_arguments shown;
    size_t length;
};

static void add(struct line *line, const char *text)
{
    const size_t length = strnlen(text, sizeof line->shown.text - 1 - line->length);
    memcpy(line->shown.text + line->length, text, length);
    line->length += length;
}

static void add_number(struct line *line, uint64_t number)
{
    if (number > UINT64_MAX - UINT32_MAX) {
        add(line, "2^64-");
        number = -number;
    }
    char digits[24] = "";
    char *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    add(line, first);
}

static void add_flags(struct line *line, enum constant_set set, uint64_t flags)
{
    for (const struct constant *flag = constant_sets[set]; flag->name; flag++) {
        if ((flags & (uint64_t)flag->value) != (uint64_t)flag->value)
            continue;
        flags &= ~(uint64_t)flag->value;
        add(line, flag->name);
        add(line, flags ? "|" : "");
    }
    if (flags)
        add_number(line, flags);
}

static void add_enum(struct line *line, enum constant_set set, int64_t value)
{
    const char *name = constant_name(set, value);
    add(line, name ? name : value < 0 ? "-" : "");
    if (!name)
        add_number(line, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static void add_label(struct line *line, const char *name, const char *sign)
{
    add(line, line->length ? ", " : "");
    add(line, name);
    add(line, sign);
}

static void add_object(struct line *line, const char *name, const struct object *object)
{
    if (!object) {
        add_label(line, name, "=NULL");
    } else if (object->type == OBJECT_KERNEL && object->name[0]) {
        add_label(line, object->name, "");
    } else if (object->size) {
        add_label(line, name, " of ");
        add_number(line, object->size);
        add(line, " bytes");
    }
}

/* What is 0 or NULL is left out, unless it is a size or an object. */
static void add_argument(struct line *line,
                         const struct call_parameter *parameter, /* NOLINT(misc-no-recursion) */
                         const struct argument *argument)
{
    const char *name = parameter->name;
    switch (parameter->type) {
    case PARAMETER_NUMBER:
        if (!argument->number &&
            (strstr(name, "_pitch") || parameter->offset > offsetof(cl_image_desc, image_height)))
            return;
        add_label(line, name, "=");
        add_number(line, argument->number);
        return;
    case PARAMETER_ENUM:
        if (parameter->set == SET_BUFFER_CREATE_TYPE && argument->number == CL_BUFFER_CREATE_TYPE_REGION)
            return;
        add_label(line, "", "");
        add_enum(line, parameter->set, (int64_t)argument->number);
        return;
    case PARAMETER_FLAGS:
        if (argument->number)
            add_label(line, name, "=");
        add_flags(line, parameter->set, argument->number);
        return;
    case PARAMETER_BLOCKING:
        if (!argument->number)
            add_label(line, "non-blocking", "");
        return;
    case PARAMETER_OBJECT:
        if (argument->object || !parameter->offset)
            add_object(line, name, argument->object);
        return;
    case PARAMETER_COUNT:
        if (argument->number) {
            add_label(line, name, "=");
            add_number(line, argument->number);
        }
        return;
    case PARAMETER_SIZES:
        for (size_t i = 0; i < argument->count; i++) {
            if (i == 0)
                add_label(line, name, argument->count > 1 ? "=(" : "=");
            add_number(line, argument->items[i].number);
            add(line, i + 1 < argument->count ? "," : i ? ")" : "");
        }
        return;
    case PARAMETER_STRUCT:
        for (size_t i = 0; i < argument->count && parameter->fields[i].name; i++)
            add_argument(line, &parameter->fields[i], &argument->items[i]);
        return;
    case PARAMETER_TEXT:
        if (argument->pointer) {
            add_label(line, "\"", argument->pointer);
            add(line, "\"");
        }
        return;
    case PARAMETER_HOST_PTR:
        if (argument->pointer)
            add_label(line, name, "");
        return;
    default:
        return;
    }
}

struct shown_arguments show_arguments(const struct call *call)
{
    const struct call_row *row = &call_rows[call->id];
    struct line line = {0};
    for (size_t i = 0; i < row->count; i++)
        add_argument(&line, &row->parameters[i], &call->arguments[i]);
    return line.shown;
}
