/* The step `check`. */
#include "kinds/steps/run.h"

#include "kinds/steps/formula.h"
#include "testlib/mismatch.h"
#include "testlib/stream.h"

#include <math.h>
#include <string.h>

enum {
    CHUNK_BYTES = 1024 * 1024
};

static double real_at(const struct element *element, const void *data, size_t index)
{
    return element->size == sizeof(float) ? ((const float *)data)[index] : ((const double *)data)[index];
}

/* The two zeros are equal, and so are all NaNs. */
static bool is_close(double wanted, double got, double tolerance)
{
    if (!isfinite(wanted))
        return isnan(wanted) ? isnan(got) : wanted == got;
    return fabs(got - wanted) <= tolerance * fmax(1, fabs(wanted));
}

/* As a number, poison is within any tolerance of zero. */
static bool is_left_out(const uint8_t *wanted, const uint8_t *got, size_t size)
{
    for (size_t k = 0; k < size; k++)
        if (got[k] != POISON_BYTE)
            return false;
    return memcmp(wanted, got, size) != 0;
}

static void compare(struct mismatch *mismatch, double tolerance, uint64_t first, size_t count,
                    const void *wanted, const void *got)
{
    const struct element *element = mismatch->element;
    if (element->class != ELEMENT_FLOAT || memcmp(wanted, got, count * element->size) == 0) {
        mismatch_compare(mismatch, first, count, wanted, got);
        return;
    }
    for (size_t k = 0; k < count; k++) {
        const uint8_t *one_wanted = (const uint8_t *)wanted + k * element->size;
        const uint8_t *one_got = (const uint8_t *)got + k * element->size;
        if (!is_close(real_at(element, wanted, k), real_at(element, got, k), tolerance) ||
            is_left_out(one_wanted, one_got, element->size))
            mismatch_add(mismatch, first + k, one_wanted, one_got);
    }
}

/* How many of the wanted values are not zero, and within the tolerance of it. */
static uint64_t count_near_zero(const struct element *element, double tolerance, const void *wanted,
                                size_t count)
{
    uint64_t near = 0;
    for (size_t k = 0; k < count && tolerance > 0; k++)
        near += real_at(element, wanted, k) != 0 && is_close(real_at(element, wanted, k), 0, tolerance);
    return near;
}

/* A few values near zero are normal in a curve that crosses it. */
static void note_weak_check(struct run *run, const struct step *step, uint64_t near_zero, uint64_t total)
{
    if (near_zero > total / 100 && !run->weak_check)
        run->weak_check =
            arena_printf(test_arena(run->test),
                         "%s:%" PRIu32 ": zero would pass for %" PRIu64 " of %" PRIu64
                         " elements of `%s`: `tolerance` is absolute for values below 1",
                         step->location.file, step->location.line, near_zero, total, step->subject->name);
}

static double tolerance_of(struct run *run, const struct step *step)
{
    struct param formula = param_at(step->keys, "tolerance");
    struct formula_error unused;
    double tolerance = 0;
    if (param_present(formula))
        formula_fill(as_expr(formula), formula.symbols, element_named("double"), 0, 1, &tolerance, &unused);
    if (!(tolerance >= 0 && isfinite(tolerance)))
        run_mistake(run, formula, "a tolerance must be finite, and not negative");
    return tolerance;
}

/* The scratch is poisoned first, so that a read that delivers nothing cannot pass on an earlier one's data.
 */
static void fetch(struct run *run, const struct step *step, uint64_t offset, size_t size)
{
    const struct handle *handle = run_handle(run, step->subject);
    if (step->subject->type != OBJECT_BUFFER) {
        memcpy(run->got, (const char *)handle->memory + offset, size);
        return;
    }
    struct order order = run_order(run, step);
    memset(run->got, POISON_BYTE, size);
    buffer_read(run->test, handle->buffer, offset, size, run->got, &order);
}

void run_check(struct run *run, const struct step *step)
{
    const struct element *element = step->subject->element;
    uint64_t first = step->offset / element->size;
    uint64_t total = step->size / element->size;
    struct values values = {run, param_at(step->keys, "equals"), element, first};
    struct mismatch mismatch = {.element = element, .total = total, .name = step->subject->name};
    double tolerance = tolerance_of(run, step);
    uint64_t near_zero = 0;
    if (!run->got) {
        run->got = test_host_memory(run->test, CHUNK_BYTES);
        run->wanted = test_host_memory(run->test, CHUNK_BYTES);
    }
    if (step->drains)
        test_finish(run->test);
    for (uint64_t done = 0; done < total && test_ok(run->test);) {
        size_t count = min_u64(CHUNK_BYTES / element->size, total - done);
        fetch(run, step, (first + done) * element->size, count * element->size);
        values_fill(&values, first + done, count, run->wanted);
        if (test_ok(run->test))
            compare(&mismatch, tolerance, first + done, count, run->wanted, run->got);
        near_zero += count_near_zero(element, tolerance, run->wanted, count);
        done += count;
    }
    note_weak_check(run, step, near_zero, total);
    mismatch_report(run->test, &mismatch, test_case_rule(run->test));
}
