/* The verdicts, and how a result stands against a baseline. */
#pragma once

#include "base/base.h"

enum verdict {
    VERDICT_PASS,
    VERDICT_SKIP,
    VERDICT_WARN,
    VERDICT_FLAKY,
    VERDICT_FAIL,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_ERROR,
    VERDICT_COUNT
};

/* By `enum verdict`, then NULL. */
extern const char *const verdict_names[];
const char *verdict_name(enum verdict verdict);
/* 0 for pass and skip, then rising: warn, flaky, fail, crash and timeout alike, error. */
uint32_t verdict_severity(enum verdict verdict);
/* Whether it fails a run that has no baseline. */
bool verdict_fails(enum verdict verdict, bool strict);

enum standing {
    STANDING_AS_EXPECTED, /* fine, and not listed as anything else */
    STANDING_KNOWN,       /* went wrong, no worse than listed */
    STANDING_NEW,
    STANDING_WORSE,
    STANDING_FIXED, /* listed as failing, and passes */
};

/* By `enum standing`, then NULL. */
extern const char *const standing_names[];
/* The last three standings fail the run. */
bool standing_fails(enum standing standing);
