#include "testlib/clc/scalar.h"

#include <float.h>
#include <math.h>

const struct element *scalar_element(enum scalar_type type)
{
    return &named_elements[type];
}

const char *scalar_name(enum scalar_type type)
{
    return named_elements[type].name;
}

uint32_t scalar_width(enum scalar_type type)
{
    return 8 * (uint32_t)named_elements[type].size;
}

bool scalar_is_signed(enum scalar_type type)
{
    return named_elements[type].class == ELEMENT_SIGNED;
}

bool scalar_is_float(enum scalar_type type)
{
    return named_elements[type].class == ELEMENT_FLOAT;
}

enum scalar_type scalar_integer(uint32_t width, bool is_signed)
{
    return (enum scalar_type)(2 * __builtin_ctz(width / 8) + !is_signed);
}

int128_t scalar_number(enum scalar_type type, uint64_t bits)
{
    return scalar_is_signed(type) ? (int128_t)element_signed(bits, named_elements[type].size)
                                  : (int128_t)bits;
}

int128_t scalar_max(enum scalar_type type)
{
    return ((int128_t)1 << (scalar_width(type) - scalar_is_signed(type))) - 1;
}

int128_t scalar_min(enum scalar_type type)
{
    return scalar_is_signed(type) ? -scalar_max(type) - 1 : 0;
}

uint64_t scalar_wrap(enum scalar_type type, int128_t number)
{
    return (uint64_t)number & UINT64_MAX >> (64 - scalar_width(type));
}

uint64_t scalar_saturate(enum scalar_type type, int128_t number)
{
    const int128_t low = scalar_min(type);
    const int128_t high = scalar_max(type);
    return scalar_wrap(type, number < low ? low : number > high ? high : number);
}

union real {
    float single;
    double wide;
    uint32_t single_bits;
    uint64_t wide_bits;
};

double scalar_real(enum scalar_type type, uint64_t bits)
{
    if (type == SCALAR_FLOAT)
        return (union real){.single_bits = (uint32_t)bits}.single;
    return (union real){.wide_bits = bits}.wide;
}

uint64_t scalar_from_real(enum scalar_type type, double real)
{
    /* Hosts differ in the sign of the NaNs that they make. */
    if (isnan(real))
        return type == SCALAR_FLOAT ? 0x7FC00000 : UINT64_C(0x7FF8000000000000);
    if (type == SCALAR_FLOAT)
        return (union real){.single = (float)real}.single_bits;
    return (union real){.wide = real}.wide_bits;
}

bool scalar_is_nan(enum scalar_type type, uint64_t bits)
{
    return scalar_is_float(type) && isnan(scalar_real(type, bits));
}

bool scalar_is_denormal(enum scalar_type type, uint64_t bits)
{
    const uint64_t magnitude = scalar_wrap(type, bits << 1) >> 1;
    const int fraction_bits = (type == SCALAR_FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG) - 1;
    return scalar_is_float(type) && magnitude != 0 && magnitude >> fraction_bits == 0;
}

static const uint64_t corners8[] = {0,    1, 0xFF, 2, 0x7F, 0x80, 0x81, 0xFE,
                                    0x7E, 3, 7,    8, 9,    0x40, 0x55, 0xAA};
static const uint64_t corners16[] = {0,  1,  0xFFFF, 2,    0x7FFF, 0x8000, 0x8001, 0xFFFE, 0x7FFE, 3,     15,
                                     16, 17, 0x7F,   0x80, 0xFF,   0x100,  0xFF80, 0xFF7F, 0x5555, 0xAAAA};
/* With the limits of narrower types and of mul24(), and numbers that lie between two floats. */
static const uint64_t corners32[] = {
    0,          1,         0xFFFFFFFF, 2,          0x7FFFFFFF, 0x80000000, 0x80000001, 0xFFFFFFFE, 0x7FFFFFFE,
    3,          31,        32,         33,         0x7F,       0x80,       0xFF,       0x100,      0xFFFFFF80,
    0xFFFFFF7F, 0x7FFF,    0x8000,     0xFFFF,     0x10000,    0xFFFF8000, 0xFFFF7FFF, 0x7FFFFF,   0xFF800000,
    0xFFFFFF,   0x1000001, 0x1000003,  0xFEFFFFFF, 0x55555555, 0xAAAAAAAA};
/* 0x1000001000000001 rounds to a different float by way of a double. */
static const uint64_t corners64[] = {0,
                                     1,
                                     0xFFFFFFFFFFFFFFFF,
                                     2,
                                     0x7FFFFFFFFFFFFFFF,
                                     0x8000000000000000,
                                     0x8000000000000001,
                                     0xFFFFFFFFFFFFFFFE,
                                     0x7FFFFFFFFFFFFFFE,
                                     3,
                                     32,
                                     63,
                                     64,
                                     65,
                                     0x7F,
                                     0x80,
                                     0xFF,
                                     0x100,
                                     0xFFFFFFFFFFFFFF7F,
                                     0x7FFF,
                                     0x8000,
                                     0xFFFF,
                                     0x10000,
                                     0xFFFFFFFFFFFF7FFF,
                                     0x1000001,
                                     0x7FFFFFFF,
                                     0x80000000,
                                     0xFFFFFFFF,
                                     0x100000000,
                                     0xFFFFFFFF80000000,
                                     0xFFFFFFFF7FFFFFFF,
                                     0xFFFFFFFF00000000,
                                     0x20000000000001,
                                     0x20000000000003,
                                     0xFFDFFFFFFFFFFFFF,
                                     0x1000001000000001,
                                     0x8000008000000001,
                                     0x5555555555555555,
                                     0xAAAAAAAAAAAAAAAA};

