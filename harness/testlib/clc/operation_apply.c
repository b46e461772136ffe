#include "testlib/clc/operation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const struct outcome undefined = {0, RESULT_UNDEFINED};
static const struct outcome unspecified = {0, RESULT_UNSPECIFIED};

static struct outcome wrapped(enum scalar_type type, int128_t number)
{
    return (struct outcome){scalar_wrap(type, number), RESULT_EXACT};
}

static struct outcome saturated(enum scalar_type type, int128_t number)
{
    return (struct outcome){scalar_saturate(type, number), RESULT_EXACT};
}

/* Unsigned arithmetic wraps, and signed arithmetic must not overflow. */
static struct outcome arithmetic(enum scalar_type type, int128_t number)
{
    const bool fits = number >= scalar_min(type) && number <= scalar_max(type);
    return fits || !scalar_is_signed(type) ? wrapped(type, number) : undefined;
}

/* The low 128 bits. Only a product of two ulongs can lose its top bit to the sign. */
static int128_t product(int128_t a, int128_t b)
{
    return (int128_t)((uint128_t)a * (uint128_t)b);
}

static bool fits_24_bits(enum scalar_type type, int128_t number)
{
    const int128_t lowest = scalar_is_signed(type) ? -0x800000 : 0;
    return number >= lowest && number <= lowest + 0xFFFFFF;
}

static struct outcome bit_field(enum operation_id id, enum scalar_type result, const uint64_t *operands)
{
    const uint64_t offset = operands[operations[id].arity - 2];
    const uint64_t count = operands[operations[id].arity - 1];
    if (offset + count > scalar_width(result))
        return undefined;
    const int128_t mask = ((int128_t)1 << count) - 1;
    if (id == OP_BITFIELD_INSERT)
        return wrapped(result, (operands[0] & ~(mask << offset)) | (operands[1] & mask) << offset);
    const int128_t field = (int128_t)operands[0] >> offset & mask;
    return wrapped(result, id == OP_BITFIELD_EXTRACT_SIGNED && field > mask / 2 ? field - mask - 1 : field);
}

