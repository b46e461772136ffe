/* What version 1.0.0 mixed into a plan's fingerprint: the text of every built-in kernel that it had.
 *
 * A journal of that version can be resumed only if its fingerprint can be computed again. So before one of
 * those kernels is changed, moved or removed, copy kernels/PATH to kernels/version-1.0.0/PATH. */
#pragma once

#include "base/base.h"

uint64_t hash_first_kernels(uint64_t seed);
