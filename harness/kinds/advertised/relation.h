/* Limits that must not contradict each other. */
#pragma once

#include "model/kind.h"

/* Ends in NULL. The functions take an index into it. */
extern const char *const relation_names[];

void check_relation(struct test *test, size_t index);
