/* Makes a sequence's calls and checks. */
#pragma once

#include "device/test.h"
#include "kinds/random_calls/sequence.h"

/* Skips the test where the device lacks something that the sequence uses. */
void sequence_execute(struct test *test, const struct sequence *sequence);
