/* The two things that an `alloc` test can do. */
#pragma once

#include "kinds/alloc/params.h"

/* Creates one buffer, touches nothing, and compares the code with `expect`. */
void alloc_expect(struct test *test, const struct alloc_params *params, struct param keys);
/* Creates the buffers, and writes and checks every byte of them in each pass. */
void alloc_exercise(struct test *test, const struct alloc_params *params);
