/* For the few static functions whose loops generate or check the bulk of a large test's data. */
#pragma once

#include "base/base.h"

/* Baseline x86-64 has no vector multiplication of 32-bit integers, and only two 64-bit lanes. musl cannot
 * choose between clones. */
#if defined __x86_64__ && defined __GLIBC__
#define ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_FOR_AVX2
#endif
