/* The step `check`. */
#include "kinds/steps/family.h"

#include "kinds/steps/record.h"
#include "testlib/mismatch.h"
#include "testlib/stream.h"

#include <math.h>
#include <string.h>

enum {
    CHUNK_BYTES = 1024 * 1024
};

static void read_tolerance(struct reader *reader, const struct step *step)
{
    struct param tolerance = param_at(step->keys, "tolerance");
    if (!param_present(tolerance))
        return;
    if (step->subject->element->class != ELEMENT_FLOAT)
        reader_fail(reader, tolerance, "a tolerance is for float and double, and `%s` holds %s",
                    step->subject->name, step->subject->element->name);
    if (expr_contains(as_expr(tolerance), EXPR_INDEX))
        reader_fail(reader, tolerance, "a tolerance is the same for every element");
    reader_formula(reader, tolerance, as_expr(tolerance));
}

static void read_check(struct reader *reader, struct step *step)
{
    struct variable *subject = step->subject =
        reader_find(reader, param_at(step->keys, "buffer"), TYPE_BIT(VARIABLE_BUFFER) | HOST_MEMORY_TYPES);
    read_range(reader, step, "offset");
    struct param equals = param_at(step->keys, "equals");
    if (step->size == UNKNOWN_SIZE && param_count(equals) > 1)
        step->size = param_count(equals) * subject->element->size;
    if (reader->device && step->size != UNKNOWN_SIZE)
        need_bounds(reader, step, subject, step->offset, step->size);
    reader_values(reader, equals, subject->element, step->size / subject->element->size);
    read_tolerance(reader, step);
    if (reader->device && subject->type != VARIABLE_ARRAY && step->size != UNKNOWN_SIZE)
        contents_need(reader, step->keys, subject, step->offset, step->size);
    reader->script->checks = true;
    if (subject->type != VARIABLE_BUFFER) {
        need_host_data(reader, step);
        return;
    }
    need_host_access(reader, step, subject, false);
    step->blocking = true;
    read_order(reader, step);
    step->drains = !step->queue && step->list_count == 0 && !reader->unset && !reader->failed;
}

static double real_at(const struct element *element, const void *data, size_t index)
{
    return element_value(element, (const char *)data + index * element->size).real;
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
        const double value = real_at(element, wanted, k);
        const double error = isfinite(value) ? tolerance * fmax(1, fabs(value)) : 0;
        const bool is_near = is_close(value, real_at(element, got, k), tolerance);
        if (is_near && !is_left_out(one_wanted, one_got, element->size))
            continue;
        if (is_near && !mismatch->wrong)
            recorder_expect_that(mismatch->test, "*(cl_uint *)($p) != 0xA5A5A5A5", one_got);
        else if (!mismatch->wrong)
            recorder_expect_between(mismatch->test, one_got, element->size, NUMBER_FLOAT,
                                    (long double)value - error, (long double)value + error);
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
static void note_weak_check(struct interpreter *interpreter, const struct step *step, uint64_t near_zero,
                            uint64_t total)
{
    if (near_zero > total / 100 && !interpreter->weak_check)
        interpreter->weak_check =
            arena_printf(test_arena(interpreter->test),
                         "%s:%" PRIu32 ": zero would pass for %" PRIu64 " of %" PRIu64
                         " elements of `%s`: `tolerance` is absolute for values below 1",
                         step->location.file, step->location.line, near_zero, total, step->subject->name);
}

static double tolerance_of(struct interpreter *interpreter, const struct step *step)
{
    struct param formula = param_at(step->keys, "tolerance");
    double tolerance = 0;
    if (param_present(formula))
        run_formula(interpreter, formula, as_expr(formula), element_named("double"), 0, 1, &tolerance);
    if (!(tolerance >= 0 && isfinite(tolerance)))
        run_mistake(interpreter, formula, "a tolerance must be finite, and not negative");
    return tolerance;
}

/* The scratch is poisoned first, so that a read that delivers nothing cannot pass on an earlier one's data.
 */
static const void *fetch(struct interpreter *interpreter, const struct step *step, uint64_t offset,
                         size_t size)
{
    const struct handle *handle = run_handle(interpreter, step->subject);
    if (step->subject->type != VARIABLE_BUFFER)
        return (const char *)handle->memory + offset;
    struct order order = run_order(interpreter, step);
    record_plain_numbers(interpreter);
    run_poison(interpreter->test, interpreter->got, size);
    buffer_read(interpreter->test, handle->buffer, offset, size, interpreter->got, &order);
    return interpreter->got;
}

/* The size of some objects is known only now. */
static uint64_t size_to_check(struct interpreter *interpreter, const struct step *step)
{
    const uint64_t whole = run_handle(interpreter, step->subject)->size;
    if (step->subject->size != UNKNOWN_SIZE)
        return step->size;
    if (whole == UNKNOWN_SIZE && step->size == UNKNOWN_SIZE)
        run_mistake(interpreter, step->keys, "the size of `%s` is not known, so this step needs a `count`",
                    step->subject->name);
    const uint64_t size = step->size == UNKNOWN_SIZE ? whole - min_u64(whole, step->offset) : step->size;
    if (size < step->subject->element->size || capped_sum(step->offset, size) > whole)
        run_mistake(interpreter, step->keys, "this step's elements do not fit in `%s`, which has %" PRIu64,
                    step->subject->name, whole / step->subject->element->size);
    return size;
}

static void run_check(struct interpreter *interpreter, const struct step *step)
{
    const struct element *element = step->subject->element;
    uint64_t first = step->offset / element->size;
    uint64_t total = size_to_check(interpreter, step) / element->size;
    struct values values = {interpreter, param_at(step->keys, "equals"), element, first};
    struct mismatch mismatch = {
        .element = element, .total = total, .name = step->subject->name, .test = interpreter->test};
    double tolerance = tolerance_of(interpreter, step);
    uint64_t near_zero = 0;
    if (!interpreter->got) {
        interpreter->got = test_host_memory(interpreter->test, CHUNK_BYTES);
        interpreter->wanted = test_host_memory(interpreter->test, CHUNK_BYTES);
    }
    if (step->drains)
        run_drain(interpreter);
    for (uint64_t done = 0; done < total && test_ok(interpreter->test);) {
        size_t count = min_u64(CHUNK_BYTES / element->size, total - done);
        const void *got = fetch(interpreter, step, (first + done) * element->size, count * element->size);
        values_fill(&values, first + done, count, interpreter->wanted);
        if (test_ok(interpreter->test))
            compare(&mismatch, tolerance, first + done, count, interpreter->wanted, got);
        near_zero += count_near_zero(element, tolerance, interpreter->wanted, count);
        done += count;
    }
    note_weak_check(interpreter, step, near_zero, total);
    mismatch_report(interpreter->test, &mismatch, test_case_rule(interpreter->test));
}

/* clang-format off */
const struct key check_steps[] = {
    STEP("check", DOES(read_check, run_check),
        "Compares data. Without `queue` or `wait` it first lets all commands end.",
        NAME("buffer", "A buffer, a mapping, a host array or SVM."), RANGE,
        NEEDED_ITEMS("equals", a_formula, "A formula over the index `i`, or a list with one value for each element."),
        {"tolerance", KEY_FORMULA, .help = "For floats: the error allowed, relative for values above 1 and "
                                           "absolute below."},
        QUEUE, WAIT),
    {0},
};
/* clang-format on */
