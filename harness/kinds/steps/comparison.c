#include "kinds/steps/comparison.h"

#include "device/recorder.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* As in <float.h>. */
struct precision {
    int digits;
    int min_exponent;
};

static struct precision precision_of(size_t size)
{
    if (size == sizeof(double))
        return (struct precision){DBL_MANT_DIG, DBL_MIN_EXP};
    return size == sizeof(float) ? (struct precision){FLT_MANT_DIG, FLT_MIN_EXP}
                                 : (struct precision){CL_HALF_MANT_DIG, CL_HALF_MIN_EXP};
}

/* The distance from a finite value to the next one of its type, away from zero. */
static double ulp_at(double value, size_t size)
{
    const struct precision precision = precision_of(size);
    int exponent = 0;
    frexp(value, &exponent);
    const bool is_tiny = value == 0 || exponent < precision.min_exponent;
    return ldexp(1, (is_tiny ? precision.min_exponent : exponent) - precision.digits);
}

static double allowed_error(const struct comparison *comparison, double wanted)
{
    const struct tolerance *tolerance = &comparison->tolerance;
    if (!isfinite(wanted))
        return 0;
    const double in_ulp =
        tolerance->ulp > 0 ? tolerance->ulp * ulp_at(wanted, comparison->mismatch.element->size) : 0;
    return fmax(in_ulp, fmax(tolerance->mixed * fmax(1, fabs(wanted)), tolerance->relative * fabs(wanted)));
}

/* The two zeros are equal, and so are all NaNs. */
static double error_of(double wanted, double got)
{
    if (wanted == got || (isnan(wanted) && isnan(got)))
        return 0;
    return isfinite(wanted) && isfinite(got) ? fabs(got - wanted) : INFINITY;
}

static bool is_poison(const uint8_t *bytes, size_t size)
{
    for (size_t k = 0; k < size; k++)
        if (bytes[k] != POISON_BYTE)
            return false;
    return true;
}

/* In a shorter type, poison is too likely to be a real value. */
static bool is_sure_poison(const uint8_t *bytes, size_t size)
{
    return size >= sizeof(uint32_t) && is_poison(bytes, size);
}

/* The other buffer came from the same driver, so its reproducer has to compare the two itself. */
static void record_pair(const struct comparison *comparison, const void *wanted, const void *got)
{
    struct test *test = comparison->mismatch.test;
    const struct element *lane = comparison->mismatch.element;
    const struct tolerance *tolerance = &comparison->tolerance;
    const struct precision precision = precision_of(lane->size);
    const char *value = arena_printf(
        test_arena(test), lane->size == sizeof(cl_half) ? "half_value(*(cl_%s *)($p))" : "*(cl_%s *)($p)",
        lane->name);
    const char *condition =
        lane->class != ELEMENT_FLOAT
            ? arena_printf(test_arena(test), "memcmp($p, $p, %zu) == 0", lane->size)
            : arena_printf(test_arena(test), "is_close(%s, %s, %.17g, %.17g, %.17g, %d, %d)", value, value,
                           tolerance->mixed, tolerance->relative, tolerance->ulp, precision.digits,
                           precision.min_exponent);
    recorder_expect_that(test, condition, got, wanted);
}

static void add_wrong(struct comparison *comparison, uint64_t index, const void *wanted, const void *got)
{
    if (comparison->oracle == ORACLE_BUFFER && !comparison->mismatch.wrong)
        record_pair(comparison, wanted, got);
    mismatch_add(&comparison->mismatch, index, wanted, got);
}

