/* What one sort test asks for. */
#pragma once

#include "base/strbuf.h"
#include "testlib/element.h"
#include "testlib/group.h"

enum sort_algorithm {
    SORT_RADIX,
    SORT_SPLIT,
    SORT_BITONIC,
    SORT_MERGE
};

enum sort_shape {
    SORT_SHAPE_AUTO,
    SORT_SHAPE_CPU,
    SORT_SHAPE_BUCKETS,
    SORT_SHAPE_GPU
};

enum sort_input {
    SORT_RANDOM,
    SORT_SORTED,
    SORT_REVERSED,
    SORT_ALL_EQUAL,
    SORT_FEW_DISTINCT,
    SORT_EXTREMES
};

struct sort_params {
    enum sort_algorithm algorithm;
    enum sort_shape shape;
    const struct element *key;
    enum sort_input input;
    bool descending;
    bool pairs;
    bool wide;
    uint32_t begin_bit;
    uint32_t end_bit;
    struct param group; /* absent means auto */
    uint64_t size;
    uint64_t stream;
    uint64_t bench;
};

extern const struct key sort_keys[];

/* Everything but `size`, which stays 0: the symbol `tile` is needed before the size is known. */
struct sort_params sort_params_unsized(struct param keys);
struct sort_params sort_params_of(struct param keys);

static inline uint32_t sort_key_bits(const struct sort_params *params)
{
    return (uint32_t)(8 * params->key->size);
}

/* Whether the bit range is one that the key has. Appends the cause where it is not. */
bool sort_bits_are_valid(const struct sort_params *params, struct strbuf *error);
/* The kind's `validate`. */
bool sort_validate(struct param keys, struct param *where, struct strbuf *error);