/* Ties, and the limits of the integer types with their neighbours. Both floating types have these. */
static const double real_corners[] = {
    0,      1,       -1,     2,      -0.0,    0.5,    -0.5,     1.5,       -1.5,   2.5,     -2.5,
    3,      0.1,     -0.75,  126.5,  127,     127.5,  128,      -128,      -128.5, -129,    254.5,
    255,    255.5,   256,    32767,  32767.5, 32768,  -32768,   -32769,    65535,  65535.5, 65536,
    0x1p31, -0x1p31, 0x1p32, 0x1p63, -0x1p63, 0x1p64, INFINITY, -INFINITY, NAN};
static const double float_corners[] = {
    0x1.fffffep-2, 0x1.000002p0,   0x1.fffffep-1, 0x1.001p0,     0x1.fffffep22,   0x1.000002p23, 0x1p24,
    0x1.fffffep30, -0x1.000002p31, 0x1.fffffep31, 0x1.fffffep62, -0x1.000002p63,  0x1.fffffep63, FLT_MAX,
    -FLT_MAX,      FLT_MIN,        -FLT_MIN,      FLT_TRUE_MIN,  -0x1.fffffcp-127};
static const double double_corners[] = {0x1.fffffffffffffp-2,
                                        0x1.0000000000001p0,
                                        0x1.fffffffffffffp-1,
                                        0x1.0000004p0,
                                        0x1.000001p0,
                                        0x1.000003p0,
                                        -0x1.0000010000001p0,
                                        2147483646.5,
                                        2147483647,
                                        2147483647.5,
                                        -2147483648.5,
                                        -2147483649,
                                        4294967295,
                                        4294967295.5,
                                        0x1.fffffffffffffp51,
                                        0x1.0000000000001p52,
                                        0x1p53,
                                        0x1.fffffffffffffp62,
                                        -0x1.0000000000001p63,
                                        0x1.fffffffffffffp63,
                                        FLT_MAX,
                                        0x1.ffffffp127,
                                        -0x1p128,
                                        FLT_MIN,
                                        0x1.8p-149,
                                        DBL_MAX,
                                        -DBL_MAX,
                                        DBL_MIN,
                                        -DBL_MIN,
                                        DBL_TRUE_MIN,
                                        -0x1.ffffffffffffep-1023};

static const struct {
    const uint64_t *values;
    size_t count;
} integer_corners[] = {{corners8, COUNT_OF(corners8)},
                       {corners16, COUNT_OF(corners16)},
                       {corners32, COUNT_OF(corners32)},
                       {corners64, COUNT_OF(corners64)}};

size_t scalar_corner_count(enum scalar_type type)
{
    if (!scalar_is_float(type))
        return integer_corners[type / 2].count;
    return COUNT_OF(real_corners) +
           (type == SCALAR_FLOAT ? COUNT_OF(float_corners) : COUNT_OF(double_corners));
}

uint64_t scalar_corner(enum scalar_type type, size_t index)
{
    if (!scalar_is_float(type))
        return integer_corners[type / 2].values[index];
    if (index < COUNT_OF(real_corners))
        return scalar_from_real(type, real_corners[index]);
    const double *own = type == SCALAR_FLOAT ? float_corners : double_corners;
    return scalar_from_real(type, own[index - COUNT_OF(real_corners)]);
}

static void add_real_literal(struct strbuf *source, enum scalar_type type, uint64_t bits)
{
    const bool single = type == SCALAR_FLOAT;
    const double real = scalar_real(type, bits);
    const bool negative = signbit(real);
    if (!isfinite(real)) {
        strbuf_printf(source, "as_%s(0x%" PRIx64 "%s)", scalar_name(type), bits, single ? "u" : "ul");
        return;
    }
    strbuf_add(source, negative ? "(" : "");
    if (fabs(real) < 0x1p24 && real * 4 == trunc(real * 4))
        strbuf_printf(source, "%.*f", real * 2 == trunc(real * 2) ? 1 : 2, real);
    else
        strbuf_printf(source, "%a", real);
    strbuf_printf(source, "%s%s", single ? "f" : "", negative ? ")" : "");
}

void scalar_add_literal(struct strbuf *source, enum scalar_type type, uint64_t bits)
{
    if (scalar_is_float(type)) {
        add_real_literal(source, type, bits);
        return;
    }
    const int128_t number = scalar_number(type, bits);
    const bool wide = scalar_width(type) == 64;
    if (scalar_width(type) < 32)
        strbuf_printf(source, "(%s)%d", scalar_name(type), (int)number);
    else if (!scalar_is_signed(type))
        strbuf_printf(source, bits > 0xFFFF ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s", bits, wide ? "UL" : "u");
    else if (number == scalar_min(type))
        strbuf_printf(source, "(%" PRId64 "%s - 1)", (int64_t)(number + 1), wide ? "L" : "");
    else
        strbuf_printf(source, number < 0 ? "(%" PRId64 "%s)" : "%" PRId64 "%s", (int64_t)number,
                      wide ? "L" : "");
}