static void compare_real(struct comparison *comparison, uint64_t index, const uint8_t *one_wanted,
                         const uint8_t *one_got)
{
    struct mismatch *mismatch = &comparison->mismatch;
    const size_t size = mismatch->element->size;
    if (memcmp(one_wanted, one_got, size) == 0)
        return;
    const double wanted = element_real(one_wanted, size);
    const double got = element_real(one_got, size);
    const double allowed = allowed_error(comparison, wanted);
    const double error = error_of(wanted, got);
    const double share =
        isinf(error) || error == 0 ? error : error / (allowed > 0 ? allowed : ulp_at(wanted, size));
    if (share > comparison->largest.share)
        comparison->largest = (struct largest_error){share, index, wanted, got};

    if (error > allowed || isinf(error)) {
        if (comparison->oracle != ORACLE_BUFFER && !mismatch->wrong)
            recorder_expect_between(mismatch->test, one_got, size, NUMBER_FLOAT,
                                    (long double)wanted - allowed, (long double)wanted + allowed);
        add_wrong(comparison, index, one_wanted, one_got);
        return;
    }
    /* As a number, poison is within any tolerance of zero. */
    const bool oracle_has_poison = comparison->oracle_was_poisoned && is_sure_poison(one_wanted, size);
    if (!oracle_has_poison && !is_sure_poison(one_got, size))
        return;
    if (!mismatch->wrong)
        recorder_expect_that(mismatch->test, "*(cl_uint *)($p) != 0xA5A5A5A5",
                             oracle_has_poison ? one_wanted : one_got);
    mismatch_add(mismatch, index, one_wanted, one_got);
}

static void survey_wanted(struct comparison *comparison, size_t count, const uint8_t *wanted,
                          const uint8_t *got)
{
    const size_t size = comparison->mismatch.element->size;
    const struct tolerance *tolerance = &comparison->tolerance;
    const bool may_be_weak = tolerance->mixed > 0 || tolerance->relative >= 1 ||
                             tolerance->ulp >= ldexp(1, precision_of(size).digits - 1);
    for (size_t at = 0; may_be_weak && at < count * size; at += size) {
        const double value = element_real(wanted + at, size);
        comparison->near_zero += value != 0 && fabs(value) <= allowed_error(comparison, value);
    }
    for (size_t at = 0; comparison->oracle_was_poisoned && at < count * size; at += size) {
        if (!is_poison(wanted + at, size))
            continue;
        comparison->unwritten += is_poison(got + at, size);
        comparison->oracle_unwritten += is_sure_poison(wanted + at, size) && !is_poison(got + at, size);
    }
}

static void compare_lanes(struct comparison *comparison, uint64_t first, size_t count, const uint8_t *wanted,
                          const uint8_t *got)
{
    const struct element *lane = comparison->mismatch.element;
    survey_wanted(comparison, count, wanted, got);
    if (memcmp(wanted, got, count * lane->size) == 0)
        return;
    if (lane->class != ELEMENT_FLOAT && comparison->oracle != ORACLE_BUFFER) {
        mismatch_compare(&comparison->mismatch, first, count, wanted, got);
        return;
    }
    for (size_t k = 0, at = 0; k < count; k++, at += lane->size) {
        if (lane->class == ELEMENT_FLOAT)
            compare_real(comparison, first + k, wanted + at, got + at);
        else if (memcmp(wanted + at, got + at, lane->size) != 0)
            add_wrong(comparison, first + k, wanted + at, got + at);
    }
}

void comparison_add(struct comparison *comparison, uint64_t first, size_t count, const void *wanted,
                    const void *got)
{
    const struct element *element = comparison->element;
    /* A kernel may write anything to the padding of a vector of 3. */
    const size_t run = element->lanes == 3 ? 1 : count;
    for (size_t k = 0; k < count; k += run)
        compare_lanes(comparison, (first + k) * element->lanes, run * element->lanes,
                      (const uint8_t *)wanted + k * element->size, (const uint8_t *)got + k * element->size);
}

const char *comparison_largest_error(const struct comparison *comparison, struct arena *arena)
{
    const struct largest_error *largest = &comparison->largest;
    const double error = error_of(largest->wanted, largest->got);
    if (error == 0)
        return "largest error: 0";
    if (isinf(error))
        return arena_printf(arena, "largest error: %g for %g, at index %" PRIu64, largest->got,
                            largest->wanted, largest->index);
    return arena_printf(arena, "largest error: %.6g ulp (relative %.3g, absolute %.3g), at index %" PRIu64,
                        error / ulp_at(largest->wanted, comparison->mismatch.element->size),
                        error / fabs(largest->wanted), error, largest->index);
}
