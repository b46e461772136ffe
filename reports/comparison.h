/* Two runs side by side. Verdicts alone are compared: baselines play no part. */
#pragma once

#include "reports/report.h"

/* Returns EXIT_UNEXPECTED on a regression: a verdict that got worse, a pass that became a skip, or a new test
 * that fails. Without one it returns EXIT_INCOMPLETE where the later run is incomplete, has lost a device, or
 * shares no test with the earlier one. */
enum exit_status print_comparison(const struct report *before, const struct report *after, FILE *terminal);

/* For each of `after`'s devices, the same device in `before`, or NULL. The caller frees the array.
 * `taken` has a flag for each of `before`'s, which is set where it has a partner. */
const struct report_device **pair_devices(const struct report *before, const struct report *after,
                                          bool *taken);
