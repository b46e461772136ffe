#include "testlib/clc/scalar.h"

#include <float.h>
#include <math.h>

static double round_to_whole(double real, enum rounding rounding)
{
    switch (rounding) {
    case ROUND_RTE:
        return rint(real);
    case ROUND_RTP:
        return ceil(real);
    case ROUND_RTN:
        return floor(real);
    default:
        return trunc(real);
    }
}

static struct outcome real_to_integer(const struct conversion *conversion, double real)
{
    const enum scalar_type to = conversion->to;
    if (isnan(real))
        return (struct outcome){0, conversion->saturate ? RESULT_EXACT : RESULT_UNSPECIFIED};
    real = fmax(-0x1p65, fmin(real, 0x1p65));
    if (!conversion->saturate &&
        ((int128_t)floor(real) < scalar_min(to) || (int128_t)ceil(real) > scalar_max(to)))
        return (struct outcome){0, RESULT_UNSPECIFIED};
    return (struct outcome){scalar_saturate(to, (int128_t)round_to_whole(real, conversion->rounding)),
                            RESULT_EXACT};
}

/* Moves the nearest value to its neighbour if it lies on the wrong side. `error` has the sign of the nearest
 * value minus the exact one. */
static uint64_t round_directed(const struct conversion *conversion, double nearest, int error)
{
    const uint64_t bits = scalar_from_real(conversion->to, nearest);
    const int outward = signbit(nearest) ? -1 : 1;
    const int forbidden = conversion->rounding == ROUND_RTP   ? -1
                          : conversion->rounding == ROUND_RTN ? 1
                          : conversion->rounding == ROUND_RTZ ? outward
                                                              : 0;
    if (error == 0 || error != forbidden)
        return bits;
    return error == outward ? bits - 1 : bits + 1;
}

static struct outcome real_to_real(const struct conversion *conversion, double real)
{
    const double nearest = conversion->to == SCALAR_FLOAT ? (float)real : real;
    const bool tiny = conversion->to == SCALAR_FLOAT && real != 0 && fabs(real) < FLT_MIN;
    return (struct outcome){round_directed(conversion, nearest, (nearest > real) - (nearest < real)),
                            isnan(real) ? RESULT_NAN
                            : tiny      ? RESULT_IF_DENORMAL
                                        : RESULT_EXACT};
}

static uint64_t from_integer(const struct conversion *conversion, int128_t number)
{
    const enum scalar_type to = conversion->to;
    if (!scalar_is_float(to))
        return conversion->saturate ? scalar_saturate(to, number) : scalar_wrap(to, number);
    const double nearest = to == SCALAR_FLOAT ? (float)number : (double)number;
    return round_directed(conversion, nearest, ((int128_t)nearest > number) - ((int128_t)nearest < number));
}

struct outcome conversion_apply(const struct conversion *conversion, uint64_t bits)
{
    const enum scalar_type from = conversion->from;
    if (!scalar_is_float(from))
        return (struct outcome){from_integer(conversion, scalar_number(from, bits)), RESULT_EXACT};
    const double real = scalar_real(from, bits);
    struct outcome outcome =
        scalar_is_float(conversion->to) ? real_to_real(conversion, real) : real_to_integer(conversion, real);
    if (outcome.certainty == RESULT_EXACT && scalar_is_denormal(from, bits))
        outcome.certainty = RESULT_IF_DENORMAL;
    return outcome;
}

void conversion_add_name(struct strbuf *source, const struct conversion *conversion, uint32_t lanes)
{
    static const char *const suffixes[ROUNDING_COUNT] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
    strbuf_printf(source, "convert_%s", scalar_name(conversion->to));
    if (lanes > 1)
        strbuf_printf(source, "%" PRIu32, lanes);
    strbuf_printf(source, "%s%s", conversion->saturate ? "_sat" : "", suffixes[conversion->rounding]);
}
