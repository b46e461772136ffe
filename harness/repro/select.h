/* Which entries of a recording go into its reproducer.
 *
 * A failure may or may not need a call, and only trying tells. But a call may not be dropped where that would
 * make a sound driver fail too: this adds back whatever makes the objects, the data and the order that the
 * remaining calls and the check rely on. */
#pragma once

#include "device/recording.h"

/* Whether a replay can tell that the failure is still there. Otherwise every call is kept. */
bool recording_can_be_judged(const struct recording *recording);

/* Reads the recording, and returns a flag for each entry, which lasts as long as it does: those that the
 * choice wants, and those that must go with them. NULL where it cannot be read. It must be released either
 * way. */
const bool *recording_choose(struct recording *recording, int descriptor, const struct replay_choice *choice);
