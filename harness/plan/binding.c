#include "plan/binding.h"

#include "model/value.h"
#include "testlib/common_keys.h"

/* Reports the first expression within `value` that uses one of the `forbidden` symbols. */
static bool avoids(const struct value *value, struct location holder, uint32_t forbidden, const char *why,
                   struct mistakes *mistakes)
{
    if (!value || !(value->symbols & forbidden))
        return true;
    const struct location where = value->where.file ? value->where : holder;
    for (size_t i = 0; i < value->count; i++)
        if (!avoids(value->items[i], where, forbidden, why, mistakes))
            return false;
    return mistake(mistakes, where, "'%.80s' cannot use the symbol %s: %s", value->text,
                   symbol_names[__builtin_ctz(value->symbols & forbidden)], why);
}

static bool check_symbols(const struct spec *spec, struct mistakes *mistakes)
{
    if (!(spec->keys->symbols & (USES_GROUP | USES_TILE | USES_SIZE)))
        return true;
    static const char order[] = "group is computed first, then tile, then size";
    const struct value *group = spec_number(spec, SYMBOL_GROUP);
    const struct value *size = spec_number(spec, SYMBOL_SIZE);
    const uint32_t missing =
        (group ? 0 : USES_GROUP) | (spec->kind->tile ? 0 : USES_TILE) | (size ? 0 : USES_SIZE);
    const struct location where = spec->keys->where;
    return avoids(spec->keys, where, missing, "this test has no such number", mistakes) &&
           avoids(group, where, USES_GROUP | USES_TILE | USES_SIZE, order, mistakes) &&
           avoids(size, where, USES_SIZE, order, mistakes);
}

bool spec_check(const struct spec *spec, struct mistakes *mistakes)
{
    if (!check_symbols(spec, mistakes))
        return false;
    const struct param keys = {.value = spec->keys};
    struct param culprit = keys;
    struct strbuf cause = {0};
    const bool valid = validate_common_keys(keys, &culprit, &cause) &&
                       (!spec->kind->validate || spec->kind->validate(keys, &culprit, &cause));
    if (!valid) {
        const struct location where = param_location(culprit);
        mistake(mistakes, where.file[0] ? where : spec->keys->where, "%s", strbuf_text(&cause));
    }
    strbuf_release(&cause);
    return valid;
}
