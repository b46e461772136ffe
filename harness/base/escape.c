#include "base/escape.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_FILE_NAME = 120
};

size_t utf8_decode(const char *bytes, size_t available, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (!available)
        return 0;
    const uint8_t lead = (uint8_t)bytes[0];
    if (lead < 0x80) {
        *character = lead;
        return 1;
    }
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead > 0xF4 || length > available)
        return 0;
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)bytes[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)bytes[i] & 0x3F);
    }
    if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *character = value;
    return length;
}

static bool is_printable(uint32_t character)
{
    if (character < 0x20)
        return character == '\t' || character == '\n';
    const bool steers_layout = character == 0x061C || character == 0x200E || character == 0x200F ||
                               (character >= 0x2028 && character <= 0x202E) ||
                               (character >= 0x2066 && character <= 0x2069);
    return !steers_layout && (character < 0x7F || character > 0x9F) && character != 0xFFFE &&
           character != 0xFFFF;
}

/* `referenced` lists the ASCII characters that are written as XML references. */
static void add_printable(struct strbuf *out, const char *bytes, size_t length, const char *referenced)
{
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        const size_t width = utf8_decode(bytes + at, length - at, &character);
        if (!width || !is_printable(character)) {
            strbuf_printf(out, "\\x%02x", (uint8_t)bytes[at++]);
            continue;
        }
        if (width > 1 || !strchr(referenced, bytes[at]))
            strbuf_add_bytes(out, bytes + at, width);
        else if (character == '<' || character == '>' || character == '&')
            strbuf_add(out, character == '<' ? "&lt;" : character == '>' ? "&gt;" : "&amp;");
        else
            strbuf_printf(out, "&#%" PRIu32 ";", character);
        at += width;
    }
}

void escape_printable(struct strbuf *out, const char *bytes, size_t length)
{
    add_printable(out, bytes, length, "");
}

static void add_line(struct strbuf *out, const char *bytes, size_t length)
{
    for (const char *end; (end = memchr(bytes, '\n', length)); bytes = end + 1) {
        escape_printable(out, bytes, (size_t)(end - bytes));
        strbuf_add(out, "\\x0a");
        length -= (size_t)(end - bytes) + 1;
    }
    escape_printable(out, bytes, length);
}

void escape_line(struct strbuf *out, const char *text)
{
    add_line(out, text, strlen(text));
}

void escape_line_vprintf(struct strbuf *out, const char *format, va_list arguments)
{
    struct strbuf text = {0};
    strbuf_vprintf(&text, format, arguments);
    const size_t leading = strspn(format, "\n");
    const char *end = format + strlen(format);
    while (end > format + leading && end[-1] == '\n')
        end--;
    strbuf_add_bytes(out, format, leading);
    add_line(out, strbuf_text(&text) + leading, text.length - leading - strlen(end));
    strbuf_add(out, end);
    strbuf_release(&text);
}

void escape_line_printf(struct strbuf *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    escape_line_vprintf(out, format, arguments);
    va_end(arguments);
}

void escape_markup(struct strbuf *out, const char *text)
{
    add_printable(out, text, strlen(text), "<>&");
}

void escape_attribute(struct strbuf *out, const char *text)
{
    add_printable(out, text, strlen(text), "<>&\"'\n\t");
}

static bool is_plain(char character, const char *punctuation)
{
    return isalnum((unsigned char)character) || strchr(punctuation, character);
}

/* Has the shell's printf make the bytes that cannot be shown. $'...' would be shorter, but dash lacks it. */
static void add_printf_word(struct strbuf *out, const char *text)
{
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n')
        length--;
    strbuf_add(out, "\"$(printf '");
    for (size_t i = 0; i < length; i++) {
        if (is_plain(text[i], i ? "_-+./=:,@ " : "_./"))
            strbuf_add_char(out, text[i]);
        else
            strbuf_printf(out, "\\%03o", (uint8_t)text[i]);
    }
    /* $(...) drops the newlines at its end. */
    strbuf_printf(out, "')%s\"", text + length);
}

void escape_markdown(struct strbuf *out, const char *text)
{
    struct strbuf line = {0};
    escape_line(&line, text);
    for (const char *at = strbuf_text(&line); *at; at++) {
        if (strchr("\\`*_~[]<>|&#$:.@!", *at))
            strbuf_add_char(out, '\\');
        strbuf_add_char(out, *at);
    }
    strbuf_release(&line);
}

void escape_shell(struct strbuf *out, const char *text)
{
    struct strbuf shown = {0};
    escape_line(&shown, text);
    const bool can_be_shown = shown.length == strlen(text) && !strchr(text, '\t');
    strbuf_release(&shown);
    if (!can_be_shown) {
        add_printf_word(out, text);
        return;
    }
    bool plain = *text != '\0';
    for (const char *at = text; *at; at++)
        plain = plain && is_plain(*at, "_-+./=:,@%");
    if (plain) {
        strbuf_add(out, text);
        return;
    }
    strbuf_add_char(out, '\'');
    for (const char *at = text; *at; at++) {
        if (*at == '\'')
            strbuf_add(out, "'\\''");
        else
            strbuf_add_char(out, *at);
    }
    strbuf_add_char(out, '\'');
}

void escape_c_string(struct strbuf *out, const char *text)
{
    strbuf_add_char(out, '"');
    for (const char *at = text; *at; at++) {
        const uint8_t byte = (uint8_t)*at;
        const bool may_be_trigraph = byte == '?' && at > text && at[-1] == '?';
        if (byte == '\n')
            strbuf_add(out, at[1] ? "\\n\"\n    \"" : "\\n");
        else if (byte == '"' || byte == '\\' || may_be_trigraph)
            strbuf_printf(out, "\\%c", byte);
        else if (byte < 0x20 || byte >= 0x7F)
            strbuf_printf(out, "\\%03o", byte);
        else
            strbuf_add_char(out, *at);
    }
    strbuf_add_char(out, '"');
}

void escape_c_comment(struct strbuf *out, const char *text)
{
    struct strbuf clean = {0};
    escape_printable(&clean, text, strlen(text));
    char previous = ' ';
    for (const char *at = strbuf_text(&clean); *at; previous = *at++) {
        if ((previous == '*' && *at == '/') || (previous == '/' && *at == '*') ||
            (previous == '?' && *at == '?'))
            strbuf_add_char(out, ' ');
        if (*at == '\n')
            strbuf_add_char(out, ' ');
        else
            strbuf_add_char(out, *at);
    }
    if (strchr("*/\\", previous))
        strbuf_add_char(out, ' ');
    strbuf_release(&clean);
}

void escape_file_name(struct strbuf *out, const char *text)
{
    for (size_t i = 0; text[i] && i < LONGEST_FILE_NAME; i++) {
        if (is_plain(text[i], i ? "_-+.=" : "_"))
            strbuf_add_char(out, text[i]);
        else
            strbuf_add_char(out, '_');
    }
    if (!*text)
        strbuf_add_char(out, '_');
}
