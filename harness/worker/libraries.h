/* Which build of which libraries a process has loaded. */
#pragma once

#include "base/json.h"

/* A list of {path, build}. `build` is the linker's build id, or for a library without one its file's size and
 * time of last change. */
json_t *loaded_libraries(void);
