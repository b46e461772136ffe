#include "kinds/pixels/format.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

/* Channels in memory order. I is intensity, L luminance, and x is unused. */
static const struct {
    cl_channel_order order;
    const char *channels;
    bool is_srgb;
} orders[ORDER_COUNT] = {{CL_R, "R", false},       {CL_A, "A", false},         {CL_RG, "RG", false},
                         {CL_RA, "RA", false},     {CL_RGB, "RGB", false},     {CL_RGBx, "RGBx", false},
                         {CL_RGBA, "RGBA", false}, {CL_BGRA, "BGRA", false},   {CL_ARGB, "ARGB", false},
                         {CL_ABGR, "ABGR", false}, {CL_INTENSITY, "I", false}, {CL_LUMINANCE, "L", false},
                         {CL_DEPTH, "R", false},   {CL_sRGB, "RGB", true},     {CL_sRGBx, "RGBx", true},
                         {CL_sRGBA, "RGBA", true}, {CL_sBGRA, "BGRA", true}};

const char *const order_names[] = {"r",     "a",     "rg",    "ra",        "rgb",       "rgbx",  "rgba",
                                   "bgra",  "argb",  "abgr",  "intensity", "luminance", "depth", "srgb",
                                   "srgbx", "srgba", "sbgra", "all",       NULL};

static const struct channel_type {
    cl_channel_type type;
    enum encoding encoding;
    uint32_t bits;      /* of a channel, or of a whole packed pixel */
    uint32_t packed[4]; /* the bits of red, green, blue and alpha; the last that it has is the lowest */
} channel_types[CHANNEL_TYPE_COUNT] = {{CL_UNORM_INT8, ENCODING_UNORM, 8, {0}},
                                       {CL_UNORM_INT16, ENCODING_UNORM, 16, {0}},
                                       {CL_SNORM_INT8, ENCODING_SNORM, 8, {0}},
                                       {CL_SNORM_INT16, ENCODING_SNORM, 16, {0}},
                                       {CL_SIGNED_INT8, ENCODING_SIGNED, 8, {0}},
                                       {CL_SIGNED_INT16, ENCODING_SIGNED, 16, {0}},
                                       {CL_SIGNED_INT32, ENCODING_SIGNED, 32, {0}},
                                       {CL_UNSIGNED_INT8, ENCODING_UNSIGNED, 8, {0}},
                                       {CL_UNSIGNED_INT16, ENCODING_UNSIGNED, 16, {0}},
                                       {CL_UNSIGNED_INT32, ENCODING_UNSIGNED, 32, {0}},
                                       {CL_HALF_FLOAT, ENCODING_FLOAT, 16, {0}},
                                       {CL_FLOAT, ENCODING_FLOAT, 32, {0}},
                                       {CL_UNORM_SHORT_565, ENCODING_UNORM, 16, {5, 6, 5}},
                                       {CL_UNORM_SHORT_555, ENCODING_UNORM, 16, {5, 5, 5}},
                                       {CL_UNORM_INT_101010, ENCODING_UNORM, 32, {10, 10, 10}},
                                       {CL_UNORM_INT_101010_2, ENCODING_UNORM, 32, {10, 10, 10, 2}}};

const char *const channel_type_names[] = {"unorm8", "unorm16", "snorm8", "snorm16",  "int8", "int16",
                                          "int32",  "uint8",   "uint16", "uint32",   "half", "float",
                                          "565",    "555",     "101010", "101010-2", "all",  NULL};

static uint32_t components_of(char letter)
{
    static const char letters[] = "RGBA";
    return letter == 'I' ? 0xF : letter == 'L' ? 0x7 : 1U << (strchr(letters, letter) - letters);
}

static bool lay_out_packed(const struct channel_type *type, struct format *format)
{
    const cl_channel_order order = format->cl.image_channel_order;
    format->size = type->bits / 8;
    format->channel_count = type->packed[3] ? 4 : 3;
    uint32_t bit = 0;
    for (size_t k = format->channel_count; k-- > 0; bit += type->packed[k])
        format->channels[k] = (struct channel){type->encoding, bit, type->packed[k], 1U << k};
    return type->packed[3] ? order == CL_RGBA : order == CL_RGB || order == CL_RGBx;
}

