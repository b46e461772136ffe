/* A sequence as text. */
#pragma once

#include "base/strbuf.h"
#include "kinds/random_calls/sequence.h"

/* The lines as steps, each after `indent`. Without `with_data`, long lists of expected bytes are left out. */
void sequence_write_steps(struct strbuf *text, const struct sequence *sequence, const char *indent,
                          bool with_data);
/* A whole case file that does the same as the sequence. */
void sequence_write_case(struct strbuf *text, const struct sequence *sequence, uint64_t seed);
/* What is left in a reduced sequence, by which failures are grouped: "queues, releases, out-of-order". */
void sequence_write_cause(struct strbuf *text, const struct sequence *sequence);
