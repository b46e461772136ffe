#include "model/observation.h"

const char *const symptom_names[] = {
    [SYMPTOM_NONE] = "none",
    [SYMPTOM_WRONG_DATA] = "wrong-data",
    [SYMPTOM_WRONG_CODE] = "wrong-code",
    [SYMPTOM_WRONG_VALUE] = "wrong-value",
    [SYMPTOM_BUILD] = "build",
    [SYMPTOM_REFUSED] = "refused",
    [SYMPTOM_LEAK] = "leak",
    [SYMPTOM_NO_RECOVERY] = "no-recovery",
    [SYMPTOM_CRASH] = "crash",
    [SYMPTOM_HANG] = "hang",
    [SYMPTOM_DEGRADED] = "degraded",
    [SYMPTOM_UNSUPPORTED] = "unsupported",
    [SYMPTOM_MISTAKE] = "mistake",
    NULL,
};

const char *const rule_class_names[] = {"required", "robustness", "case", "injected", NULL};
