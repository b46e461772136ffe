/* Folds a test's records, from any number of rounds, into a bounded `struct report_test`. */
#pragma once

#include "reports/report.h"

/* A test that has no result yet. */
struct report_test *fold_new_test(struct report *report, const char *id);
/* Takes a `start`, `retry`, `measurement`, `rerun`, `shrink` or `result` record. */
void fold_record(struct report *report, struct report_test *test, struct record *record, bool strict);
void fold_release(struct report_test *test);
/* A record's seconds, within the range that a run can have. */
double fold_seconds(double seconds);
