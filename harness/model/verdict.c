#include "model/verdict.h"

#include <string.h>

static const struct {
    const char *name;
    uint32_t severity;
} verdicts[VERDICT_COUNT] = {
    [VERDICT_PASS] = {"pass", 0},       [VERDICT_SKIP] = {"skip", 0},   [VERDICT_WARN] = {"warn", 1},
    [VERDICT_FLAKY] = {"flaky", 2},     [VERDICT_FAIL] = {"fail", 3},   [VERDICT_CRASH] = {"crash", 4},
    [VERDICT_TIMEOUT] = {"timeout", 4}, [VERDICT_ERROR] = {"error", 5},
};

const char *verdict_name(enum verdict verdict)
{
    return verdicts[verdict].name;
}

enum verdict verdict_named(const char *name)
{
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        if (strcmp(verdicts[i].name, name) == 0)
            return (enum verdict)i;
    return VERDICT_ERROR;
}

uint32_t verdict_severity(enum verdict verdict)
{
    return verdicts[verdict].severity;
}

bool verdict_fails(enum verdict verdict, bool strict)
{
    return verdict_severity(verdict) >= verdict_severity(strict ? VERDICT_WARN : VERDICT_FLAKY);
}
