/* Reads the step `check`. */
#include "kinds/steps/check.h"

#include "kinds/steps/load.h"

#include <string.h>

static void read_tolerance(struct reader *reader, const struct step *step, const char *key)
{
    struct param tolerance = param_at(step->keys, key);
    if (!param_present(tolerance))
        return;
    if (step->subject->element->class != ELEMENT_FLOAT)
        reader_fail(reader, tolerance, "a tolerance is for half, float and double, and `%s` holds %s",
                    step->subject->name, step->subject->element->name);
    if (expr_contains(as_expr(tolerance), EXPR_INDEX))
        reader_fail(reader, tolerance, "a tolerance is the same for every element");
    reader_formula(reader, tolerance, as_expr(tolerance));
}

/* With no device, most sizes are 0. */
static uint64_t known_count(const struct reader *reader, const struct step *step)
{
    const struct variable *subject = step->subject;
    const struct param offset = param_at(step->keys, "offset");
    if (reader->device)
        return step->size == UNKNOWN_SIZE ? UNKNOWN_SIZE : step->size / subject->element->size;
    if (param_present(param_at(step->keys, "count")))
        return reader_known_number(reader, param_at(step->keys, "count"));
    const uint64_t whole = subject->file ? loaded_count(subject->file, subject->element)
                                         : reader_known_number(reader, subject->count);
    const uint64_t first = param_present(offset) ? reader_known_number(reader, offset) : 0;
    return whole == UNKNOWN_SIZE || first > whole ? UNKNOWN_SIZE : whole - first;
}

static void need_data(struct reader *reader, const struct step *step, struct variable *variable)
{
    if (!reader->device || step->size == UNKNOWN_SIZE)
        return;
    need_bounds(reader, step, variable, step->offset, step->size);
    if (variable->type != VARIABLE_ARRAY)
        contents_need(reader, step->keys, variable, step->offset, step->size);
}

static void read_against(struct reader *reader, struct step *step)
{
    const struct param against = param_at(step->keys, "against");
    if (strcmp(as_text(against), "reference") == 0) {
        if (script_variable(reader->script, "reference"))
            reader_fail(reader, against,
                        "`reference` is the device of --reference: give the object another name");
        reader->script->uses_reference = true;
        return;
    }
    struct variable *other = step->target =
        reader_find(reader, against, TYPE_BIT(VARIABLE_BUFFER) | HOST_MEMORY_TYPES);
    if (other == step->subject)
        reader_fail(reader, against, "`%s` is always equal to itself", other->name);
    if (other->element != step->subject->element)
        reader_fail(reader, against, "`%s` holds %s, and `%s` holds %s", step->subject->name,
                    step->subject->element->name, other->name, other->element->name);
    need_data(reader, step, other);
    if (other->type == VARIABLE_BUFFER)
        need_host_access(reader, step, other, false);
    else if (!reader_state(reader, other)->ready)
        reader_fail(reader, against, "`%s` may not have arrived yet: wait for its event first", other->name);
}

static void read_wanted(struct reader *reader, struct step *step)
{
    const struct element *element = step->subject->element;
    const struct param equals = param_at(step->keys, "equals");
    const bool has_against = param_present(param_at(step->keys, "against"));
    if (param_present(equals) + has_against + param_present(param_at(step->keys, "load")) != 1)
        reader_fail(reader, step->keys, "check needs exactly one of the keys 'equals', 'load' and 'against'");
    if (step->size == UNKNOWN_SIZE && param_count(equals) > 1)
        step->size = divide_up(param_count(equals), element->lanes) * element->size;
    read_load(reader, step);
    if (step->file)
        read_loaded_count(reader, step, element, known_count(reader, step));
    if (has_against)
        read_against(reader, step);
}

void read_check(struct reader *reader, struct step *step)
{
    struct variable *subject = step->subject =
        reader_find(reader, param_at(step->keys, "buffer"), TYPE_BIT(VARIABLE_BUFFER) | HOST_MEMORY_TYPES);
    read_range(reader, step, "offset");
    read_wanted(reader, step);
    reader_values(reader, param_at(step->keys, "equals"), subject->element,
                  step->size / subject->element->size);
    read_tolerance(reader, step, "tolerance");
    read_tolerance(reader, step, "relative");
    read_tolerance(reader, step, "ulp");
    need_data(reader, step, subject);
    reader->script->checks = true;
    if (subject->type == VARIABLE_BUFFER)
        need_host_access(reader, step, subject, false);
    else
        need_host_data(reader, step);
    if (subject->type != VARIABLE_BUFFER && !(step->target && step->target->type == VARIABLE_BUFFER))
        return;
    step->blocking = true;
    read_order(reader, step);
    step->drains = !step->queue && step->list_count == 0 && !reader->unset && !reader->failed;
}
