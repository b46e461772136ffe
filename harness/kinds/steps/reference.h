/* `against: reference`. The script runs first on the reference device, where each such check stores its data
 * in a file. On the tested device it reads them back in the same order.
 *
 * A case may depend on its device, through a limit or an `if`. So each check's data come with a digest of
 * the numbers, the data and the steps that led to them, and the test is skipped where the two runs differ. */
#pragma once

#include "kinds/steps/run.h"

/* At the start and the end of a script. */
void reference_begin(struct interpreter *interpreter);
void reference_end(struct interpreter *interpreter);
/* Adds something that may depend on the device to the digest. */
void reference_note(struct interpreter *interpreter, const void *bytes, size_t size);

/* Before the `size` bytes of a check. */
void reference_begin_check(struct interpreter *interpreter, uint64_t size);
void reference_write(struct interpreter *interpreter, const void *bytes, size_t size);
void reference_read(struct interpreter *interpreter, void *out, size_t size);