bool format_of(size_t order, size_t channel_type, struct format *format)
{
    const struct channel_type *type = &channel_types[channel_type];
    *format = (struct format){.cl = {orders[order].order, type->type}};
    if (type->packed[0])
        return lay_out_packed(type, format);
    for (const char *letter = orders[order].channels; *letter; letter++, format->size += type->bits / 8)
        if (*letter != 'x')
            format->channels[format->channel_count++] =
                (struct channel){orders[order].is_srgb && *letter != 'A' ? ENCODING_SRGB : type->encoding,
                                 (uint32_t)format->size * 8, type->bits, components_of(*letter)};
    if (orders[order].is_srgb)
        return type->type == CL_UNORM_INT8;
    if (orders[order].order == CL_DEPTH)
        return type->type == CL_UNORM_INT16 || type->type == CL_FLOAT;
    return !strpbrk(orders[order].channels, "IL") || !format_is_integer(format);
}

enum encoding format_encoding(const struct format *format)
{
    return format->channels[0].encoding;
}

bool format_is_integer(const struct format *format)
{
    return format_encoding(format) == ENCODING_SIGNED || format_encoding(format) == ENCODING_UNSIGNED;
}

uint32_t code_at(const struct channel *channel, const uint8_t *pixel)
{
    uint32_t code = 0;
    for (uint32_t k = 0, bit = channel->first_bit; k < channel->bits; k++, bit++)
        code |= (uint32_t)(pixel[bit / 8] >> bit % 8 & 1) << k;
    return code;
}

void code_store(const struct channel *channel, uint8_t *pixel, uint32_t code)
{
    for (uint32_t k = 0, bit = channel->first_bit; k < channel->bits; k++, bit++)
        pixel[bit / 8] = (uint8_t)((pixel[bit / 8] & ~(1U << bit % 8)) | (code >> k & 1) << bit % 8);
}

static bool is_signed(const struct channel *channel)
{
    return channel->encoding == ENCODING_SNORM || channel->encoding == ENCODING_SIGNED;
}

static int64_t highest_of(const struct channel *channel)
{
    return ((INT64_C(1) << channel->bits) - 1) >> is_signed(channel);
}

static int64_t lowest_of(const struct channel *channel)
{
    return is_signed(channel) ? -highest_of(channel) - 1 : 0;
}

static int64_t integer_of(const struct channel *channel, uint32_t code)
{
    return code > highest_of(channel) ? code - (INT64_C(1) << channel->bits) : code;
}

static uint32_t fraction_bits(const struct channel *channel)
{
    return channel->bits == 16 ? 10 : 23;
}

static uint32_t exponent_bias(const struct channel *channel)
{
    return channel->bits == 16 ? 15 : 127;
}

/* The float with this code, made larger by `excess` units in its last place. */
static double float_of(const struct channel *channel, uint32_t code, double excess)
{
    const uint32_t one = 1U << fraction_bits(channel);
    const uint32_t bias = exponent_bias(channel);
    const uint32_t exponent = code / one % (2 * bias + 2);
    const double size =
        exponent > 2 * bias ? INFINITY : ldexp((one + code % one + excess) / one, (int)exponent - (int)bias);
    return code / one > 2 * bias + 1 ? -size : size;
}

