#pragma once

#include "device/test.h"
#include "kinds/arithmetic/program.h"

/* Runs the program, and holds every lane of every call to its exact result. */
void arithmetic_run(struct test *test, const struct arithmetic_program *program);
