/* The candidates of a kind that has no `shrink` hook: smaller numbers for `size`, then `group`, then `size`
 * again, as far as its `scales` allows. */
#pragma once

#include "supervisor/pool/job.h"

/* As the hook (model/shrink.h). `smallest` is the smallest test seen to fail, and `result` is how it did. */
bool shrink_numbers(struct shrink *shrink, struct param keys, const struct pool_job *smallest,
                    const struct result *result);
/* At any stage. Adds a line for each key, with the numbers that were seen to fail and pass. */
void shrink_numbers_report(const struct shrink *shrink, struct text_list *details, struct arena *arena);
