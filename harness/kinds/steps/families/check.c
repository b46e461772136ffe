/* The step `check`. */
#include "kinds/steps/family.h"

#include "kinds/steps/check.h"
#include "kinds/steps/comparison.h"
#include "kinds/steps/load.h"
#include "kinds/steps/record.h"
#include "kinds/steps/reference.h"
#include "kinds/steps/saved_data.h"

#include <math.h>

enum {
    CHUNK_BYTES = 1024 * 1024
};

/* One run of the step. Places are in elements, from the start of its range. */
struct check {
    struct interpreter *interpreter;
    const struct step *step;
    uint64_t first; /* in the subject */
    uint64_t total;
    struct loaded loaded;
    struct comparison comparison;
    struct saved_data saved;
    uint64_t saved_from;
};

static double tolerance_of(struct interpreter *interpreter, const struct step *step, const char *key)
{
    struct param formula = param_at(step->keys, key);
    double tolerance = 0;
    if (param_present(formula))
        run_formula(interpreter, formula, as_expr(formula), element_named("double"), 0, 1, &tolerance);
    if (!(tolerance >= 0 && isfinite(tolerance)))
        run_mistake(interpreter, formula, "a tolerance must be finite, and not negative");
    return tolerance;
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

static void need_enough_wanted(const struct check *check)
{
    const struct step *step = check->step;
    const struct element *element = step->subject->element;
    if (step->file && loaded_count(step->file, element) != check->total)
        run_mistake(check->interpreter, step->keys,
                    "%.200s has %" PRIu64 " elements of %s, and this step needs %" PRIu64, step->file->path,
                    loaded_count(step->file, element), element->name, check->total);
    if (step->target &&
        run_handle(check->interpreter, step->target)->size / element->size < check->first + check->total)
        run_mistake(check->interpreter, step->keys, "this step's elements do not fit in `%s`",
                    step->target->name);
}

static struct comparison comparison_of(struct interpreter *interpreter, const struct step *step,
                                       uint64_t total)
{
    const struct element *element = step->subject->element;
    const bool has_against = param_present(param_at(step->keys, "against"));
    uint64_t unused = 0;
    return (struct comparison){
        .element = element,
        .tolerance = {tolerance_of(interpreter, step, "tolerance"),
                      tolerance_of(interpreter, step, "relative"), tolerance_of(interpreter, step, "ulp")},
        .oracle = step->target  ? ORACLE_BUFFER
                  : has_against ? ORACLE_REFERENCE
                                : ORACLE_CASE,
        .oracle_was_poisoned =
            has_against && contents_root(step->target ? step->target : step->subject, &unused)->poisoned,
        .mismatch = {.element = element_lane(element),
                     .total = total * element->lanes,
                     .name = step->subject->name,
                     .test = interpreter->test},
    };
}

static size_t chunk_at(const struct check *check, uint64_t done, uint64_t end)
{
    return min_u64(CHUNK_BYTES / check->step->subject->element->size, end - done);
}

/* The scratch is poisoned first, so that a read that delivers nothing cannot pass on an earlier one's data.
 */
static const void *fetch(const struct check *check, const struct variable *variable, uint64_t done,
                         size_t count, void *scratch)
{
    struct interpreter *interpreter = check->interpreter;
    const struct handle *handle = run_handle(interpreter, variable);
    const uint64_t offset = (check->first + done) * variable->element->size;
    const size_t size = count * variable->element->size;
    if (variable->type != VARIABLE_BUFFER)
        return (const char *)handle->memory + offset;
    struct order order = run_order(interpreter, check->step);
    record_plain_numbers(interpreter);
    run_poison(interpreter->test, scratch, size);
    buffer_read(interpreter->test, handle->buffer, offset, size, scratch, &order);
    return scratch;
}

static const void *fetch_got(const struct check *check, uint64_t done, size_t count)
{
    return fetch(check, check->step->subject, done, count, check->interpreter->got);
}

static const void *fetch_wanted(struct check *check, uint64_t done, size_t count)
{
    struct interpreter *interpreter = check->interpreter;
    const struct step *step = check->step;
    const struct element *element = step->subject->element;
    const uint64_t digest = interpreter->digest;
    if (step->target)
        return fetch(check, step->target, done, count, interpreter->wanted);
    if (step->file)
        loaded_fill(&check->loaded, done, count, interpreter->wanted);
    else if (check->comparison.oracle == ORACLE_REFERENCE)
        reference_read(interpreter, interpreter->wanted, count * element->size);
    else
        values_fill(&(struct values){interpreter, param_at(step->keys, "equals"), element, check->first},
                    check->first + done, count, interpreter->wanted);
    interpreter->digest = digest; /* what a check wants has no part in later results */
    return interpreter->wanted;
}

static void store_as_reference(const struct check *check)
{
    struct interpreter *interpreter = check->interpreter;
    const size_t size = check->step->subject->element->size;
    for (uint64_t done = 0, count = 0; done < check->total && test_ok(interpreter->test); done += count) {
        count = chunk_at(check, done, check->total);
        reference_write(interpreter, fetch_got(check, done, count), count * size);
    }
    test_checked_bytes(interpreter->test, check->total * size);
}

static void compare_all(struct check *check)
{
    struct test *test = check->interpreter->test;
    struct comparison *comparison = &check->comparison;
    const struct data_file *file = check->step->file;
    for (uint64_t done = 0, count = 0; done < check->total && test_ok(test); done += count) {
        count = chunk_at(check, done, check->total);
        const void *got = fetch_got(check, done, count);
        const void *wanted = fetch_wanted(check, done, count);
        if (!test_ok(test))
            return;
        const bool was_right = !comparison->mismatch.wrong;
        comparison_add(comparison, check->first + done, count, wanted, got);
        if (was_right && comparison->mismatch.wrong) {
            saved_data_open(&check->saved, test, comparison->element, check->total,
                            file && !file->is_raw ? &file->npy : NULL);
            check->saved_from = done;
        }
        saved_data_put(&check->saved, done, count, got);
    }
}

/* The chunks before the first wrong one were not kept, and are read again. */
static void save_the_rest(struct check *check)
{
    struct test *test = check->interpreter->test;
    if (!check->saved.file)
        return;
    test_diagnosis_begin(test);
    for (uint64_t done = 0, count = 0; done < check->saved_from && test_ok(test); done += count) {
        count = chunk_at(check, done, check->saved_from);
        const void *got = fetch_got(check, done, count);
        if (test_ok(test))
            saved_data_put(&check->saved, done, count, got);
    }
    test_diagnosis_end(test);
    saved_data_close(&check->saved, test);
}

static const char *oracle_name(const struct check *check)
{
    struct test *test = check->interpreter->test;
    return check->step->target
               ? arena_printf(test_arena(test), "`%s`", check->step->target->name)
               : arena_printf(test_arena(test), "the reference %s", test_exchange(test)->reference_label);
}

/* Poison is no result to judge by, and no agreement. */
static void need_written_oracle(const struct check *check)
{
    const struct comparison *comparison = &check->comparison;
    if (comparison->unwritten && comparison->unwritten == comparison->mismatch.total)
        run_mistake(check->interpreter, check->step->keys,
                    "nothing was written to `%s`, neither here nor in %s, so there is nothing to compare",
                    check->step->subject->name, oracle_name(check));
    if (comparison->oracle == ORACLE_REFERENCE && comparison->oracle_unwritten)
        run_mistake(check->interpreter, check->step->keys,
                    "%s never wrote %" PRIu64
                    " elements of `%s` that this device wrote, so it cannot judge them",
                    oracle_name(check), comparison->oracle_unwritten, check->step->subject->name);
}

static void describe_failure(const struct check *check)
{
    struct test *test = check->interpreter->test;
    const struct comparison *comparison = &check->comparison;
    const struct element *element = comparison->element;
    const uint64_t index = comparison->mismatch.runs[0].first;
    if (element->lanes > 1)
        test_detail(test,
                    "indices count components: %" PRIu64 " is component %" PRIu64 " of %s number %" PRIu64,
                    index, index % element->lanes, element->name, index / element->lanes);
    if (element->class == ELEMENT_FLOAT && !test_is_builtin(test))
        test_detail(test, "%s", comparison_largest_error(comparison, test_arena(test)));
    if (comparison->oracle != ORACLE_CASE)
        test_detail(test, "the expected values are those of %s", oracle_name(check));
    test_exchange(test)->differs_from_reference = comparison->oracle == ORACLE_REFERENCE;
}

/* A pass has one message: that of the check which came closest to failing. */
static void describe_pass(const struct check *check)
{
    struct interpreter *interpreter = check->interpreter;
    const struct comparison *comparison = &check->comparison;
    const bool has_margin = comparison->tolerance.ulp > 0 || comparison->tolerance.relative > 0;
    if ((!has_margin && comparison->oracle == ORACLE_CASE) ||
        (interpreter->closest_check && comparison->largest.share <= interpreter->closest_share))
        return;
    struct arena *arena = test_arena(interpreter->test);
    const char *text = arena_printf(arena, "buffer \"%s\"", check->step->subject->name);
    if (comparison->oracle != ORACLE_CASE)
        text = arena_printf(arena, "%s agrees with %s", text, oracle_name(check));
    if (comparison->unwritten && comparison->mismatch.element->size >= sizeof(uint32_t))
        text = arena_printf(arena, "%s, but %" PRIu64 " elements were never written in either", text,
                            comparison->unwritten);
    if (comparison->element->class == ELEMENT_FLOAT)
        text = arena_printf(arena, "%s; %s", text, comparison_largest_error(comparison, arena));
    interpreter->closest_check = text;
    interpreter->closest_share = comparison->largest.share;
}

/* A few values near zero are normal in a curve that crosses it. */
static void note_weak_check(const struct check *check)
{
    struct interpreter *interpreter = check->interpreter;
    const struct comparison *comparison = &check->comparison;
    const struct step *step = check->step;
    if (comparison->near_zero > comparison->mismatch.total / 100 && !interpreter->weak_check)
        interpreter->weak_check = arena_printf(
            test_arena(interpreter->test),
            "%s:%" PRIu32 ": zero would pass for %" PRIu64 " of %" PRIu64 " elements of `%s`: %s",
            step->location.file, step->location.line, comparison->near_zero, comparison->mismatch.total,
            step->subject->name,
            comparison->tolerance.mixed > 0 ? "`tolerance` is absolute for values below 1"
                                            : "the error allowed is as large as the values");
}

static void judge(struct check *check)
{
    struct test *test = check->interpreter->test;
    note_weak_check(check);
    need_written_oracle(check);
    const bool was_wrong = test_saw_wrong_data(test);
    if (mismatch_report(test, &check->comparison.mismatch, test_case_rule(test)))
        describe_pass(check);
    else if (!was_wrong && test_saw_wrong_data(test))
        describe_failure(check);
    save_the_rest(check);
}

static void run_check(struct interpreter *interpreter, const struct step *step)
{
    const struct element *element = step->subject->element;
    struct check check = {interpreter, step, step->offset / element->size,
                          size_to_check(interpreter, step) / element->size,
                          .loaded = loaded_open(interpreter, step, element)};
    check.comparison = comparison_of(interpreter, step, check.total);
    need_enough_wanted(&check);
    if (!interpreter->got) {
        interpreter->got = test_host_memory(interpreter->test, CHUNK_BYTES);
        interpreter->wanted = test_host_memory(interpreter->test, CHUNK_BYTES);
    }
    if (step->drains)
        run_drain(interpreter);
    const bool uses_reference = check.comparison.oracle == ORACLE_REFERENCE && test_ok(interpreter->test);
    if (uses_reference)
        reference_begin_check(interpreter, check.total * element->size);
    if (uses_reference && test_exchange(interpreter->test)->stores_results) {
        store_as_reference(&check);
        return;
    }
    compare_all(&check);
    data_reader_close(&check.loaded.reader);
    judge(&check);
}

/* clang-format off */
const struct key check_steps[] = {
    STEP("check", DOES(read_check, run_check),
        "Compares data with one of `equals`, `load` and `against`. For a buffer with no `queue` or `wait`, it first lets all commands end.",
        NAME("buffer", "A buffer, a mapping, a host array or SVM."), RANGE,
        {"equals", KEY_LIST, "A formula over the index `i`, or a list with one value for each element.",
         .item = &a_formula, .or_else = NAMES("load", "against")},
        {"load", KEY_DATA, .help = "A .npy or raw file beside the case, with just the elements that are checked."},
        {"against", KEY_TEXT, .help = "Another buffer or host memory of the same type, or `reference` for what the "
                                      "device of `--reference` has at this step."},
        {"tolerance", KEY_FORMULA, .help = "For floats: the error allowed, relative for values above 1 and "
                                           "absolute below."},
        {"relative", KEY_FORMULA, .help = "For floats: the error allowed, as a share of the expected value."},
        {"ulp", KEY_FORMULA, .help = "For floats: the error allowed, in units in the last place of the expected value."},
        QUEUE, WAIT),
    {0},
};
/* clang-format on */
