#include "plan/plan.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct symbols symbols = {.values = {[SYMBOL_WG] = 256, [SYMBOL_SIZE_MAX] = UINT64_MAX}};
    struct arena arena = {0};
    struct strbuf out = {0};
    struct expr_error error;
    const char *text = arena_strndup(&arena, (const char *)data, size);

    int128_t value = 0;
    const struct expr *expr = expr_parse(&arena, text, false, &error);
    if (expr && expr_evaluate(expr, &symbols, &value, &error))
        expr_write_c(expr, &symbols, &out);
    if (!expr_parse(&arena, text, true, &error) && error.offset > strlen(text))
        __builtin_trap();
    double seconds = 0;
    if (parse_duration(text, &seconds, &out) && !(seconds >= 0))
        __builtin_trap();
    strbuf_release(&out);
    arena_release(&arena);
    return 0;
}
