/* What must hold of a test's keys before any device is known. spec_bind() does the rest. */
#pragma once

#include "model/mistakes.h"
#include "model/spec.h"

/* Reports a use of `group`, `tile` or `size` that cannot be bound, and what the kind's `validate` finds. */
bool spec_check(const struct spec *spec, struct mistakes *mistakes);
