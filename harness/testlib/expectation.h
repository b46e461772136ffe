/* The key `expect` of kinds that try one call: the code that it must return, or a list of those it may. */
#pragma once

#include "device/test.h"
#include "model/kind.h"

/* The `item` of that KEY_LIST. */
extern const struct key expected_code_key;

bool has_expectation(struct param keys);
bool is_expected(struct param keys, cl_int code);
/* Judges a probe by the key, under the case's rule. */
void check_expectation(struct test *test, struct param keys, struct probe probe);
