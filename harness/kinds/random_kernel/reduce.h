/* Reduces a failing program, as the kind's `shrink` hook. Each candidate costs a build, so the interpreter
 * first weeds out those that are invalid, and each makes as many edits at once as have lately succeeded. */
#pragma once

#include "kinds/random_kernel/generate.h"
#include "model/shrink.h"

/* `edits` are those of the smallest program seen to fail. Returns those of the next candidate, in the
 * shrink's arena, or NULL where there is none. */
const char *reduce_next(struct shrink *shrink, const struct recipe *recipe, const char *edits);
