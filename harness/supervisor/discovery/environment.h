/* The environment variables that steer drivers, which a journal records and a rerun line repeats. */
#pragma once

#include "supervisor/discovery/inventory.h"

/* Name -> value, in the order of the names. They are those that are named after OpenCL or after one of the
 * inventory's drivers, those that a layer mentions, and the dynamic linker's. None that looks like a secret.
 */
struct pairs driver_environment(const struct inventory *inventory, struct arena *arena);
