#include "model/verdict.h"

const char *const verdict_names[] = {"pass",  "skip",    "warn",  "flaky", "fail",
                                     "crash", "timeout", "error", NULL};
const char *const standing_names[] = {"expected", "known", "new", "worse", "fixed", NULL};

const char *verdict_name(enum verdict verdict)
{
    return verdict_names[verdict];
}

uint32_t verdict_severity(enum verdict verdict)
{
    static const uint32_t severities[VERDICT_COUNT] = {
        [VERDICT_WARN] = 1,  [VERDICT_FLAKY] = 2,   [VERDICT_FAIL] = 3,
        [VERDICT_CRASH] = 4, [VERDICT_TIMEOUT] = 4, [VERDICT_ERROR] = 5};
    return severities[verdict];
}

bool verdict_fails(enum verdict verdict, bool strict)
{
    return verdict_severity(verdict) >= verdict_severity(strict ? VERDICT_WARN : VERDICT_FLAKY);
}

bool standing_fails(enum standing standing)
{
    return standing != STANDING_AS_EXPECTED && standing != STANDING_KNOWN;
}
