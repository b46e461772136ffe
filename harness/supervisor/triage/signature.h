/* Which failures are taken to have one cause. */
#pragma once

#include "supervisor/pool/task.h"

/* The verdict, the symptom, the call, its code or the signal, and the kind's cause keys or else the case.
 * `task` is NULL for a result that belongs to no test. The caller frees the text. */
char *signature_of(const json_t *result, const struct task *task);
/* Whether `other` went wrong too, with the same symptom and error code. */
bool same_symptom(const json_t *result, const json_t *other);
