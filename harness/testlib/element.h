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

/* Those, half, and the vectors of each, as in float4. A vector of 3 has the size of one of 4. */
extern const char *const data_type_names[];
const struct element *data_type_named(const char *name);
/* The type of one lane of such a vector, or the scalar itself. */
const struct element *element_lane(const struct element *element);
/* Where an array has this lane, counting those of all its elements. */
uint64_t element_lane_offset(const struct element *element, uint64_t lane);

/* Moves the lanes of `count` elements, which lie one after the other, to those places. */
void element_pad(const struct element *element, size_t count, void *lanes);

/* A half, a float or a double at any alignment. Storing rounds to the nearest. */
double element_real(const void *value, size_t size);
void element_store_real(void *value, size_t size, double real);

/* An integer of 1, 2, 4 or 8 bytes at any alignment, and such an integer with its sign extended. */
uint64_t element_bits(const void *value, size_t size);
int64_t element_signed(uint64_t bits, size_t size);
/* Writes the low bits as such an integer. */
void element_store(void *value, size_t size, uint64_t bits);

/* One element as a failure message shows it. */
struct shown element_show(const struct element *element, const void *value);
