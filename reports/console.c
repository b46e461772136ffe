#include "reports/console.h"

#include "base/escape.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    INDENT = 6,
    DEVICE_COLUMN = 57
};

struct console console_on(FILE *file)
{
    const char *terminal = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    const bool live = isatty(fileno(file)) && !(terminal && strcmp(terminal, "dumb") == 0);
    return (struct console){.file = file, .live = live, .colour = live && !(no_colour && *no_colour)};
}

void console_print(const struct console *console, enum tint tint, const char *format, ...)
{
    static const char *const codes[] = {[TINT_GOOD] = "1;32",
                                        [TINT_WARNING] = "33",
                                        [TINT_BAD] = "1;31",
                                        [TINT_FAINT] = "2",
                                        [TINT_STRONG] = "1"};
    struct strbuf clean = {0};
    va_list arguments;
    va_start(arguments, format);
    escape_line_vprintf(&clean, format, arguments);
    va_end(arguments);
    if (console->colour && tint != TINT_NONE)
        fprintf(console->file, "\033[%sm%s\033[0m", codes[tint], strbuf_text(&clean));
    else
        fputs(strbuf_text(&clean), console->file);
    strbuf_release(&clean);
}

void console_block(const struct console *console, const char *lines)
{
    for (const char *line = lines; *line;) {
        const size_t length = strcspn(line, "\n");
        console_print(console, TINT_NONE, "%*s%.*s\n", INDENT, "", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

void console_heading(const struct console *console, enum tint tint, const char *tag, const char *id,
                     const char *device)
{
    char capitals[16] = "";
    for (size_t i = 0; tag[i] && i < sizeof capitals - 1; i++)
        capitals[i] = (char)toupper((unsigned char)tag[i]);
    const size_t used = max_u64(strlen(capitals) + 1, INDENT) + strlen(id);
    const int gap = used + 2 < DEVICE_COLUMN ? (int)(DEVICE_COLUMN - used) : 2;
    console_print(console, tint, "%-*s ", INDENT - 1, capitals);
    console_print(console, TINT_STRONG, "%s", id);
    console_print(console, TINT_NONE, "%*s%s\n", gap, "", device);
}
