/* Which build of which libraries a process has loaded. */
#pragma once

#include "base/allocator.h"
#include "model/record.h"

struct library_list loaded_libraries(struct arena *arena);
struct code_range c_library_code(void);
