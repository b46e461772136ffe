/* Checks of a text that a driver gave. */
#pragma once

#include "kinds/steps/reader.h"
#include "kinds/steps/run.h"

/* Checks that the step's `matches`, if it has one, is a regular expression. */
void read_matches(struct reader *reader, const struct step *step);
/* Holds the text against the step's `matches` and against `wanted`, which may be NULL. `subject` names it. */
void run_text_check(struct interpreter *interpreter, const struct step *step, const char *subject,
                    const char *text, const char *wanted, enum symptom symptom);
