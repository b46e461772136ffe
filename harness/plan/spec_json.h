/* Changing one key of a test, and sending a test to a worker. */
#pragma once

#include "model/spec.h"

/* The same test with one key ("size", "retry.attempts") set as by --set, which shows in its id.
 * NULL, with the cause appended to `error`, where the kind has no such key or the value does not fit. */
const struct spec *spec_with(const struct spec *spec, const char *key, const char *text, struct arena *arena,
                             struct strbuf *error);

/* The whole test, files and locations included, so that a worker reads no case file. */
json_t *spec_to_json(const struct spec *spec);
const struct spec *spec_from_json(const json_t *json, struct arena *arena, struct strbuf *error);
