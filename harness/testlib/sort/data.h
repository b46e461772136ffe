/* A sort's input and the order of its keys, on the host. A key is its bits, zero-extended. */
#pragma once

#include "testlib/sort/params.h"

enum {
    SORT_BLOCK = 512, /* the elements that loops widen to 64 bits at a time */
    SORT_EXTREME_COUNT = 16
};

/* Element `index` of the input, for an index below the size. */
uint64_t sort_key_at(const struct sort_params *params, uint64_t index);
void sort_keys_at(const struct sort_params *params, uint64_t first, size_t count, uint64_t *keys);
/* The keys that the input `extremes` draws from. */
uint64_t sort_extreme(const struct element *key, size_t which);

/* How many keys of the type come before this one in ascending order. */
static inline uint64_t sort_rank(const struct element *type, uint64_t key)
{
    uint64_t half = UINT64_C(1) << (8 * type->size - 1);
    if (type->class == ELEMENT_UNSIGNED)
        return key;
    if (key < half)
        return half + key;
    uint64_t magnitude = key - half;
    return type->class == ELEMENT_FLOAT ? half - 1 - magnitude : magnitude;
}

/* The bits of the rank that the test sorts by. */
static inline uint64_t sort_field(const struct sort_params *params, uint64_t key)
{
    uint32_t above = 64 - params->end_bit;
    return sort_rank(params->key, key) << above >> (above + params->begin_bit);
}

/* Between packed elements of 4 or 8 bytes and 64-bit numbers. */
void sort_widen(const void *packed, size_t element_size, size_t count, uint64_t *numbers);
void sort_pack(const uint64_t *numbers, size_t element_size, size_t count, void *packed);
