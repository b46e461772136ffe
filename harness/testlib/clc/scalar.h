/* The scalar types of OpenCL C on the host: their values, corner values and conversions.
 *
 * A value is its bit pattern in a uint64_t, with zeros above the width of its type. No result depends on the
 * host, and all of them assume a device that rounds to nearest and has infinities and NaNs. */
#pragma once

#include "base/strbuf.h"
#include "testlib/element.h"

/* In the order of element_names. */
enum scalar_type {
    SCALAR_CHAR,
    SCALAR_UCHAR,
    SCALAR_SHORT,
    SCALAR_USHORT,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_LONG,
    SCALAR_ULONG,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_TYPE_COUNT
};

/* How far the specification fixes a result, from most to least. */
enum certainty {
    RESULT_EXACT,       /* these bits, on every device */
    RESULT_NAN,         /* any NaN */
    RESULT_IF_DENORMAL, /* these bits where the type has CL_FP_DENORM: an operand or the result is denormal */
    RESULT_UNSPECIFIED, /* the device chooses the value, and the program stays valid */
    RESULT_UNDEFINED    /* the program is invalid */
};

struct outcome {
    uint64_t bits; /* 0 if unspecified or undefined */
    enum certainty certainty;
};

const struct element *scalar_element(enum scalar_type type);
const char *scalar_name(enum scalar_type type);
uint32_t scalar_width(enum scalar_type type); /* in bits */
bool scalar_is_signed(enum scalar_type type); /* false for float and double */
bool scalar_is_float(enum scalar_type type);
/* The integer type of 8, 16, 32 or 64 bits. */
enum scalar_type scalar_integer(uint32_t width, bool is_signed);

/* An integer as a number, the limits of an integer type, and the value with the low bits of a number. */
int128_t scalar_number(enum scalar_type type, uint64_t bits);
int128_t scalar_min(enum scalar_type type);
int128_t scalar_max(enum scalar_type type);
uint64_t scalar_wrap(enum scalar_type type, int128_t number);
uint64_t scalar_saturate(enum scalar_type type, int128_t number);

/* A float or double as a number, and the value nearest to a number. */
double scalar_real(enum scalar_type type, uint64_t bits);
uint64_t scalar_from_real(enum scalar_type type, double real);
/* Both are false for an integer type. */
bool scalar_is_nan(enum scalar_type type, uint64_t bits);
bool scalar_is_denormal(enum scalar_type type, uint64_t bits);

/* The values at which operations tend to go wrong, simplest first. Generated programs draw on them, so
 * neither their number nor their order may change. */
size_t scalar_corner_count(enum scalar_type type);
uint64_t scalar_corner(enum scalar_type type, size_t index);

/* Adds an OpenCL C expression of exactly this type and value: (char)-3, 7u, (-2147483647 - 1), 0x1.8p+1f.
 * It can stand as the operand of any operator. */
void scalar_add_literal(struct strbuf *source, enum scalar_type type, uint64_t bits);

enum rounding {
    ROUND_DEFAULT,
    ROUND_RTE,
    ROUND_RTZ,
    ROUND_RTP,
    ROUND_RTN,
    ROUNDING_COUNT
};

/* convert_TO[_sat][_ROUNDING](FROM). With neither modifier it is also a cast or an implicit conversion. */
struct conversion {
    enum scalar_type from;
    enum scalar_type to;
    bool saturate; /* only to an integer type */
    enum rounding rounding;
};

/* An integer that does not fit a signed type wraps, and is RESULT_EXACT: C99 leaves that to the
 * implementation, but OpenCL C has two's complement and the Khronos suite requires it. */
struct outcome conversion_apply(const struct conversion *conversion, uint64_t bits);
/* Adds the function's name, such as convert_uchar4_sat_rte. `lanes` is 1 for a scalar. */
void conversion_add_name(struct strbuf *source, const struct conversion *conversion, uint32_t lanes);
