/* Which failures are taken to have one cause. Each function that returns text leaves it to the caller to
 * free. */
#pragma once

#include "supervisor/pool/job.h"

/* The result's own `signature` where it has one. Otherwise it is made as docs/triage.md says, under
 * "Grouping". A result that belongs to no test has an `id` in place of a `job`. */
char *signature_of(const struct result *result, const struct pool_job *job, const char *id);
/* Whether it takes the shrunk test to tell the failure's cause. */
bool signature_needs_shrinking(const struct result *result, const struct pool_job *job);
/* For such a failure, with the cause that its kind describes. The cause is the end of the text. */
char *signature_with_cause(const struct result *result, const struct pool_job *job, const char *cause);

/* Whether `other` went wrong too, with the same symptom and error code. */
bool same_symptom(const struct result *result, const struct result *other);
/* The same, and for a generated test also at the same crash site: it could easily meet a second defect. */
bool same_failure(const struct kind *kind, const struct result *result, const struct result *other);
