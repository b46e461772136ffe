/* The values that a step's formulas and lists give. */
#include "kinds/steps/run.h"

#include "kinds/steps/formula.h"
#include "kinds/steps/record.h"
#include "kinds/steps/reference.h"
#include "testlib/mismatch.h"

#include <string.h>

struct expr_scope run_scope(struct interpreter *interpreter, uint64_t index)
{
    return (struct expr_scope){.symbols = interpreter->script->symbols,
                               .index = index,
                               .look_up = run_look_up,
                               .names = interpreter};
}

static void report(struct interpreter *interpreter, struct param where, struct formula_error error)
{
    run_mistake(interpreter, where, "%s in the formula, at i = %" PRIu64, error.cause, error.index);
}

void run_formula(struct interpreter *interpreter, struct param where, const struct expr *formula,
                 const struct element *element, uint64_t first, size_t count, void *out)
{
    struct formula_error error = {0};
    if (!formula_fill(formula, run_scope(interpreter, 0), element, first, count, out, &error))
        report(interpreter, where, error);
}

struct expr_value run_value(struct interpreter *interpreter, struct param where, const struct expr *formula,
                            uint64_t index)
{
    const struct expr_scope scope = run_scope(interpreter, index);
    struct expr_value value;
    const char *cause = expr_compute(formula, &scope, &value);
    if (cause)
        report(interpreter, where, (struct formula_error){cause, index});
    else if (interpreter->script->uses_reference && expr_symbols(formula) &&
             !expr_contains(formula, EXPR_NAME))
        reference_note(interpreter, &(double){expr_value_real(value)}, sizeof(double));
    return cause ? (struct expr_value){0} : value;
}

bool run_holds(struct interpreter *interpreter, struct param formula, uint64_t index)
{
    return expr_value_real(run_value(interpreter, formula, as_expr(formula), index)) != 0;
}

uint64_t run_count(struct interpreter *interpreter, struct param formula, uint64_t index)
{
    const struct expr_value value = run_value(interpreter, formula, as_expr(formula), index);
    if (value.is_real || value.integer < 0 || value.integer > UINT64_MAX)
        run_mistake(interpreter, formula, "`%s` must be a whole number from 0 to 2^64-1, and is %g",
                    param_name(formula), expr_value_real(value));
    return test_ok(interpreter->test) ? (uint64_t)value.integer : 0;
}

/* `first` and `count` are in lanes. */
static void fill_from(const struct values *values, struct param formula, uint64_t first, size_t count,
                      void *out)
{
    const struct element *lane = element_lane(values->element);
    const struct expr *expr = as_expr(formula);
    run_formula(values->interpreter, formula, expr, lane, first, count, out);
    if (values->interpreter->script->uses_reference && (expr_symbols(expr) || expr_contains(expr, EXPR_NAME)))
        reference_note(values->interpreter, out, count * lane->size);
}

void values_fill(void *values, uint64_t first, size_t count, void *out)
{
    const struct values *from = values;
    const size_t lanes = from->element->lanes;
    const size_t lane_size = element_lane(from->element)->size;
    size_t listed = param_count(from->list);
    if (listed == 0)
        memset(out, 0, count * from->element->size);
    else if (listed == 1)
        fill_from(from, param_item(from->list, 0), first * lanes, count * lanes, out);
    else
        for (size_t k = 0; k < count * lanes; k++)
            fill_from(from, param_item(from->list, (first - from->start) * lanes + k), first * lanes + k, 1,
                      (char *)out + k * lane_size);
    element_pad(from->element, count, out);
    test_progress(from->interpreter->test);
}

void run_generate(struct interpreter *interpreter, struct param list, const struct element *element,
                  uint64_t first, uint64_t size, void *out)
{
    enum {
        SLICE = 1 << 20 /* elements between signs of progress */
    };
    struct values values = {interpreter, list, element, first};
    uint64_t count = size / element->size;
    for (uint64_t done = 0; done < count && test_ok(interpreter->test); done += SLICE)
        values_fill(&values, first + done, min_u64(SLICE, count - done), (char *)out + done * element->size);
    recorder_store(interpreter->test, out, size);
}

bool values_vary(struct param list)
{
    for (size_t k = 0; k < param_count(list); k++)
        if (expr_contains(as_expr(param_item(list, k)), EXPR_NAME))
            return true;
    return false;
}

void *run_host_memory(struct interpreter *interpreter, const struct step *step, const char *key,
                      uint64_t first)
{
    struct kept *kept = &interpreter->kept[step->index];
    if (as_flag(param_at(step->keys, "null_pointer")))
        return NULL;
    const bool is_new = !kept->memory;
    const bool varies = key && values_vary(param_at(step->keys, key));
    /* The last round's command may not have taken its data yet. */
    if (is_new || (varies && !step->blocking))
        kept->memory = test_host_array(interpreter->test, max_u64(step->host_size, 1));
    if (key && (is_new || varies))
        run_generate(interpreter, param_at(step->keys, key), step->subject->element, first, step->host_size,
                     kept->memory);
    if (step->made)
        *run_handle(interpreter, step->made) =
            (struct handle){.memory = kept->memory, .size = step->host_size};
    return kept->memory;
}

uint8_t *run_room(struct interpreter *interpreter, const struct step *step, size_t size)
{
    struct kept *kept = &interpreter->kept[step->index];
    if (!kept->memory || size > kept->room) {
        kept->memory = test_host_memory(interpreter->test, size + ROOM_GUARD);
        kept->room = size;
    }
    run_poison(interpreter->test, kept->memory, size + ROOM_GUARD);
    return kept->memory;
}

void run_poison(struct test *test, void *memory, size_t size)
{
    recorder_store(test, memset(memory, POISON_BYTE, size), size);
}
