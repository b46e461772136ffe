/* The one place where an observation becomes a verdict. */
#pragma once

#include "model/result.h"

struct judgement {
    enum verdict verdict;
    struct rule rule; /* the rule that applies in the end, which may be milder than the observation's */
};

/* `version` is the device's: 120 for OpenCL 1.2. A modest refusal is judged as if the test ran alone, so the
 * supervisor confirms one alone. */
struct judgement judge(const struct observation *observation, uint64_t version);

/* Judges, and returns a new result with the verdict, message, symptom, call, code and rule. */
struct result *judge_result(const struct observation *observation, uint64_t version);
/* The same for what the supervisor sees itself, where no rule of a case applies. */
struct result *result_observed(enum symptom symptom, const char *format, ...) PRINTF_LIKE(2);
