#include "testlib/scan/input.h"

#include "base/random.h"
#include "testlib/vectorise.h"

#include <string.h>

enum {
    HUGE_BLOCK = 40009
};

/* Differences of neighbouring random numbers. Any stretch of them sums to less than 2^10 (2^38 for double),
 * at every level of a scan, so what a work-group adds up is exact in any order and at any size. */
static uint64_t float_term(const struct scan_field *field, uint64_t stream, uint64_t index)
{
    uint32_t spare = field->size == sizeof(float) ? 64 - 10 : 64 - 38;
    return (random_at(stream, index + 1) >> spare) - (random_at(stream, index) >> spare);
}

/* A random fraction of 2^64 below a ceiling that rises with the logarithm of the index. A running maximum of
 * plain random numbers soon stops changing; this one keeps rising, with long level stretches between. */
static uint64_t under_rising_ceiling(uint64_t stream, uint64_t index)
{
    uint32_t logarithm = 63 - (uint32_t)__builtin_clzll(index + 1);
    uint64_t fraction = (index + 1) << (63 - logarithm) << 1;
    uint64_t ceiling = (uint64_t)(logarithm + 24) << 58 | fraction >> 6;
    return (random_at(stream, index) >> 32) * (ceiling >> 32);
}

static uint64_t extreme_term(const struct scan_field *field, enum scan_op op, uint64_t stream, uint64_t index)
{
    uint64_t rank = under_rising_ceiling(stream, index);
    if (op == SCAN_MIN)
        rank = ~rank;
    return field_from_top(field, field->class == ELEMENT_UNSIGNED ? rank : rank ^ UINT64_C(1) << 63);
}

uint64_t scan_input_at(const struct scan_problem *problem, size_t field_index, uint64_t index)
{
    const struct scan_field *field = &problem->type.fields[field_index];
    uint64_t stream = problem->stream + field_index * UINT64_C(0x0123456789ABCDEF);
    if (problem->op == SCAN_MIN || problem->op == SCAN_MAX)
        return extreme_term(field, problem->op, stream, index);
    if (field->class == ELEMENT_FLOAT)
        return float_term(field, stream, index);
    uint64_t bits = field->size > sizeof(uint32_t) ? random_at(stream, index) : random32_at(stream, index);
    /* An odd factor keeps an affine map invertible, so that no later element can hide an error. */
    if (problem->op == SCAN_AFFINE)
        bits |= UINT64_C(1) << field_bits(field) / 2;
    return field_wrap(field, bits);
}

bool scan_head_at(const struct scan_problem *problem, uint64_t index)
{
    uint64_t stream = ~problem->stream;
    switch (problem->segments) {
    case SEGMENTS_NONE:
        break;
    case SEGMENTS_TINY:
        return random_at(stream, index) % 3 == 0;
    case SEGMENTS_MEDIUM:
        return random_at(stream, index) % 300 == 0;
    case SEGMENTS_HUGE:
        /* One in each block: by chance alone, a test might have none. */
        return index % HUGE_BLOCK == random_at(stream, index / HUGE_BLOCK) % HUGE_BLOCK;
    case SEGMENTS_BOUNDARIES: {
        /* Boundaries take turns: a head just before, on, just after, and none. */
        uint64_t turn = (index + 1) / problem->boundary % 4;
        return turn < 3 && (index + 1) % problem->boundary == turn;
    }
    }
    return false;
}

bool scan_is_sum32(const struct scan_problem *problem)
{
    const struct element *element = &problem->type.element;
    return problem->op == SCAN_ADD && problem->segments == SEGMENTS_NONE &&
           element->size == sizeof(uint32_t) && element->class != ELEMENT_FLOAT;
}

ALSO_FOR_AVX2 static void fill_random32(uint64_t stream, uint64_t first, size_t count, uint32_t *out)
{
    /* Between multiples of 2^32 only the low half of the index changes, which keeps the vector lanes narrow.
     */
    for (size_t done = 0; done < count;) {
        uint64_t high = (first + done) >> 32 << 32;
        uint32_t low = (uint32_t)(first + done);
        size_t end = min_u64(count, high + (UINT64_C(1) << 32) - first);
        for (; done < end; done++, low++)
            out[done] = random32_at(stream, high | low);
    }
}

static void fill_input(void *state, uint64_t first, size_t count, void *out)
{
    const struct scan_problem *problem = state;
    if (scan_is_sum32(problem)) {
        fill_random32(problem->stream, first, count, out);
        return;
    }
    const struct scan_type *type = &problem->type;
    memset(out, 0, count * type->element.size);
    for (size_t field = 0; field < type->field_count; field++)
        for (size_t i = 0; i < count; i++)
            field_store(&type->fields[field], scan_input_at(problem, field, first + i),
                        (uint8_t *)out + i * type->element.size);
}

struct stream scan_input(struct scan_problem *problem)
{
    return (struct stream){&problem->type.element, problem->size, fill_input, problem};
}

static void fill_heads(void *state, uint64_t first, size_t count, void *out)
{
    uint8_t *heads = out;
    for (size_t i = 0; i < count; i++)
        heads[i] = scan_head_at(state, first + i);
}

struct stream scan_heads(struct scan_problem *problem)
{
    uint64_t count = problem->segments == SEGMENTS_NONE ? 0 : problem->size;
    return (struct stream){element_named("uchar"), count, fill_heads, problem};
}
