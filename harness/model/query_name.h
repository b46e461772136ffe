/* Which query a failure is about. One case asks for many, and each can be wrong for a reason of its own. */
#pragma once

#include "model/result.h"

/* The name, such as CL_DEVICE_TYPE, whose answer was wrong or was refused. Empty for any other result. */
const char *query_name_of(const struct result *result, struct arena *arena);
