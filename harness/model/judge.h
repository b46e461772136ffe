/* The one place where an observation becomes a verdict. */
#pragma once

#include "base/json.h"
#include "model/observation.h"
#include "model/verdict.h"

struct judgement {
    enum verdict verdict;
    struct rule rule; /* the rule that applies in the end, which may be milder than the observation's */
};

/* `version` is the device's: 120 for OpenCL 1.2. A modest refusal is judged as if the test ran alone, so the
 * supervisor confirms one alone. */
struct judgement judge(const struct observation *observation, uint64_t version);

/* Judges, and returns the fields of a result that follow from it: verdict, message and, unless nothing was
 * observed, symptom, call, code and rule {type, text, link}. */
json_t *judge_to_json(const struct observation *observation, uint64_t version);
