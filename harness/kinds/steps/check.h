/* What the files of the step `check` share. */
#pragma once

#include "kinds/steps/reader.h"

/* The step's `target` is the object that `against` names. */
void read_check(struct reader *reader, struct step *step);
