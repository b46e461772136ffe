/* What defines one test: a case with a value chosen on every axis. It is immutable, and lives in the arena it
 * was made in.
 */
#pragma once

#include "base/json.h"
#include "model/info.h"
#include "model/param.h"

/* An edition is a set of built-in tests. Each has all the tests of those before it. */
enum {
    FIRST_EDITION = 1,
    NEWEST_EDITION = 2
};

/* A kind with this integer key is a generator: the key is the number of its program, and may be any. */
#define SEED_KEY "seed"

struct spec {
    const char *id;
    const char *suite;
    const char *name;  /* of the case */
    const char *about; /* "" where the case has none */
    const char *cause; /* likewise; NULL in a worker */
    const char *file;  /* the case file as the user named it; NULL for a built-in case */
    const struct kind *kind;
    const struct value *keys; /* one table: the kind's keys and common_keys */
    uint32_t edition;         /* the first that has this test; FIRST_EDITION for a user's own case */
    bool is_fuzzed;           /* `clconform fuzz` chose its seed */
};

/* Evaluates every integer of the test for a device and a seed, fills `symbols`, and points `keys` at both.
 * Where a value overflows or leaves its key's range on this device it returns false, and appends
 * "file:line:column: cause" to `error`. */
bool spec_bind(const struct spec *spec, const struct device_info *device, uint64_t seed,
               struct symbols *symbols, struct param *keys, struct strbuf *error);

/* Bits of a value's `symbols`. */
enum {
    USES_GROUP = 1 << SYMBOL_GROUP,
    USES_TILE = 1 << SYMBOL_TILE,
    USES_SIZE = 1 << SYMBOL_SIZE
};

/* The test's `group` or `size`, or NULL where it has none that is a number. */
const struct value *spec_number(const struct spec *spec, enum symbol symbol);
