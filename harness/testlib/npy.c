#include "testlib/npy.h"

#include "base/units.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "\x93NUMPY";
static const char host_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<';
static const char class_letters[] = {[ELEMENT_UNSIGNED] = 'u', [ELEMENT_SIGNED] = 'i', [ELEMENT_FLOAT] = 'f'};

enum {
    MAGIC_LENGTH = sizeof magic - 1,
    LENGTH_OFFSET = MAGIC_LENGTH + 2,
    DATA_ALIGNMENT = 64
};

/* The header is a Python dictionary. The first mistake sticks. */
struct parser {
    const char *at;
    struct strbuf *cause;
    bool failed;
};

PRINTF_LIKE(2) static bool fail(struct parser *parser, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!parser->failed)
        strbuf_vprintf(parser->cause, format, arguments);
    va_end(arguments);
    parser->failed = true;
    return false;
}

static bool damaged(struct parser *parser, const char *expected)
{
    return fail(parser, "has a damaged .npy header: expected %s", expected);
}

static bool takes(struct parser *parser, const char *word)
{
    parser->at += strspn(parser->at, " \t\r\n");
    const bool is_next = strncmp(parser->at, word, strlen(word)) == 0;
    parser->at += is_next ? strlen(word) : 0;
    return is_next;
}

static bool take_string(struct parser *parser, struct shown *string)
{
    const char *quote = takes(parser, "'") ? "'" : takes(parser, "\"") ? "\"" : NULL;
    const size_t length = quote ? strcspn(parser->at, quote) : 0;
    if (!quote || !parser->at[length] || length >= sizeof string->text)
        return damaged(parser, "a name in quotes");
    for (size_t k = 0; k < length; k++)
        string->text[k] = (char)(isgraph((uint8_t)parser->at[k]) ? parser->at[k] : '?');
    string->text[length] = '\0';
    parser->at += length + 1;
    return true;
}

static const struct element *scalar_type(char letter, uint64_t size)
{
    for (const char *const *name = data_type_names; *name; name++) {
        const struct element *element = data_type_named(*name);
        if (element->lanes == 1 && element->size == size && class_letters[element->class] == letter)
            return element;
    }
    return NULL;
}

static bool take_type(struct parser *parser, struct npy *npy)
{
    struct shown type = {""};
    if (takes(parser, "["))
        return fail(parser, "holds records, not numbers: save each field as an array of its own");
    if (!take_string(parser, &type))
        return false;
    const char *letter = type.text + (type.text[0] && strchr("<>|=", type.text[0]));
    if (*letter == 'O')
        return fail(parser, "holds pickled Python objects, not numbers: save an array of a numeric dtype");
    char *end = NULL;
    const uint64_t size = *letter && isdigit((uint8_t)letter[1]) ? strtoull(letter + 1, &end, 10) : 0;
    npy->is_complex = *letter == 'c' && size % 2 == 0;
    npy->is_swapped = type.text[0] == (host_order == '<' ? '>' : '<');
    npy->element = npy->is_complex               ? scalar_type('f', size / 2)
                   : *letter == 'b' && size == 1 ? scalar_type('u', size)
                                                 : scalar_type(*letter, size);
    return (npy->element && end && !*end) ||
           fail(parser, "holds the dtype '%s', for which OpenCL has no type", type.text);
}

static bool take_order(struct parser *parser, struct npy *npy)
{
    npy->is_fortran = takes(parser, "True");
    return npy->is_fortran || takes(parser, "False") || damaged(parser, "True or False");
}

static bool take_shape(struct parser *parser, struct npy *npy)
{
    npy->items = 1;
    npy->dimensions = 0;
    if (!takes(parser, "("))
        return damaged(parser, "a shape");
    while (!takes(parser, ")")) {
        if (!isdigit((uint8_t)*parser->at) || npy->dimensions == NPY_MOST_DIMENSIONS)
            return damaged(parser, "a shape of at most 64 whole numbers");
        char *end = NULL;
        npy->shape[npy->dimensions] = strtoull(parser->at, &end, 10);
        npy->items = capped_product(npy->items, npy->shape[npy->dimensions++]);
        parser->at = end + (*end == 'L'); /* as Python 2 wrote it */
        if (!takes(parser, ",") && *parser->at != ')')
            return damaged(parser, "a comma in the shape");
    }
    return true;
}

