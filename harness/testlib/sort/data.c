#include "testlib/sort/data.h"

#include "base/random.h"
#include "testlib/vectorise.h"

#include <string.h>

enum {
    FEW = 7
};

static uint64_t key_of_rank(const struct element *type, uint64_t rank)
{
    uint64_t half = UINT64_C(1) << (8 * type->size - 1);
    if (type->class == ELEMENT_UNSIGNED)
        return rank;
    if (rank >= half)
        return rank - half;
    return half + (type->class == ELEMENT_FLOAT ? half - 1 - rank : rank);
}

uint64_t sort_extreme(const struct element *key, size_t which)
{
    uint64_t sign = UINT64_C(1) << (8 * key->size - 1);
    uint64_t middle = UINT64_C(1) << (4 * key->size);
    uint64_t least_normal = UINT64_C(1) << (key->size == 4 ? 23 : 52);
    uint64_t infinity = sign - least_normal;
    uint64_t signalling_nan = infinity + 1;
    uint64_t quiet_nan = infinity + least_normal / 2;
    const uint64_t floats[] = {0,        1,        least_normal, infinity - 1,
                               infinity, sign - 1, quiet_nan,    signalling_nan};
    const uint64_t integers[] = {0, 1, 255, 256, middle - 1, middle, sign - 2, sign - 1};
    return (key->class == ELEMENT_FLOAT ? floats : integers)[which / 2] + which % 2 * sign;
}

static uint64_t random_key(const struct sort_params *params, uint64_t index)
{
    return params->key->size == 4 ? random32_at(params->stream, index) : random_at(params->stream, index);
}

static uint64_t rising_key(const struct sort_params *params, uint64_t index)
{
    return key_of_rank(params->key, index * (UINT64_MAX / params->size) >> (64 - sort_key_bits(params)));
}

uint64_t sort_key_at(const struct sort_params *params, uint64_t index)
{
    switch (params->input) {
    case SORT_SORTED:
        return rising_key(params, index);
    case SORT_REVERSED:
        return rising_key(params, params->size - 1 - index);
    case SORT_ALL_EQUAL:
        return random_key(params, 0);
    case SORT_FEW_DISTINCT:
        return random_key(params, random_at(~params->stream, index) % FEW);
    case SORT_EXTREMES:
        return sort_extreme(params->key, random_at(params->stream, index) % SORT_EXTREME_COUNT);
    default:
        return random_key(params, index);
    }
}

ALSO_FOR_AVX2 static void random32_keys(uint64_t stream, uint64_t first, size_t count, uint64_t *keys)
{
    for (size_t i = 0; i < count; i++)
        keys[i] = random32_at(stream, first + i);
}

void sort_keys_at(const struct sort_params *params, uint64_t first, size_t count, uint64_t *keys)
{
    /* The largest sorts are of these keys, and apart from the switch their loop vectorises. */
    if (params->input == SORT_RANDOM && params->key->size == 4) {
        random32_keys(params->stream, first, count, keys);
        return;
    }
    for (size_t i = 0; i < count; i++)
        keys[i] = sort_key_at(params, first + i);
}

void sort_widen(const void *packed, size_t element_size, size_t count, uint64_t *numbers)
{
    if (element_size == sizeof *numbers) {
        memcpy(numbers, packed, count * element_size);
        return;
    }
    const uint32_t *narrow = packed;
    for (size_t i = 0; i < count; i++)
        numbers[i] = narrow[i];
}

void sort_pack(const uint64_t *numbers, size_t element_size, size_t count, void *packed)
{
    if (element_size == sizeof *numbers) {
        memcpy(packed, numbers, count * element_size);
        return;
    }
    uint32_t *narrow = packed;
    for (size_t i = 0; i < count; i++)
        narrow[i] = (uint32_t)numbers[i];
}
