/* deqp-runner's lists of skips and flakes: a regular expression a line, found anywhere in an id. */
#pragma once

#include "plan/list_file.h"

/* Zeroed, it matches nothing. */
struct id_patterns {
    struct id_pattern *patterns;
    size_t count;
    size_t capacity;
    struct arena arena;
};

/* Returns false after a mistake in any of the files. The patterns must be released either way. */
bool id_patterns_read(struct id_patterns *patterns, struct text_list paths, struct mistakes *mistakes);
/* The first line that matches, or NULL. */
const struct list_line *id_patterns_find(const struct id_patterns *patterns, const char *id);
void id_patterns_release(struct id_patterns *patterns);
