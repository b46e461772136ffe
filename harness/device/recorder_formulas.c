/* Keeps the numbers that come from a device's limits as expressions of those limits. */
#include "device/recorder_state.h"

#include <stdlib.h>
#include <string.h>

struct operand recorded_number(const struct recorder *recorder, uint64_t number)
{
    const struct formula *formula = recorder->formulas;
    while (formula && formula->value != number)
        formula = formula->older;
    return (struct operand){number, .formula = formula ? formula->text : NULL,
                            .formula_node = formula ? formula->node : 0};
}

const char *recorded_options(struct recorder *recorder, const char *text)
{
    struct strbuf format = {0};
    const char *numbers = "";
    for (const char *at = text; *at && !strpbrk(text, "%\"\\\n?"); at++) {
        char *end = NULL;
        const struct operand number = recorded_number(recorder, *at == '=' ? strtoull(at + 1, &end, 10) : 0);
        strbuf_add_char(&format, *at);
        if (end && end > at + 1 && number.formula && !number.formula_node) {
            strbuf_add(&format, "%zu");
            numbers = arena_printf(&recorder->arena, "%s, (size_t)(%s)", numbers, number.formula);
            at = end - 1;
        }
    }
    const char *formula =
        *numbers ? arena_printf(&recorder->arena, "formatted(\"%s\"%s)", format.data, numbers) : NULL;
    strbuf_release(&format);
    return formula;
}

void recorder_fix_numbers(struct test *test)
{
    if (recorder_is_on(test))
        recorder_append(recorder_of(test), &(struct entry){.type = ENTRY_FIX_NUMBERS});
}

void recorder_formula(struct test *test, uint64_t value, const char *formula, const void *object)
{
    struct recorder *recorder = recorder_of(test);
    if (!recorder || (!formula && !recorded_number(recorder, value).formula))
        return;
    struct formula *newest = arena_alloc(&recorder->arena, 1, sizeof *newest);
    *newest =
        (struct formula){recorder->formulas, value, formula ? arena_strdup(&recorder->arena, formula) : NULL,
                         object ? ((const struct object *)object)->node : NODE_NONE};
    recorder->formulas = newest;
}

/* The expression in C, with the test's own symbols spelled out. NULL where no limit has a part in it. */
static const char *formula_of(struct recorder *recorder, const struct expr *expr,
                              const struct symbols *symbols)
{
    bool is_of_limit = false;
    for (enum symbol symbol = 0; expr && symbol < SYMBOL_COUNT; symbol++)
        is_of_limit |=
            expr_symbols(expr) >> symbol & 1 && (symbol < SYMBOL_SIZE_MAX || recorder->own_symbols[symbol]);
    if (!is_of_limit)
        return NULL;
    struct strbuf written = {0};
    expr_write_c(expr, symbols, &written);
    const char *text = "";
    for (const char *at = written.data; *at;) {
        const size_t length = max_u64(strspn(at, "abcdefghijklmnopqrstuvwxyz_"), 1);
        const char *word = arena_strndup(&recorder->arena, at, length);
        for (enum symbol own = SYMBOL_SIZE_MAX; own <= SYMBOL_SIZE; own++)
            if (strcmp(word, symbol_names[own]) == 0)
                word = recorder->own_symbols[own]
                           ? recorder->own_symbols[own]
                           : arena_printf(&recorder->arena, "%" PRIu64 "ULL", symbols->values[own]);
        const size_t digits = strncmp(at, "UINT64_C(", 9) == 0 ? strspn(at + 9, "0123456789") : 0;
        text = digits ? arena_printf(&recorder->arena, "%s%.*s%s", text, (int)digits, at + 9,
                                     digits > 9 ? "ULL" : "")
                      : arena_printf(&recorder->arena, "%s%s", text, word);
        at += digits ? digits + 10 : length;
    }
    strbuf_release(&written);
    return text;
}

void recorder_define(struct test *test, enum symbol own, const struct expr *expr,
                     const struct symbols *symbols)
{
    if (recorder_of(test))
        recorder_of(test)->own_symbols[own] = formula_of(recorder_of(test), expr, symbols);
}

const char *recorder_spell(struct test *test, const struct expr *expr, const struct symbols *symbols)
{
    return recorder_of(test) ? formula_of(recorder_of(test), expr, symbols) : NULL;
}

uint64_t recorder_number(struct test *test, struct param param)
{
    if (recorder_of(test) && param_present(param))
        recorder_formula(test, as_u64(param), formula_of(recorder_of(test), as_expr(param), param.symbols),
                         NULL);
    return as_u64(param);
}