static bool take_dictionary(struct parser *parser, struct npy *npy)
{
    static const struct {
        const char *name;
        bool (*take)(struct parser *parser, struct npy *npy);
    } keys[] = {{"descr", take_type}, {"fortran_order", take_order}, {"shape", take_shape}};
    uint32_t seen = 0;
    if (!takes(parser, "{"))
        return damaged(parser, "a dictionary");
    while (!takes(parser, "}")) {
        struct shown name = {""};
        if (!take_string(parser, &name))
            return false;
        size_t k = 0;
        while (k < COUNT_OF(keys) && strcmp(keys[k].name, name.text) != 0)
            k++;
        if (k == COUNT_OF(keys) || !takes(parser, ":"))
            break;
        if (!keys[k].take(parser, npy))
            return false;
        seen |= 1U << k;
        if (!takes(parser, ",") && *parser->at != '}')
            return damaged(parser, "a comma");
    }
    return (seen == (1U << COUNT_OF(keys)) - 1 && takes(parser, "") && !*parser->at) ||
           damaged(parser, "just the keys descr, fortran_order and shape");
}

bool npy_has_magic(const void *start, size_t length)
{
    return length >= MAGIC_LENGTH && memcmp(start, magic, MAGIC_LENGTH) == 0;
}

static bool check_size(struct parser *parser, const struct npy *npy, uint64_t file_size)
{
    const uint64_t needed = capped_product(npy->items, npy_item_size(npy));
    const uint64_t held = file_size - npy->offset;
    if (!needed)
        return fail(parser, "holds an empty array");
    if (held < needed)
        return fail(parser, "is cut off: its shape needs %" PRIu64 " bytes of data, and it has %" PRIu64,
                    needed, held);
    return held == needed || fail(parser, "has %" PRIu64 " byte%s after its array: a file holds one array",
                                  held - needed, plural(held - needed));
}

bool npy_parse(const void *start, size_t length, uint64_t file_size, struct npy *npy, struct strbuf *cause)
{
    const uint8_t *bytes = start;
    struct parser parser = {.cause = cause};
    *npy = (struct npy){0};
    if (!npy_has_magic(start, length))
        return fail(&parser, "does not start as a .npy file does");
    if (length < LENGTH_OFFSET + sizeof(uint32_t))
        return fail(&parser, "is cut off in its header");
    const uint8_t version = bytes[MAGIC_LENGTH];
    if (version < 1 || version > 3)
        return fail(&parser, "is in version %u of the .npy format, and only 1 to 3 are known", version);
    const size_t width = version == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    uint64_t text_length = 0;
    for (size_t k = 0; k < width; k++)
        text_length |= (uint64_t)bytes[LENGTH_OFFSET + k] << 8 * k;
    npy->offset = LENGTH_OFFSET + width + text_length;
    if (npy->offset > file_size)
        return fail(&parser, "is cut off in its header");
    if (npy->offset > length)
        return fail(&parser, "has a header of %" PRIu64 " bytes, which no array of numbers needs",
                    text_length);

    struct strbuf text = {0};
    strbuf_add_bytes(&text, bytes + LENGTH_OFFSET + width, text_length);
    parser.at = strbuf_text(&text);
    const bool is_read = take_dictionary(&parser, npy);
    strbuf_release(&text);
    return is_read && npy->element && check_size(&parser, npy, file_size);
}

void npy_write_header(const struct npy *npy, struct strbuf *out)
{
    struct strbuf text = {0};
    strbuf_printf(&text, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (",
                  npy_item_size(npy) == 1 ? '|' : host_order,
                  npy->is_complex ? 'c' : class_letters[npy->element->class], npy_item_size(npy));
    for (size_t k = 0; k < npy->dimensions; k++)
        strbuf_printf(&text, "%s%" PRIu64, k ? ", " : "", npy->shape[k]);
    strbuf_add(&text, npy->dimensions == 1 ? ",), }" : "), }");
    const size_t before = LENGTH_OFFSET + sizeof(uint16_t);
    const size_t length = round_up(before + text.length + 1, DATA_ALIGNMENT) - before;
    strbuf_add(out, magic);
    strbuf_add_bytes(out, (const uint8_t[]){1, 0, (uint8_t)length, (uint8_t)(length >> 8)}, 4);
    strbuf_printf(out, "%-*s\n", (int)length - 1, strbuf_text(&text));
    strbuf_release(&text);
}

struct shown npy_type_name(const struct element *element, bool is_complex)
{
    static const char *const words[] = {
        [ELEMENT_UNSIGNED] = "uint", [ELEMENT_SIGNED] = "int", [ELEMENT_FLOAT] = "float"};
    struct shown name;
    snprintf(name.text, sizeof name.text, "%s%zu", is_complex ? "complex" : words[element->class],
             element->size * (is_complex ? 16 : 8));
    return name;
}
