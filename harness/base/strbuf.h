/* A growing string. A zeroed `struct strbuf` is empty and ready, and so is a released one.
 * `data` is NULL or ends in a NUL at `length`; it may hold other NULs. */
#pragma once

#include "base/base.h"

#include <stdarg.h>

struct strbuf {
    char *data;
    size_t length;
    size_t capacity;
};

void strbuf_add_bytes(struct strbuf *buffer, const void *bytes, size_t length);
void strbuf_add(struct strbuf *buffer, const char *text);
void strbuf_add_char(struct strbuf *buffer, char character);
void strbuf_printf(struct strbuf *buffer, const char *format, ...) PRINTF_LIKE(2);
void strbuf_vprintf(struct strbuf *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Never NULL. Valid until the buffer changes. */
const char *strbuf_text(const struct strbuf *buffer) __attribute__((returns_nonnull));
/* Keeps at most the first `length` bytes. */
void strbuf_truncate(struct strbuf *buffer, size_t length);
/* Hands the text to the caller, who frees it, and leaves the buffer empty. */
char *strbuf_take(struct strbuf *buffer) __attribute__((returns_nonnull));
void strbuf_release(struct strbuf *buffer);
