/* Making and reading `result` objects (docs/reports.md) in the supervisor. */
#pragma once

#include "base/json.h"
#include "model/observation.h"
#include "model/verdict.h"

/* For what the supervisor sees itself, where no rule of a case applies. The judge gives the verdict. */
json_t *result_observed(enum symptom symptom, const char *format, ...) PRINTF_LIKE(2);
/* Appends a line to the `details` of a result or a finding. */
void result_add_detail(json_t *result, const char *format, ...) PRINTF_LIKE(2);
void result_set_text(json_t *result, const char *name, const char *text);

enum verdict result_verdict(const json_t *result);
enum symptom result_symptom(const json_t *result);
/* A `fail`, `crash` or `timeout`. */
bool result_went_wrong(const json_t *result);
bool result_was_injected(const json_t *result);
