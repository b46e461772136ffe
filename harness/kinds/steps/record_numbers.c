/* Numbers that come from a device's limit. The recorder knows them by their value, so each is declared only
 * for the calls that take it. */
#include "kinds/steps/record.h"

struct declared {
    struct declared *older;
    uint64_t value;
};

const char *limit_in_c(struct interpreter *interpreter, struct param number)
{
    return param_present(number) ? recorder_spell(interpreter->test, as_expr(number), number.symbols) : NULL;
}

const char *number_in_c(struct interpreter *interpreter, struct param number)
{
    const char *text = limit_in_c(interpreter, number);
    return text ? text : arena_printf(&interpreter->scratch, "%" PRIu64, as_u64(number));
}

const char *product_in_c(struct interpreter *interpreter, uint64_t a, const char *a_text, uint64_t b,
                         const char *b_text)
{
    struct arena *arena = test_arena(interpreter->test);
    if (a_text && b_text)
        return arena_printf(arena, "%s * %s", a_text, b_text);
    const char *text = a_text ? a_text : b_text;
    const uint64_t factor = a_text ? b : a;
    return text && factor != 1 ? arena_printf(arena, "%s * %" PRIu64, text, factor) : text;
}

/* 0 and 1 stand for too many other things. */
void record_limit(struct interpreter *interpreter, uint64_t value, const char *text, const void *object)
{
    if (!text || value <= 1 || !recorder_is_on(interpreter->test))
        return;
    struct declared *newest = arena_alloc(test_arena(interpreter->test), 1, sizeof *newest);
    *newest = (struct declared){interpreter->declared, value};
    interpreter->declared = newest;
    recorder_formula(interpreter->test, value, text, object);
}

void record_limits_of(struct interpreter *interpreter, const struct step *step)
{
    struct arena *arena = &interpreter->scratch;
    for (const struct amount *amount = step->amounts; amount && recorder_is_on(interpreter->test);
         amount = amount->older) {
        if (!limit_in_c(interpreter, amount->number) && !limit_in_c(interpreter, amount->less))
            continue;
        const char *text = number_in_c(interpreter, amount->number);
        if (param_present(amount->less))
            text = arena_printf(arena, "(%s - %s)", text, number_in_c(interpreter, amount->less));
        if (amount->unit > 1)
            text = arena_printf(arena, "%s * %zu", text, amount->unit);
        record_limit(interpreter, (as_u64(amount->number) - as_u64(amount->less)) * amount->unit, text, NULL);
    }
}

void record_plain_numbers(struct interpreter *interpreter)
{
    for (; interpreter->declared; interpreter->declared = interpreter->declared->older)
        recorder_formula(interpreter->test, interpreter->declared->value, NULL, NULL);
}
