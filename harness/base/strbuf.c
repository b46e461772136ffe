#include "base/strbuf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Lengthens the string, and returns the new part for the caller to fill. */
static char *extend(struct strbuf *buffer, size_t extra)
{
    buffer->data = grow(buffer->data, buffer->length + extra, &buffer->capacity, 1);
    buffer->length += extra;
    buffer->data[buffer->length] = '\0';
    return buffer->data + buffer->length - extra;
}

void strbuf_add_bytes(struct strbuf *buffer, const void *bytes, size_t length)
{
    if (length)
        memcpy(extend(buffer, length), bytes, length);
}

void strbuf_add(struct strbuf *buffer, const char *text)
{
    strbuf_add_bytes(buffer, text, strlen(text));
}

void strbuf_add_char(struct strbuf *buffer, char character)
{
    *extend(buffer, 1) = character;
}

void strbuf_vprintf(struct strbuf *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    if (length > 0)
        vsnprintf(extend(buffer, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
}

void strbuf_printf(struct strbuf *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    strbuf_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *strbuf_text(const struct strbuf *buffer)
{
    return buffer->data ? buffer->data : "";
}

void strbuf_truncate(struct strbuf *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

char *strbuf_take(struct strbuf *buffer)
{
    char *text = buffer->data ? buffer->data : xstrdup("");
    *buffer = (struct strbuf){0};
    return text;
}

void strbuf_release(struct strbuf *buffer)
{
    free(buffer->data);
    *buffer = (struct strbuf){0};
}
