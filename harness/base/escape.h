/* Text from users and drivers stays text. Each function appends `text`, whatever bytes it holds,
 * in a form that means nothing else in its destination. */
#pragma once

#include "base/strbuf.h"

/* Decodes the character at `bytes`. Returns its length, or 0 where the bytes are not valid UTF-8. */
size_t utf8_decode(const char *bytes, size_t available, uint32_t *character);

/* Valid UTF-8 with no control character but tab and newline, and none that changes the direction of text:
 * other bytes show as \xNN. Safe for a terminal and for JSON. */
void escape_printable(struct strbuf *out, const char *bytes, size_t length);
/* Printable, and on one line. */
void escape_line(struct strbuf *out, const char *text);
/* Formats one line. Only the newlines that `format` starts or ends with stay newlines. */
void escape_line_printf(struct strbuf *out, const char *format, ...) PRINTF_LIKE(2);
void escape_line_vprintf(struct strbuf *out, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Printable, and good in XML and HTML content. */
void escape_markup(struct strbuf *out, const char *text);
/* The same inside a quoted attribute, where newlines and tabs need a reference too. */
void escape_attribute(struct strbuf *out, const char *text);
/* One printable line that is plain text in GitHub's Markdown, in a table too. */
void escape_markdown(struct strbuf *out, const char *text);
/* One printable word for a POSIX shell, quoted only where it must be. */
void escape_shell(struct strbuf *out, const char *text);
/* A C string literal with its quotes: one literal for each line of text, the later ones indented. */
void escape_c_string(struct strbuf *out, const char *text);
/* One line that cannot end, nest or continue a C block comment. */
void escape_c_comment(struct strbuf *out, const char *text);
/* One path component of at most 120 bytes. Different texts may give the same name. */
void escape_file_name(struct strbuf *out, const char *text);
