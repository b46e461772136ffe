/* From a `struct replay_choice` to the entries that are replayed or printed. The worker and the supervisor
 * both go this way, so what is printed is what was tried. */
#pragma once

#include "repro/select.h"

/* Reads the recording, and returns a flag for each entry, which lasts as long as it does: those that the
 * choice wants, and those that must go with them. NULL where it cannot be read. It must be released either
 * way. */
const bool *recording_choose(struct recording *recording, int descriptor, const struct replay_choice *choice);