static uint64_t reversed(uint64_t bits, uint32_t width)
{
    uint64_t result = 0;
    for (uint32_t i = 0; i < width; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

/* `order` is negative, zero or positive. */
static bool comparison_holds(enum operation_id id, int order)
{
    return id == OP_EQUAL        ? order == 0
           : id == OP_NOT_EQUAL  ? order != 0
           : id == OP_LESS       ? order < 0
           : id == OP_LESS_EQUAL ? order <= 0
           : id == OP_GREATER    ? order > 0
                                 : order >= 0;
}

static bool integer_truth(enum operation_id id, int128_t a, int128_t b)
{
    return id == OP_NOT           ? !a
           : id == OP_LOGICAL_AND ? a && b
           : id == OP_LOGICAL_OR  ? a || b
                                  : comparison_holds(id, (a > b) - (a < b));
}

/* `in` holds the operands' bits, and a, b and c their numbers. */
static struct outcome apply_integer(enum operation_id id, enum scalar_type result, const uint64_t *in,
                                    int128_t a, int128_t b, int128_t c)
{
    const uint32_t width = scalar_width(result);
    const uint32_t shift = (uint32_t)b & (width - 1);
    switch (id) {
    case OP_NEGATE:
        return arithmetic(result, -a);
    case OP_COMPLEMENT:
        return wrapped(result, ~a);
    case OP_ADD:
        return arithmetic(result, a + b);
    case OP_SUBTRACT:
        return arithmetic(result, a - b);
    case OP_MULTIPLY:
        return arithmetic(result, product(a, b));
    case OP_DIVIDE:
    case OP_REMAINDER:
        return b == 0 || a / b > scalar_max(result) ? undefined
                                                    : wrapped(result, id == OP_DIVIDE ? a / b : a % b);
    case OP_AND:
        return wrapped(result, a & b);
    case OP_OR:
        return wrapped(result, a | b);
    case OP_XOR:
        return wrapped(result, a ^ b);
    case OP_SHIFT_LEFT:
        return wrapped(result, (uint64_t)a << shift);
    case OP_SHIFT_RIGHT:
        return wrapped(result, a >> shift);
    case OP_ABS:
    case OP_ABS_DIFF:
        return wrapped(result, a > b ? a - b : b - a);
    case OP_ADD_SAT:
        return saturated(result, a + b);
    case OP_SUB_SAT:
        return saturated(result, a - b);
    case OP_HADD:
    case OP_RHADD:
        return wrapped(result, (a + b + (id == OP_RHADD)) >> 1);
    case OP_MIN:
        return wrapped(result, b < a ? b : a);
    case OP_MAX:
        return wrapped(result, a < b ? b : a);
    case OP_CLAMP:
        return b > c ? undefined : wrapped(result, a < b ? b : a > c ? c : a);
    case OP_CLZ:
        return wrapped(result, a ? (uint32_t)__builtin_clzll(in[0]) - (64 - width) : width);
    case OP_CTZ:
        return wrapped(result, a ? (uint32_t)__builtin_ctzll(in[0]) : width);
    case OP_POPCOUNT:
        return wrapped(result, __builtin_popcountll(in[0]));
    case OP_ROTATE:
        return wrapped(result, in[0] << shift | in[0] >> (-shift & (width - 1)));
    case OP_MUL_HI:
    case OP_MAD_HI:
        return arithmetic(result, (product(a, b) >> width) + c);
    case OP_MAD_SAT:
        if (result == SCALAR_ULONG && product(a, b) >> 64 != 0)
            return wrapped(result, -1);
        return saturated(result, a * b + c);
    case OP_MUL24:
    case OP_MAD24:
        if (!fits_24_bits(result, a) || !fits_24_bits(result, b))
            return unspecified;
        return arithmetic(result, a * b).certainty == RESULT_EXACT ? arithmetic(result, a * b + c)
                                                                   : undefined;
    case OP_UPSAMPLE:
        return wrapped(result, in[0] << width / 2 | in[1]);
    case OP_BITSELECT:
        return wrapped(result, (a & ~c) | (b & c));
    case OP_BIT_REVERSE:
        return wrapped(result, reversed(in[0], width));
    default:
        return bit_field(id, result, in);
    }
}

/* A double has over twice the digits of a float, so one sum or product of floats may be rounded twice. */
static double real_result(enum operation_id id, enum scalar_type type, double a, double b, double c)
{
    switch (id) {
    case OP_NEGATE:
        return -a;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_FMA:
        return type == SCALAR_FLOAT ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
    case OP_COPYSIGN:
        return copysign(a, b);
    case OP_FMIN:
        return fmin(a, b);
    case OP_FMAX:
        return fmax(a, b);
    case OP_FDIM:
        return fdim(a, b);
    case OP_FABS:
        return fabs(a);
    case OP_FLOOR:
        return floor(a);
    case OP_CEIL:
        return ceil(a);
    case OP_TRUNC:
        return trunc(a);
    case OP_RINT:
        return rint(a);
    case OP_ROUND:
        return round(a);
    case OP_SQRT:
        return sqrt(a);
    default:
        abort();
    }
}

static struct outcome real_value(enum scalar_type type, uint64_t bits)
{
    return (struct outcome){bits, scalar_is_nan(type, bits)        ? RESULT_NAN
                                  : scalar_is_denormal(type, bits) ? RESULT_IF_DENORMAL
                                                                   : RESULT_EXACT};
}

static bool is_signalling(enum scalar_type type, uint64_t bits)
{
    const uint64_t quiet = scalar_from_real(type, NAN);
    return scalar_is_nan(type, bits) && (bits & quiet) != quiet;
}

static struct outcome apply_real(enum operation_id id, enum scalar_type type, const uint64_t *in)
{
    const double a = scalar_real(type, in[0]);
    const double b = scalar_real(type, in[1]);
    if (id == OP_COPYSIGN && isnan(b))
        return unspecified;
    if ((id == OP_FMIN || id == OP_FMAX) &&
        ((a == b && in[0] != in[1]) || is_signalling(type, in[0]) || is_signalling(type, in[1])))
        return unspecified;
    const uint64_t bits = scalar_from_real(type, real_result(id, type, a, b, scalar_real(type, in[2])));
    struct outcome outcome = real_value(type, bits);
    /* A result that was denormal before rounding may be flushed too, to a zero of either sign. */
    const bool can_underflow = (id == OP_MULTIPLY || id == OP_DIVIDE || id == OP_FMA) && a != 0 && b != 0;
    if (can_underflow && fabs(scalar_real(type, bits)) <= (type == SCALAR_FLOAT ? FLT_MIN : DBL_MIN))
        outcome.certainty = RESULT_IF_DENORMAL;
    return outcome;
}

static bool real_truth(enum operation_id id, double a, double b)
{
    return id == OP_ISNAN      ? isnan(a)
           : id == OP_ISINF    ? isinf(a)
           : id == OP_ISFINITE ? isfinite(a)
           : id == OP_SIGNBIT  ? signbit(a)
           : isunordered(a, b) ? id == OP_NOT_EQUAL
                               : comparison_holds(id, (a > b) - (a < b));
}

struct outcome operation_apply(enum operation_id id, enum scalar_type type, bool vector,
                               const uint64_t *operands)
{
    const enum scalar_type result = operation_result_type(id, type, vector);
    const bool real = scalar_is_float(type);
    uint64_t in[OPERATION_MOST_OPERANDS] = {0};
    int128_t numbers[OPERATION_MOST_OPERANDS] = {0};
    bool denormal = false;
    for (uint32_t i = 0; i < operations[id].arity; i++) {
        const enum scalar_type operand_type = operation_operand_type(id, type, i);
        in[i] = operands[i];
        numbers[i] = scalar_number(operand_type, in[i]);
        denormal |= scalar_is_denormal(operand_type, in[i]);
    }
    if (id == OP_SELECT)
        return real_value(type, in[vector ? numbers[2] < 0 : numbers[2] != 0]);
    if (id == OP_SIGNBIT && scalar_is_nan(type, in[0]))
        return unspecified;

    struct outcome outcome;
    if (operations[id].result == TYPE_TRUTH) {
        const int holds = real ? real_truth(id, scalar_real(type, in[0]), scalar_real(type, in[1]))
                               : integer_truth(id, numbers[0], numbers[1]);
        outcome = wrapped(result, vector ? -holds : holds);
    } else {
        outcome = real ? apply_real(id, type, in)
                       : apply_integer(id, result, in, numbers[0], numbers[1], numbers[2]);
    }
    /* A flushed operand can also decide whether the result is a NaN. */
    if (denormal && outcome.certainty == RESULT_NAN)
        return unspecified;
    if (denormal && outcome.certainty == RESULT_EXACT)
        outcome.certainty = RESULT_IF_DENORMAL;
    return outcome;
}
