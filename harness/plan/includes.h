/* Puts the headers that an OpenCL C source includes into its text, so that a test, its fingerprint and its
 * reproducer depend on no folder. `#line` keeps the places in a compiler's messages right.
 *
 * It is no preprocessor: it inserts a header whatever condition surrounds the `#include`, and leaves that
 * condition to the compiler. So it does with a header that it does not find, or that a macro names. */
#pragma once

#include "base/arena.h"

struct include_search {
    struct arena *arena;
    struct text_list folders; /* tried after that of the including file; each is "" or ends in a slash */
    /* A file's text, or NULL with the cause in errno. */
    const char *(*load)(void *state, const char *path);
    void *state;
    size_t limit; /* of the result, in bytes */

    const char *failed_path; /* where the result is NULL; the cause is in errno */
};

/* `path` is where the text is from, and `name` what messages call it. A text that includes nothing is
 * returned as it is. */
const char *includes_expand(struct include_search *search, const char *text, const char *path,
                            const char *name);

/* Appends the folder of each -I among the build options. */
void include_options_read(const char *options, struct text_list *folders, struct arena *arena);
