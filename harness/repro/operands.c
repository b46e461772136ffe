/* A recording's arguments and data as C. */
#include "base/escape.h"
#include "device/callbacks.h"
#include "repro/printer.h"

#include <string.h>

enum {
    LINE_WIDTH = 110,
    LONGEST_INLINE_DATA = 320 /* bytes */
};

void print_line(struct printer *printer, const char *format, ...)
{
    struct strbuf line = {0};
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(&line, format, arguments);
    va_end(arguments);
    const char *start = strbuf_text(&line);
    const char *gap = NULL;
    int indent = 4;
    bool is_quoted = false;
    for (const char *at = start; *at; at++) {
        is_quoted ^= *at == '"';
        at += at[0] == '\\' && at[1];
        gap = !is_quoted && at[0] == ',' && at[1] == ' ' && (!gap || indent + at - start < LINE_WIDTH)
                  ? at + 1
                  : gap;
        if (gap && indent + at - start >= LINE_WIDTH) {
            strbuf_printf(&printer->body, "%*s%.*s\n", indent, "", (int)(gap - start), start);
            start = gap + 1;
            gap = NULL;
            indent = 8;
        }
    }
    strbuf_printf(&printer->body, "%*s%s\n", indent, "", start);
    strbuf_release(&line);
}

void print_need(struct printer *printer, const char *condition)
{
    const char *need = TEXT("NEED(%s);", condition);
    if (!strstr(strbuf_text(&printer->body), need))
        print_line(printer, "%s", need);
}

void print_argument(struct printer *printer, const char *statement)
{
    struct strbuf *body = &printer->body;
    const char *last = body->length ? memrchr(body->data, '\n', body->length - 1) : NULL;
    if (!last || strncmp(last, "\n    ARG(", strlen("\n    ARG(")) != 0 ||
        strlen(last) + strlen(statement) > LINE_WIDTH) {
        print_line(printer, "%s", statement);
        return;
    }
    strbuf_truncate(body, body->length - 1);
    strbuf_printf(body, " %s\n", statement);
}

static const char *spell_plain(struct printer *printer, uint64_t number)
{
    if (number > UINT64_MAX - UINT32_MAX)
        return number == UINT64_MAX ? "SIZE_MAX" : TEXT("SIZE_MAX - %" PRIu64, ~number);
    return number > UINT32_MAX ? TEXT("%#" PRIx64, number) : TEXT("%" PRIu64, number);
}

const char *spell_condition(struct printer *printer, const char *condition, const struct operand *operands,
                            size_t count)
{
    const char *text = "";
    for (const char *at; count-- && (at = strchr(condition, '$')) && at[1]; condition = at + 2)
        text = TEXT("%s%.*s%s", text, (int)(at - condition), condition, spell_place(printer, operands++));
    return TEXT("%s%s", text, condition);
}

/* Whether a device on which the formula gives less may be too small for the number. */
static bool is_capacity(const char *formula)
{
    return strstr(formula, "max_") || strstr(formula, "_mem") || strstr(formula, "wg") ||
           strstr(formula, "MAX_") || strstr(formula, "kernel_limit");
}

const char *spell_number(struct printer *printer, const struct operand *operand)
{
    const char *plain = spell_plain(printer, operand->number);
    if (!operand->formula)
        return plain;
    const char *formula = operand->formula;
    while (strstr(formula, "$o"))
        formula = spell_condition(printer, formula, &(struct operand){.node = operand->formula_node}, 1);
    if (!printer->has_fixed_numbers)
        return formula;
    if (is_capacity(formula))
        print_need(printer, TEXT("%s >= %s", formula, plain));
    return plain;
}

const char *spell_place(struct printer *printer, const struct operand *place)
{
    const char *name = printer->names[place->node] ? printer->names[place->node] : "NULL";
    return place->node && place->number ? TEXT("%s + %" PRIu64, name, place->number) : name;
}

const char *unsigned_type(size_t width)
{
    return width == 1 ? "cl_uchar" : width == 2 ? "cl_ushort" : width == 4 ? "cl_uint" : "cl_ulong";
}

