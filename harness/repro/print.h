/* A recording as the function reproduce() of a reproducer. */
#pragma once

#include "device/recording.h"

/* Appends the entries that have a flag in `kept` to `code`, and the data that is too long for it to
 * `data_file`. Returns false where they have more data than was recorded. */
bool print_recording(const struct recording *recording, const bool *kept, struct strbuf *code,
                     struct strbuf *data_file);
