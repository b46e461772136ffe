/* Text for a terminal or a log: colour only where it is wanted, and no control character from a journal. */
#pragma once

#include "reports/report.h"

enum tint {
    TINT_NONE,
    TINT_GOOD,
    TINT_WARNING,
    TINT_BAD,
    TINT_FAINT,
    TINT_STRONG
};

struct console {
    FILE *file;
    bool live;   /* a terminal that can move its cursor */
    bool colour; /* live, and NO_COLOR is not set */
};

struct console console_on(FILE *file);
/* Prints at most one line: a newline in an argument shows as \x0a. */
void console_print(const struct console *console, enum tint tint, const char *format, ...) PRINTF_LIKE(3);
/* Prints whole lines, each indented to stand under a heading. */
void console_block(const struct console *console, const char *lines);
/* "FAIL  id        device", with the tag in capitals. */
void console_heading(const struct console *console, enum tint tint, const char *tag, const char *id,
                     const char *device);