const char *spell_elements(struct printer *printer, const struct data *data, size_t width)
{
    const char *text = "";
    for (uint64_t at = 0; at + width <= data->size; at += width) {
        uint64_t element = 0;
        const struct data part = data_part(*data, at, width);
        data_fill(&part, &element);
        text = TEXT(element > UINT16_MAX ? "%s%s%#" PRIx64 : "%s%s%" PRIu64, text, at ? ", " : "", element);
    }
    return text;
}

static bool repeats_one_byte(const struct data *data)
{
    return data->size && data->bytes && memcmp(data->bytes, data->bytes + 1, data->size - 1) == 0;
}

static const char *spell_array(struct printer *printer, const struct data *data)
{
    const size_t width = data->size % 4 ? 1 : 4;
    if (data->size > 16 && repeats_one_byte(data))
        return TEXT("memset((char[%" PRIu64 "]){0}, %#x, %" PRIu64 ")", data->size, (uint8_t)*data->bytes,
                    data->size);
    return TEXT("(%s[]){%s}", unsigned_type(width), data->size ? spell_elements(printer, data, width) : "0");
}

void print_store(struct printer *printer, const char *place, const struct data *data, const char *size)
{
    const uint64_t width = data->width;
    const bool is_whole = data->form == DATA_LINEAR && (data->skip | data->size) % width == 0;
    const uint64_t first = (data->first + data->skip / width * data->step) & UINT64_MAX >> (64 - 8 * width);
    printer->lacks_data |= data->form == DATA_MISSING;
    if (is_whole && width == 1 && !data->step) {
        print_line(printer, "memset(%s, %#" PRIx64 ", %s);", place, first, size);
    } else if (is_whole) {
        print_line(printer, "for (size_t i = 0; i < %s / %" PRIu64 "; i++)",
                   strchr(size, ' ') ? TEXT("(%s)", size) : size, width);
        print_line(printer, "    ((%s *)%s)[i] = %s%s;", unsigned_type(width),
                   strchr(place, ' ') ? TEXT("(%s)", place) : place,
                   TEXT(first > UINT16_MAX ? "%#" PRIx64 : "%" PRIu64, first),
                   data->step
                       ? TEXT(data->step > UINT16_MAX ? " + i * %#" PRIx64 : " + i * %" PRIu64, data->step)
                       : "");
    } else if (data->form == DATA_FOLDED) {
        print_line(printer, "generate(%s, %" PRIu64 ", %#" PRIx64 ", %#" PRIx64 ", %" PRIu64 ");", place,
                   data->size, first, data->step, data->skip % width);
    } else if (data->form == DATA_BYTES && repeats_one_byte(data)) {
        print_line(printer, "memset(%s, %#x, %" PRIu64 ");", place, (uint8_t)*data->bytes, data->size);
    } else if (data->size <= LONGEST_INLINE_DATA) {
        print_line(printer, "memcpy(%s, %s, %" PRIu64 ");", place, spell_array(printer, data), data->size);
    } else if (data->form == DATA_BYTES) {
        print_line(printer, "load(%s, %" PRIu64 ", %zu);", place, data->size, printer->data_file->length);
        strbuf_add_bytes(printer->data_file, data->bytes, data->size);
    } else {
        printer->lacks_data = true;
    }
}

static const char *spell_text(struct printer *printer, const struct operand *operand)
{
    if (operand->formula && !printer->has_fixed_numbers)
        return operand->formula;
    struct strbuf literal = {0};
    escape_c_string(&literal, operand->data.bytes);
    const char *text = TEXT("%s", strbuf_text(&literal));
    strbuf_release(&literal);
    if (!strchr(text, '\n') && strlen(text) < LINE_WIDTH - 10)
        return text;
    const char *name = TEXT("source%zu", ++printer->text_count);
    strbuf_printf(printer->globals, "\nstatic const char %s[] =\n    %s;\n", name, text);
    return name;
}

