#include "model/spec.h"

#include "base/random.h"
#include "model/kind.h"
#include "model/value.h"

const struct value *spec_number(const struct spec *spec, enum symbol symbol)
{
    const struct key *keys = spec->keys->key->keys;
    const struct key *key = keys_find(keys, symbol_names[symbol]);
    const struct value *value = key ? spec->keys->items[key - keys] : NULL;
    return value && value->key->type == KEY_INTEGER && value->expr ? value : NULL;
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
    const struct value *value = spec_number(spec, symbol);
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
