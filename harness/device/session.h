/* A worker's hold on one device: its context, and the programs that tests have built there.
 * These functions load the drivers that the ICD loader shows, so the supervisor never calls them. */
#pragma once

#include "base/strbuf.h"
#include "device/trace.h"
#include "model/record.h"

/* Asks the loader for every platform and device that it shows. The rest of the survey stays empty. */
struct survey device_survey(struct trace *trace, struct arena *arena);

struct session;

/* The indices are those of device_survey(). NULL, with the cause appended to `error`, where the device is
 * gone. The context is made by the first test that needs it. */
struct session *session_open(size_t platform, size_t device, struct trace *trace, struct strbuf *error);
const struct device_info *session_device(const struct session *session);
/* Has each start of a test recorded in this open file (recording.h), in place of the one before. 0 ends that.
 */
void session_record(struct session *session, int file);
void session_close(struct session *session);