static double linear_of_srgb(double code)
{
    const double c = code / 255;
    return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

/* An ordinary float is from 1/16 to 1 in size. A depth is always ordinary and positive. */
static uint32_t float_code(const struct channel *channel, bool is_extreme, bool is_depth, uint64_t random)
{
    const uint32_t one = 1U << fraction_bits(channel);
    const uint32_t bias = exponent_bias(channel);
    const uint32_t sign = is_depth ? 0 : (uint32_t)(random >> 63) << (channel->bits - 1);
    const uint32_t choice = (uint16_t)(random >> 32);
    if (!is_extreme || is_depth)
        return sign | (bias - 1 - choice % 4) * one | (uint32_t)random % one;
    if (random >> 48 & 7)
        return sign | (1 + choice % (2 * bias - 1)) * one | (uint32_t)random % one;
    return sign | (2 * bias + 1) * one;
}

static uint32_t integer_code(const struct channel *channel, bool is_extreme, uint64_t random)
{
    const uint32_t choice = (uint32_t)(random >> 32) % (is_extreme ? 4 : 16);
    const int64_t lowest = lowest_of(channel) + (channel->encoding == ENCODING_SNORM && !is_extreme);
    const int64_t ends[] = {lowest, highest_of(channel), 0};
    return (uint32_t)(choice < COUNT_OF(ends)
                          ? ends[choice]
                          : lowest + (uint32_t)random % (highest_of(channel) - lowest + 1));
}

void pixel_generate(const struct format *format, enum values values, uint64_t random, uint8_t *pixel)
{
    const bool is_depth = format->cl.image_channel_order == CL_DEPTH;
    memset(pixel, 0, format->size);
    for (size_t k = 0; k < format->channel_count; k++) {
        const struct channel *channel = &format->channels[k];
        code_store(channel, pixel,
                   channel->encoding == ENCODING_FLOAT
                       ? float_code(channel, values == VALUES_EXTREME, is_depth, random_at(random, k))
                       : integer_code(channel, values == VALUES_EXTREME, random_at(random, k)));
    }
}

/* A conversion may be 0.6 of a step off, so the colour is never more than 0.3 from its code. The
 * specification gives no rounding for channels of under 8 bits, and lets a colour below -1 have two codes. */
static float normalised_colour(const struct channel *channel, enum values values, int64_t code)
{
    const double highest = (double)highest_of(channel);
    const double size = fabs((double)code);
    if (values == VALUES_EXTREME && (code == highest_of(channel) || code == lowest_of(channel)))
        return code ? 1.75F : -0.75F;
    const double excess =
        values == VALUES_ROUNDED && channel->bits >= 8 && code ? -0.3 : 0.2 * (size < highest);
    return (float)(channel->encoding == ENCODING_SRGB ? linear_of_srgb(size + excess)
                                                      : copysign(size + excess, (double)code) / highest);
}

/* Past an end, it is cut to a small number by a conversion that wraps. */
static cl_uint integer_colour(const struct channel *channel, enum values values, int64_t code, bool far)
{
    const bool saturates = values == VALUES_EXTREME && channel->bits < 32;
    if (saturates && code == highest_of(channel))
        return (cl_uint)(!far ? code + 2 : is_signed(channel) ? 0x40000001 : 0x80000001);
    if (saturates && code < 0 && code == lowest_of(channel))
        return (cl_uint)(far ? -0x40000000 : code - 2);
    return (cl_uint)code;
}

union colour colour_generate(const struct format *format, enum values values, uint64_t random, uint8_t *pixel)
{
    /* For the components that the format lacks. */
    union colour colour = {.f = {0.125F, 0.375F, 0.625F, 0.875F}};
    pixel_generate(format, values, random, pixel);
    for (size_t k = 0; k < format->channel_count; k++) {
        const struct channel *channel = &format->channels[k];
        if (channel->encoding == ENCODING_SNORM &&
            integer_of(channel, code_at(channel, pixel)) == lowest_of(channel))
            code_store(channel, pixel, (uint32_t)-highest_of(channel));
        const uint32_t code = code_at(channel, pixel);
        for (size_t c = 0; c < 4; c++) {
            if (!(channel->components >> c & 1))
                continue;
            if (format_is_integer(format))
                colour.u[c] = integer_colour(channel, values, integer_of(channel, code), random >> k & 1);
            else if (channel->encoding == ENCODING_FLOAT)
                colour.f[c] = (float)float_of(channel, code, channel->bits == 16 ? 0.25 : 0);
            else
                colour.f[c] = normalised_colour(channel, values, integer_of(channel, code));
        }
    }
    return colour;
}

/* `end` is -1 for the least that a read may give, and 1 for the most. The specification gives no precision
 * for channels of under 8 bits, which get half a step. */
static double read_bound(const struct channel *channel, uint32_t code, double ulps, double end)
{
    if (channel->encoding == ENCODING_FLOAT)
        return float_of(channel, code, 0);
    const double integer = (double)integer_of(channel, code);
    if (channel->encoding == ENCODING_SIGNED || channel->encoding == ENCODING_UNSIGNED)
        return integer;
    if (channel->encoding == ENCODING_SRGB)
        return linear_of_srgb(integer + end / 2);
    if (channel->bits < 8)
        return (integer + end / 2) / (double)highest_of(channel);
    const double value = fmax(-1, integer / (double)highest_of(channel));
    return value == 0 || fabs(value) == 1 ? value : value + end * ulps * ldexp(1, ilogb(value) - 23);
}

struct colour_range colour_of(const struct format *format, const uint8_t *pixel, double ulps)
{
    const cl_channel_order order = format->cl.image_channel_order;
    const double alpha = pixel || (order != CL_RGBx && order != CL_sRGBx);
    struct colour_range range = {{0, 0, 0, alpha}, {0, 0, 0, alpha}};
    for (const struct channel *channel = format->channels; channel < format->channels + format->channel_count;
         channel++)
        for (size_t c = 0; c < 4; c++)
            if (channel->components >> c & 1) {
                range.low[c] = pixel ? read_bound(channel, code_at(channel, pixel), ulps, -1) : 0;
                range.high[c] = pixel ? read_bound(channel, code_at(channel, pixel), ulps, 1) : 0;
            }
    return range;
}
