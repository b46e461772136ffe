/* The scalar types of OpenCL C that test data is made of. */
#pragma once

#include "base/units.h"

enum element_class {
    ELEMENT_UNSIGNED,
    ELEMENT_SIGNED,
    ELEMENT_FLOAT,
    ELEMENT_BYTES
};

/* A kind may make one of its own: ELEMENT_BYTES for a struct, or several lanes for a vector. */
struct element {
    const char *name;   /* in OpenCL C */
    const char *c_name; /* in host C */
    size_t size;        /* of the whole element */
    enum element_class class;
    uint32_t lanes;
};

/* char, uchar, short, ushort, int, uint, long, ulong, float and double, for a KEY_CHOICE. */
extern const char *const element_names[];
/* In the same order. */
extern const struct element named_elements[];
/* NULL for a name that is not in element_names. */
const struct element *element_named(const char *name);

/* An integer of 1, 2, 4 or 8 bytes at any alignment, and such an integer with its sign extended. */
uint64_t element_bits(const void *value, size_t size);
int64_t element_signed(uint64_t bits, size_t size);
/* Writes the low bits as such an integer. */
void element_store(void *value, size_t size, uint64_t bits);

/* One element as a failure message shows it. */
struct shown element_show(const struct element *element, const void *value);
