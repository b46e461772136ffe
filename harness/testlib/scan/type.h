/* The element types of a scan. Each is one or more fields, on which an operator works separately.
 *
 * On the host a field's value is a whole number in a uint64_t, sign-extended unless the field is unsigned.
 * Floating-point fields hold whole numbers too, so that no result depends on rounding. */
#pragma once

#include "testlib/element.h"

enum {
    SCAN_MOST_FIELDS = 3,
    SCAN_LARGEST_TYPE = 12
};

/* The values that stand for the largest finite number of a floating-point field, and for its negative. */
#define SCAN_FLOAT_HIGHEST ((uint64_t)INT64_MAX)
#define SCAN_FLOAT_LOWEST ((uint64_t)INT64_MIN)

struct scan_field {
    size_t offset;
    size_t size;
    enum element_class class;
};

struct scan_type {
    struct element element; /* of the class ELEMENT_BYTES for the padded struct */
    size_t field_count;
    struct scan_field fields[SCAN_MOST_FIELDS];
};

/* Those of element_names, then float2 and struct. */
extern const char *const scan_type_names[];
struct scan_type scan_type_named(const char *name);

/* How many bits of a whole number the field holds exactly. */
static inline uint32_t field_bits(const struct scan_field *field)
{
    if (field->class == ELEMENT_FLOAT)
        return field->size == sizeof(float) ? 24 : 53;
    return 8 * (uint32_t)field->size;
}

/* The value that the top field_bits() of `bits` make, in two's complement unless the field is unsigned. */
static inline uint64_t field_from_top(const struct scan_field *field, uint64_t bits)
{
    uint32_t spare = 64 - field_bits(field);
    return field->class == ELEMENT_UNSIGNED ? bits >> spare : (uint64_t)((int64_t)bits >> spare);
}

/* The same from the low bits: how an integer wraps around. */
static inline uint64_t field_wrap(const struct scan_field *field, uint64_t bits)
{
    return field_from_top(field, bits << (64 - field_bits(field)));
}

static inline bool field_less(const struct scan_field *field, uint64_t a, uint64_t b)
{
    return field->class == ELEMENT_UNSIGNED ? a < b : (int64_t)a < (int64_t)b;
}

/* Writes the field of `element` as the device stores it. */
void field_store(const struct scan_field *field, uint64_t value, void *element);
