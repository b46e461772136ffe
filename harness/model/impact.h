/* How much a failure matters to an application, by which findings are ranked. */
#pragma once

#include "model/param.h"

/* From mild to worst. */
enum impact {
    IMPACT_NONE,       /* it did not go wrong, or not by the driver's doing */
    IMPACT_VALIDATION, /* an invalid call was mishandled, in whatever way */
    IMPACT_REFUSAL,    /* a valid call was refused, a query is wrong, or something leaks */
    IMPACT_CRASH,      /* a crash or a hang on valid use */
    IMPACT_WRONG_RESULT
};

/* By `enum impact`, then NULL. */
extern const char *const impact_names[];

struct result;
struct spec;

/* `spec` is the result's test. Without it, as for an old journal, the rule's words tell whether a crash or a
 * hang came of an invalid call. */
enum impact impact_of(const struct result *result, const struct spec *spec);
/* For a wrong code, the codes that its message says were expected, or "". */
const char *expected_codes(const struct result *result);
