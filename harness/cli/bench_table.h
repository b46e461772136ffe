/* What `bench` prints. A row is an object with id, verdict, and where the test measured them bytes,
 * device_seconds and whole_seconds; a row that is not a pass has its message. */
#pragma once

#include "base/json.h"
#include "base/strbuf.h"

/* Gives each row `copy_ratio`: its device time over that of the `bench/copy` test of the same bytes. */
void add_copy_ratios(json_t *rows);
void add_bench_table(struct strbuf *text, const json_t *rows);
