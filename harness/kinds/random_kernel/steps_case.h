#pragma once

#include "kinds/random_kernel/loaded_program.h"
#include "model/info.h"

/* Adds a whole case file, in which a `steps` case does what the test of this program does. */
void steps_case_write(struct strbuf *yaml, const struct loaded_program *loaded,
                      const struct device_info *device, uint64_t seed);
/* Adds "global 6x2, local 3x1, a=1, zero=0". */
void launch_write(struct strbuf *text, const struct ast_program *program, uint32_t launch);
