/* What this machine has to give, within the limits of the process's control groups (v1 and v2). */
#pragma once

#include "base/base.h"

/* `root` stands before /proc and /sys in every path: "" except in tests. */
uint64_t host_available_memory(const char *root);
size_t host_cores(const char *root);

/* The number on the line of `text` that starts with `name`, as in /proc/meminfo, or 0. */
uint64_t number_after(const char *text, const char *name);
