/* OpenCL C without what its kernels do not use. It is no compiler: what it does not understand stays, and the
 * result has to be tried. */
#pragma once

#include "base/arena.h"

/* Drops comments, and the functions, types and macros that nothing leads to from `kernels`, names with spaces
 * between them. With `decides`, it also drops the branches of #if that the -D `options` rule out. */
const char *trim_source(struct arena *arena, const char *source, const char *options, const char *kernels,
                        bool decides);
