/* A key that is set from outside the case file: by --set, or by spec_with(). */
#pragma once

#include "model/spec.h"
#include "plan/reader.h"

/* The `file` in the location of such a value, whose line is 0. */
extern const char setting_origin[];

struct setting {
    const char *name;
    const char *label;
    struct key_path path;
    const struct value *value;
};

bool spec_has_key(const struct spec *spec, const char *name);
/* Reads `text` for this test's key. The setting fits every test of the same row. */
bool setting_read(struct setting *setting, const struct spec *spec, const char *name, const char *text,
                  struct arena *arena, struct mistakes *mistakes);
/* Changes the keys and the id. The result needs a spec_check(). */
void setting_apply(const struct setting *setting, struct spec *spec, struct arena *arena);
/* Reports that the test has no such key. */
bool setting_is_unknown(const struct spec *spec, const char *name, struct mistakes *mistakes);
