/* The rules that several kinds hold a driver to. */
#pragma once

#include "model/observation.h"

/* What a wrong scan, selection or sort breaks. */
extern const struct rule launch_rule;
/* What a refusal that outlasts a release breaks. */
extern const struct rule recovery_rule;
