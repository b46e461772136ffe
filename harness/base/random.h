/* Counter-based random numbers: a value depends only on a stream and an index, so nothing is stored,
 * and a smaller size sees the same data. reports/templates/prelude/ repeats these for reproducers. */
#pragma once

#include "base/base.h"

/* A bijection on 64 bits in which every input bit affects every output bit. */
static inline uint64_t random_mix(uint64_t x)
{
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

static inline uint64_t random_at(uint64_t stream, uint64_t index)
{
    return random_mix(stream + index * UINT64_C(0x9E3779B97F4A7C15));
}

/* For bulk data of 32 bits or less: this one vectorises on every CPU. */
static inline uint32_t random32_at(uint64_t stream, uint64_t index)
{
    uint32_t x = ((uint32_t)index + (uint32_t)stream) * 0x9E3779B1U + (uint32_t)(index >> 32);
    x = (x ^ x >> 16 ^ (uint32_t)(stream >> 32)) * 0x85EBCA6BU;
    return x ^ x >> 15;
}

/* A well-mixed hash of `bytes` that starts from `seed`. The same on every machine and in every release. */
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length);
/* hash_bytes() of a string: the way to derive one stream from another. */
uint64_t hash_text(uint64_t seed, const char *text);
