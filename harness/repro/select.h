/* Which entries of a recording go into its reproducer.
 *
 * A failure may or may not need a call, and only trying tells. But a call may not be dropped where that would
 * make a sound driver fail too: this adds back whatever makes the objects, the data and the order that the
 * remaining calls and the check rely on. */
#pragma once

#include "device/recording.h"

/* Whether a replay can tell that the failure is still there. Otherwise every call is kept. */
bool recording_can_be_judged(const struct recording *recording);

/* `kept` has a flag for each entry: at first those that are wanted, and on return also those that must be. */
void select_entries(const struct recording *recording, bool *kept);
