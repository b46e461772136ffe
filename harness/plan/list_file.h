/* Files that list tests: an entry a line, with blank lines and lines of `#` comments between them. */
#pragma once

#include "model/mistakes.h"

enum {
    LARGEST_LIST_FILE = 16 * 1024 * 1024
};

struct list_line {
    const char *text; /* without the blanks around it */
    struct location where;
    const char *comment; /* the first line of the comment above its group of lines, or "" */
};

struct list_file {
    const struct list_line *lines;
    size_t count;
};

/* Empty after a mistake. */
struct list_file list_file_read(const char *path, struct arena *arena, struct mistakes *mistakes);
/* The values of an option, with each @FILE replaced by the words in that file. */
struct text_list list_expand(struct text_list values, struct arena *arena, struct mistakes *mistakes);
