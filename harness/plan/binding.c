#include "plan/binding.h"

#include "base/random.h"
#include "kinds/kind.h"
#include "plan/value.h"

enum {
    USES_GROUP = 1 << SYMBOL_GROUP,
    USES_TILE = 1 << SYMBOL_TILE,
    USES_SIZE = 1 << SYMBOL_SIZE
};

/* The test's `group` or `size`, or NULL where it has none that is a number. */
static const struct value *own_number(const struct spec *spec, enum symbol symbol)
{
    const struct key *keys = spec->keys->key->keys;
    const struct key *key = keys_find(keys, symbol_names[symbol]);
    const struct value *value = key ? spec->keys->items[key - keys] : NULL;
    return value && value->key->type == KEY_INTEGER && value->expr ? value : NULL;
}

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
    const struct value *group = own_number(spec, SYMBOL_GROUP);
    const struct value *size = own_number(spec, SYMBOL_SIZE);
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

/* Checks every integer within `value` but those that use one of the `unbound` symbols. */
static bool check_integers(const struct value *value, const struct symbols *symbols, uint32_t unbound,
                           struct mistakes *mistakes)
{
    if (!value || value->symbols == 0)
        return true;
    uint64_t result = 0;
    if (value->key->type == KEY_INTEGER)
        return (value->symbols & unbound) || value_evaluate(value, symbols, &result, mistakes);
    for (size_t i = 0; i < value->count; i++)
        if (!check_integers(value->items[i], symbols, unbound, mistakes))
            return false;
    return true;
}

static bool bind_own(const struct spec *spec, enum symbol symbol, struct symbols *symbols,
                     struct mistakes *mistakes)
{
    const struct value *value = own_number(spec, symbol);
    return !value || value_evaluate(value, symbols, &symbols->values[symbol], mistakes);
}

bool spec_bind(const struct spec *spec, const struct device_info *device, uint64_t seed,
               struct symbols *symbols, struct param *keys, struct strbuf *error)
{
    struct strbuf name = {0};
    strbuf_printf(&name, "%s/%s", spec->suite, spec->name);
    *symbols = (struct symbols){0};
    device_symbols(device, symbols);
    symbols->stream = hash_text(seed, strbuf_text(&name));
    strbuf_release(&name);
    *keys = (struct param){.value = spec->keys, .symbols = symbols};

    struct mistakes mistakes = {.text = error};
    bool bound = bind_own(spec, SYMBOL_GROUP, symbols, &mistakes) &&
                 check_integers(spec->keys, symbols, USES_TILE | USES_SIZE, &mistakes);
    if (bound && spec->kind->tile)
        symbols->values[SYMBOL_TILE] = spec->kind->tile(*keys, device);
    bound = bound && bind_own(spec, SYMBOL_SIZE, symbols, &mistakes) &&
            check_integers(spec->keys, symbols, 0, &mistakes);
    mistakes_join(&mistakes);
    return bound;
}
