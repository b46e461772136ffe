/* One test: a case with a value chosen on every axis. It is immutable, and lives in the arena it was made in.
 */
#pragma once

#include "base/json.h"
#include "device/info.h"
#include "plan/param.h"

struct spec {
    const char *id;
    const char *suite;
    const char *name;  /* of the case */
    const char *about; /* "" where the case has none */
    const char *file;  /* the case file as the user named it; NULL for a built-in case */
    const struct kind *kind;
    const struct value *keys; /* one table: the kind's keys and common_keys */
};

/* Evaluates every integer of the test for a device and a seed, fills `symbols`, and points `keys` at both.
 * Where a value overflows or leaves its key's range on this device it returns false, and appends
 * "file:line:column: cause" to `error`. */
bool spec_bind(const struct spec *spec, const struct device_info *device, uint64_t seed,
               struct symbols *symbols, struct param *keys, struct strbuf *error);

/* The same test with one key ("size", "retry.attempts") set as by --set, which shows in its id.
 * NULL, with the cause appended to `error`, where the kind has no such key or the value does not fit. */
const struct spec *spec_with(const struct spec *spec, const char *key, const char *text, struct arena *arena,
                             struct strbuf *error);

/* The whole test, files and locations included, so that a worker reads no case file. */
json_t *spec_to_json(const struct spec *spec);
const struct spec *spec_from_json(const json_t *json, struct arena *arena, struct strbuf *error);
