/* Which build of which libraries a process has loaded. */
#pragma once

#include "model/record.h"

struct library_list loaded_libraries(struct arena *arena);
