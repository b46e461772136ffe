/* Every kind. The build writes the list from the folders beside this file. */
#pragma once

#include "model/kind.h"

/* By name. Ends in NULL. */
extern const struct kind *const kinds[];
