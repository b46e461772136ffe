/* The verdicts. */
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

const char *verdict_name(enum verdict verdict);
/* VERDICT_ERROR for a name that is not one, so that a damaged record is never a pass. */
enum verdict verdict_named(const char *name);
/* 0 for pass and skip, then rising: warn, flaky, fail, crash and timeout alike, error. */
uint32_t verdict_severity(enum verdict verdict);
/* Whether it fails a run that has no baseline. */
bool verdict_fails(enum verdict verdict, bool strict);
