/* Reads a sort's output back, a chunk at a time, and says what is wrong with it. */
#pragma once

#include "device/buffer.h"
#include "testlib/sort/layout.h"

struct sort_buffers {
    struct buffer *keys;
    struct buffer *values; /* NULL without pairs */
};

/* Observes wrong data with a diagnosis, or counts the bytes as checked. `input_hash` is sort_hash() of the
 * input. Returns false only where it found wrong data. */
bool sort_check(struct test *test, const struct sort_params *params, const struct sort_layout *layout,
                struct sort_buffers output, uint64_t input_hash);
