/* Changes the lines of some tests in a baseline's text, and keeps every other line as it is. */
#pragma once

#include "base/text_table.h"
#include "journal/baseline.h"

/* How a test is to be listed. */
struct baseline_change {
    const char *id;
    enum verdict verdict; /* VERDICT_PASS removes its line */
    const char *reason;   /* one line: the comment above it, if it is to be added. NULL adds no line */
    enum verdict before;  /* set by the edit: what its line said, or VERDICT_PASS where it had none */
};

struct baseline_edit {
    struct baseline_change **changes; /* lines are added in this order */
    size_t count;
    size_t capacity;
    struct text_table by_id;
    uint64_t edition; /* that the file is to name, unless it names a later one; 0 for none */
};

/* Appends the edited text to `out`, as UTF-8. A byte order mark and CRLF line ends are kept. */
void baseline_edit_text(const struct baseline_edit *edit, const struct strbuf *bytes, struct strbuf *out);
