#include "model/observation.h"

#include <string.h>

static const char *const symptom_names[] = {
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
};

const char *const rule_class_names[] = {"required", "robustness", "case", "injected", NULL};

const char *symptom_name(enum symptom symptom)
{
    return symptom_names[symptom];
}

enum symptom symptom_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(symptom_names); i++)
        if (strcmp(symptom_names[i], name) == 0)
            return (enum symptom)i;
    return SYMPTOM_NONE;
}
