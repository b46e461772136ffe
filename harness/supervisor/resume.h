/* Continues a run from its journal. */
#pragma once

#include "supervisor/run.h"

/* Whether the journal in --out is of this same run: its cases, selection, seed, shard, devices and libraries.
 * If so,
 * `*whole_bytes` is its length without a torn last line. If not, the difference is appended to `error`.
 * A journal that ends before its first test has nothing to keep: it fits any run, and `*whole_bytes` is 0. */
bool resume_check(struct run *run, uint64_t *whole_bytes, struct strbuf *error);
/* After journal_begin(). Notes what is finished, sets the round, and gives an `error` to each test that was
 * in its first job when the run was cut off. */
void resume_restore(struct run *run);
