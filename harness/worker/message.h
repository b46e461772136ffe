/* What a child tells the supervisor: one JSON object a line, each with a `type`.
 *   survey        from a probe: platforms and error as device_survey() gives them, path, load_error,
 *                 libraries
 *   ready         the worker has opened its device; or `error`, why it could not
 *   retry, measurement, result      as worker/runner.h describes them
 * A child shares its memory and descriptors with a driver, so nothing that it sends is trusted. */
#pragma once

#include "base/json.h"

enum {
    MESSAGE_LIMIT = 16 * 1024 * 1024
};

/* A new object with only the fields that its type has, each of the right JSON type and of bounded size, and
 * all text printable. NULL where the line is no message. */
json_t *message_parse(const char *line, size_t length);
bool message_is(const json_t *message, const char *type);
