/* Makes some of a recording's calls again, just as its reproducer would, to see whether they still fail. */
#pragma once

#include "device/host_block.h"
#include "device/recording.h"
#include "device/session.h"

/* `kept` has a flag for each entry. Returns whether the check failed as it had before. It releases nothing,
 * so the worker must be replaced afterwards. */
bool replay_fails(struct session *session, const struct recording *recording, const bool *kept,
                  enum guard guard);
