/* Any text as a formula, computed for each type of element. */
#include "kinds/steps/formula.h"

#include <string.h>

enum {
    COUNT = 5
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *look_up(void *names, const char *name, const int128_t *index, struct expr_value *value)
{
    (void)names;
    *value = (struct expr_value){.integer = index ? *index : (int128_t)strlen(name)};
    return *name == 'z' ? "it has no value" : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct symbols symbols = {.values = {[SYMBOL_WG] = 256, [SYMBOL_SIZE_MAX] = UINT64_MAX}};
    const struct expr_scope scope = {.symbols = &symbols, .look_up = look_up};
    struct arena arena = {0};
    struct expr_error parse_error;
    const char *text = arena_strndup(&arena, (const char *)data, size);
    const struct expr *formula = expr_parse(&arena, text, true, &parse_error);
    for (const char *const *name = element_names; formula && *name; name++) {
        const struct element *element = element_named(*name);
        uint64_t together[COUNT];
        uint64_t alone = 0;
        struct formula_error error = {0};
        if (!formula_fill(formula, scope, element, 0, COUNT, together, &error))
            continue;
        /* An element does not depend on the piece in which it is computed. */
        const char *last = (const char *)together + (COUNT - 1) * element->size;
        if (!formula_fill(formula, scope, element, COUNT - 1, 1, &alone, &error) ||
            (element->class != ELEMENT_FLOAT && memcmp(&alone, last, element->size) != 0))
            __builtin_trap();
    }
    arena_release(&arena);
    return 0;
}
