#include "model/param.h"

#include "model/value.h"

#include <string.h>

#define TYPE(type) (1U << (type))

/* NULL where the value is absent. */
static const struct value *typed(struct param param, uint32_t types, const char *reader)
{
    if (param.value && !(types & TYPE(param.value->key->type)))
        die("%s() cannot read the key '%s'", reader, param.value->name ? param.value->name : "(an item)");
    return param.value;
}

static struct param within(struct param param, const struct value *value)
{
    const struct value *holder = param_given(param) ? param.value : param.holder;
    return (struct param){.value = value, .symbols = param.symbols, .holder = holder};
}

struct param param_at(struct param table, const char *name)
{
    const struct value *value = typed(table, TYPE(KEY_TABLE), __func__);
    if (!value)
        return table;
    const struct key *key = keys_find(value->key->keys, name);
    if (!key)
        die("the key '%s' is not declared", name);
    return within(table, value->items[key - value->key->keys]);
}

struct param param_find(struct param mapping, const char *name)
{
    const struct value *value = mapping.value;
    if (value && value->key->type == KEY_TABLE && keys_find(value->key->keys, name))
        return param_at(mapping, name);
    for (size_t i = 0; value && value->key->type == KEY_MAP && i < value->count; i++)
        if (strcmp(value->items[i]->name, name) == 0)
            return within(mapping, value->items[i]);
    return within(mapping, NULL);
}

size_t param_count(struct param list)
{
    const struct value *value = typed(list, TYPE(KEY_LIST) | TYPE(KEY_MAP) | TYPE(KEY_ONE_OF), __func__);
    return value ? value->count : 0;
}

struct param param_item(struct param list, size_t index)
{
    return within(list, index < param_count(list) ? list.value->items[index] : NULL);
}

bool param_present(struct param param)
{
    return param.value != NULL;
}

const char *param_name(struct param param)
{
    return param.value ? param.value->name : NULL;
}

const char *param_shape(struct param param)
{
    return param.value ? param.value->key->name : NULL;
}

const struct key *param_key(struct param param)
{
    return param.value ? param.value->key : NULL;
}

bool param_given(struct param param)
{
    return param.value && param.value->where.file;
}

bool param_is_constant(struct param param)
{
    return !param.value || !param.value->expr || expr_is_constant(param.value->expr);
}

struct location param_location(struct param param)
{
    const struct value *value = param_given(param) ? param.value : param.holder;
    return value ? value->where : (struct location){.file = ""};
}

uint64_t as_u64(struct param param)
{
    const struct value *value = typed(param, TYPE(KEY_INTEGER), __func__);
    int128_t result = 0;
    struct expr_error error;
    if (value && value->expr && !expr_evaluate(value->expr, param.symbols, &result, &error))
        die("'%s' was read before it was bound: %s", value->text, error.message);
    return (uint64_t)result;
}

static int32_t number_of(const struct value *value)
{
    return value ? value->number : 0;
}

int32_t as_choice(struct param param)
{
    return number_of(typed(param, TYPE(KEY_CHOICE) | TYPE(KEY_INTEGER), __func__));
}

uint32_t as_choice_bits(struct param list)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < param_count(list); i++)
        bits |= 1U << as_choice(param_item(list, i));
    return bits;
}

bool as_flag(struct param param)
{
    return number_of(typed(param, TYPE(KEY_FLAG), __func__)) != 0;
}

const char *as_text(struct param param)
{
    const uint32_t collections = TYPE(KEY_TABLE) | TYPE(KEY_ONE_OF) | TYPE(KEY_MAP) | TYPE(KEY_LIST);
    const struct value *value = typed(param, ~collections, __func__);
    return value ? value->text : NULL;
}

const char *as_path(struct param param)
{
    const struct value *value = typed(param, TYPE(KEY_FILE) | TYPE(KEY_DATA), __func__);
    return value ? value->path : NULL;
}

double as_seconds(struct param param)
{
    const struct value *value = typed(param, TYPE(KEY_DURATION), __func__);
    return value ? value->seconds : 0;
}

uint32_t as_version(struct param param)
{
    return (uint32_t)number_of(typed(param, TYPE(KEY_VERSION), __func__));
}

int32_t as_error(struct param param)
{
    return number_of(typed(param, TYPE(KEY_ERROR), __func__));
}

const struct expr *as_expr(struct param param)
{
    const struct value *value = typed(param, TYPE(KEY_INTEGER) | TYPE(KEY_FORMULA), __func__);
    return value ? value->expr : NULL;
}
