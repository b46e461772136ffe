/* The output folder. Each file is written whole or not at all. What an earlier run wrote there and this one
 * did not is removed, unless someone has edited it; other files are left alone. */
#pragma once

#include "base/json.h"
#include "base/strbuf.h"

struct outbox {
    const char *folder;
    json_t *written;  /* path within the folder -> hash of the content */
    const char *kept; /* earlier files whose path starts with this are not removed; may be NULL */
    bool failed;      /* something could not be written, and stderr says what */
};

struct outbox outbox_open(const char *folder);
/* `name` is a path within the folder. */
void outbox_write(struct outbox *outbox, const char *name, const struct strbuf *content);
/* For a path that the user chose. */
void outbox_write_elsewhere(struct outbox *outbox, const char *path, const struct strbuf *content);
/* Says that `path` could not be written, for the cause in errno. */
void outbox_fail(struct outbox *outbox, const char *path);
/* Returns whether everything was written. */
bool outbox_close(struct outbox *outbox);
