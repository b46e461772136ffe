/* Adds functions and source lines to backtraces, where a driver's library has them and addr2line is
 * installed. It is asked once for each address, and is given up if it ever takes long. */
#pragma once

#include "base/text_table.h"
#include "model/record.h"

/* Zeroed, it is ready. */
struct symbolizer {
    struct text_table known; /* "path 0xADDRESS" -> "function at file:line", or "" */
    struct arena arena;
    bool is_given_up;
};

/* The new lines are in `arena`. `libraries` are those that the driver's process had loaded. */
struct text_list symbolize(struct symbolizer *symbolizer, struct text_list backtrace,
                           struct library_list libraries, struct arena *arena);
void symbolizer_release(struct symbolizer *symbolizer);