static const char *spell_flags(struct printer *printer, enum constant_set set, uint64_t flags)
{
    const char *text = constant_name(set, (int64_t)flags);
    if (text || !flags)
        return text ? text : "0";
    text = "";
    for (uint64_t bit = 1; bit; bit <<= 1) {
        const char *name = constant_name(set, (int64_t)bit);
        text = flags & bit && name ? TEXT("%s%s%s", text, *text ? " | " : "", name) : text;
        flags &= name ? ~bit : UINT64_MAX;
    }
    return flags ? TEXT("%s%s%#" PRIx64, text, *text ? " | " : "", flags) : text;
}

static const char *item_type(const struct call_parameter *parameter)
{
    if (parameter->type == PARAMETER_OBJECTS)
        return object_classes[parameter->object].c_type;
    if (parameter->type == PARAMETER_TEXTS)
        return "const char *";
    return parameter->c_type ? parameter->c_type : "void *";
}

static const char *spell_list(struct printer *printer, const struct call_parameter *parameter,
                              const struct operand *list) /* NOLINT(misc-no-recursion) */
{
    const char *items = "";
    for (size_t i = 0; i < list->count && (!parameter->fields || parameter->fields[i].name); i++) {
        const struct operand *item = &list->items[i];
        struct call_parameter of_item = {.type = parameter->type == PARAMETER_SIZES   ? PARAMETER_NUMBER
                                                 : parameter->type == PARAMETER_TEXTS ? PARAMETER_TEXT
                                                                                      : PARAMETER_POINTER};
        if (parameter->type == PARAMETER_PROPERTIES)
            of_item =
                (struct call_parameter){.type = PARAMETER_ENUM, .set = i % 2 ? SET_NONE : parameter->set};
        const char *text = spell_operand(printer, parameter->fields ? &parameter->fields[i] : &of_item, item);
        if (parameter->type == PARAMETER_PROPERTIES && item->node)
            text = TEXT("(intptr_t)%s", spell_place(printer, item));
        if (parameter->fields && i > 1 && !item->number && !item->node)
            continue;
        items = TEXT(
            "%s%s%s%s", items, i ? ", " : "",
            parameter->fields && parameter->fields[2].name ? TEXT(".%s = ", parameter->fields[i].name) : "",
            text);
    }
    const char *type = item_type(parameter);
    const int length = (int)strlen(type) - (type[strlen(type) - 1] == ' ');
    if (parameter->fields)
        return TEXT("&(%s){%s}", type, *items ? items : "0");
    /* Lists of pointers come with several kinds of const. */
    return TEXT("%s(%.*s[]){%s}", parameter->type == PARAMETER_POINTERS ? "(void *)" : "", length, type,
                *items ? items : "0");
}

const char *spell_operand(struct printer *printer, const struct call_parameter *parameter,
                          const struct operand *operand) /* NOLINT(misc-no-recursion) */
{
    if (operand->items)
        return spell_list(printer, parameter, operand);
    if (operand->data.bytes && operand->formula && parameter->type == PARAMETER_VALUE)
        return TEXT("&(%s){%s}", unsigned_type(operand->data.size), spell_number(printer, operand));
    if (operand->data.bytes)
        return parameter->type == PARAMETER_TEXT ? spell_text(printer, operand)
                                                 : spell_array(printer, &operand->data);
    const char *name = constant_name(parameter->set, (int64_t)operand->number);
    switch (parameter->type) {
    case PARAMETER_NUMBER:
    case PARAMETER_COUNT:
        return spell_number(printer, operand);
    case PARAMETER_ENUM:
    case PARAMETER_BLOCKING:
        return name ? name : TEXT("%" PRId64, (int64_t)operand->number);
    case PARAMETER_FLAGS:
        return spell_flags(printer, parameter->set, operand->number);
    case PARAMETER_CALLBACK:
        return operand->number ? callback_function(parameter->callback, operand->number)->c_name : "NULL";
    case PARAMETER_ERRCODE:
        return operand->number ? "NULL" : "&err";
    case PARAMETER_OUTPUT:
        return operand->node && strcmp(parameter->name, "ptr") != 0 &&
                       strcmp(parameter->name, "param_value") != 0
                   ? TEXT("(void *)(%s)", spell_place(printer, operand))
                   : spell_place(printer, operand);
    default:
        return spell_place(printer, operand);
    }
}
