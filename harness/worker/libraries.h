/* Which build of which libraries a process has loaded. */
#pragma once

#include "base/allocator.h"
#include "model/record.h"

struct library_list loaded_libraries(struct arena *arena);
/* Of the library whose path holds `name`. Empty where none does. */
struct code_range library_code(const char *name);
