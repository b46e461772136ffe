/* What `bench` prints. */
#pragma once

#include "base/fields.h"
#include "model/verdict.h"

struct bench_row {
    const char *id;
    uint64_t bytes; /* these three are 0 where the test did not measure them */
    double device_seconds;
    double whole_seconds;
    enum verdict verdict;
    const char *message; /* NULL for a pass */
    double copy_ratio;   /* its device time over that of the `bench/copy` test of the same bytes, or 0 */
};

void set_copy_ratios(struct bench_row *rows, size_t count);
json_t *bench_rows_to_json(const struct bench_row *rows, size_t count);
void add_bench_table(struct strbuf *text, const struct bench_row *rows, size_t count);
