#include "base/decode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

struct input {
    char *bytes; /* never written, though iconv's type says so */
    size_t left;
};

static iconv_t open_converter(const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        die("this system's iconv cannot read %s", encoding);
    return converter;
}

/* Returns false, with the input at the first bytes that are no character. */
static bool convert(iconv_t converter, struct input *input, struct strbuf *out)
{
    for (bool is_full = true; is_full;) {
        char block[4096];
        char *end = block;
        size_t room = sizeof block;
        is_full = iconv(converter, &input->bytes, &input->left, &end, &room) == SIZE_MAX && errno == E2BIG;
        strbuf_add_bytes(out, block, sizeof block - room);
    }
    return input->left == 0;
}

/* UTF-16 starts with a byte order mark, or else with an ASCII character, half of which is zero. */
static bool starts_utf16(uint8_t high, uint8_t low)
{
    return (high == 0xFE && low == 0xFF) || (high == 0 && low > 0 && low < 0x80);
}

static const char *utf16_form(const char *bytes, size_t length)
{
    if (length >= 2 && starts_utf16((uint8_t)bytes[1], (uint8_t)bytes[0]))
        return "UTF-16LE";
    return length >= 2 && starts_utf16((uint8_t)bytes[0], (uint8_t)bytes[1]) ? "UTF-16BE" : NULL;
}

/* Files that were joined end to end have a byte order mark at the start of a later line. */
static void add_lines(const struct strbuf *text, struct strbuf *out)
{
    static const char mark[] = "\uFEFF";
    const char *end = strbuf_text(text) + text->length;
    for (const char *at = strbuf_text(text); at < end;) {
        while (strncmp(at, mark, strlen(mark)) == 0)
            at += strlen(mark);
        const size_t length = strcspn(at, "\r\n");
        strbuf_add_bytes(out, at, length);
        at += length;
        if (at < end)
            strbuf_add_char(out, *at ? '\n' : '\0');
        at += strncmp(at, "\r\n", 2) == 0 ? 2 : at < end;
    }
}

void decode_text(const char *bytes, size_t length, struct strbuf *out)
{
    const char *utf16 = utf16_form(bytes, length);
    iconv_t converter = open_converter(utf16 ? utf16 : "UTF-8");
    iconv_t windows = NULL;
    struct strbuf text = {0};
    for (struct input input = {(char *)bytes, length}; !convert(converter, &input, &text);) {
        const size_t unit = min_u64(utf16 ? 2 : 1, input.left);
        windows = windows ? windows : open_converter("WINDOWS-1252");
        if (utf16 || !convert(windows, &(struct input){input.bytes, unit}, &text))
            strbuf_add(&text, "\uFFFD");
        input = (struct input){input.bytes + unit, input.left - unit};
    }
    add_lines(&text, out);
    strbuf_release(&text);
    iconv_close(converter);
    if (windows)
        iconv_close(windows);
}
