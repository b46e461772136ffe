/* The experiments of the kind `exhaust`. */
#pragma once

#include "model/kind.h"

void exhaust_run(struct test *test, struct param keys);
