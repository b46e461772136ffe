/* The image formats of the core specification: where each channel lies in a pixel, and how its code converts
 * to and from a colour. Calls no driver. */
#pragma once

#include "base/base.h"

#include <CL/cl.h>

enum encoding {
    ENCODING_UNORM,
    ENCODING_SNORM,
    ENCODING_SRGB,
    ENCODING_FLOAT, /* of 16 or 32 bits */
    ENCODING_SIGNED,
    ENCODING_UNSIGNED
};

struct channel {
    enum encoding encoding;
    uint32_t first_bit; /* in the pixel, as a little-endian number */
    uint32_t bits;
    uint32_t components; /* of a colour that it stands for: bit 0 is red, and bit 3 alpha */
};

struct format {
    cl_image_format cl;
    size_t size; /* of a pixel, in bytes */
    size_t channel_count;
    struct channel channels[4];
};

enum {
    ORDER_COUNT = 17,
    CHANNEL_TYPE_COUNT = 16,
    LARGEST_PIXEL = 16
};

/* The values of the keys `order` and `channel`: each order or type by its index, then "all", then NULL. */
extern const char *const order_names[];
extern const char *const channel_type_names[];

/* Returns false where the specification has no such format. */
bool format_of(size_t order, size_t channel_type, struct format *format);
/* The encoding that decides between the f, i and ui forms of the built-in functions. */
enum encoding format_encoding(const struct format *format);
bool format_is_integer(const struct format *format);

uint32_t code_at(const struct channel *channel, const uint8_t *pixel);
void code_store(const struct channel *channel, uint8_t *pixel, uint32_t code);

enum values {
    VALUES_ORDINARY, /* rounding to the nearest and towards zero agree */
    VALUES_ROUNDED,  /* a colour lies a little nearer to zero than its code */
    VALUES_EXTREME   /* colours saturate; floats have any exponent or are infinite */
};

/* Writes a pixel that `random` chooses, with its unused bits clear. No channel is a NaN or a denormal, which
 * a device may change. Only VALUES_EXTREME has the second code for -1. */
void pixel_generate(const struct format *format, enum values values, uint64_t random, uint8_t *pixel);

union colour {
    cl_float f[4];
    cl_int i[4];
    cl_uint u[4];
};

/* The same, with a colour to write, for which the specification's tolerances leave no other pixel. */
union colour colour_generate(const struct format *format, enum values values, uint64_t random,
                             uint8_t *pixel);

/* What a read may give for each component. */
struct colour_range {
    double low[4];
    double high[4];
};

/* A NULL pixel is the border. `ulps` is the error allowed for a normalised channel. */
struct colour_range colour_of(const struct format *format, const uint8_t *pixel, double ulps);
