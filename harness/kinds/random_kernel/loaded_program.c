#include "kinds/random_kernel/loaded_program.h"

#include "kinds/random_kernel/edits.h"
#include "kinds/random_kernel/print.h"

const char *load_program(struct loaded_program *loaded, const struct recipe *recipe, const char *edits)
{
    *loaded = (struct loaded_program){0};
    loaded->program = generate_program(recipe, &loaded->arena);
    loaded->edits = edits_apply(loaded->program, edits);
    if (!loaded->edits)
        return "an edit that is malformed, or does not fit it";
    const char *rejection = interpret_program(loaded->program, &loaded->expected);
    if (rejection)
        return rejection;
    struct strbuf source = {0};
    print_program(&source, loaded->program);
    loaded->source = arena_strdup(&loaded->arena, strbuf_text(&source));
    strbuf_release(&source);
    return NULL;
}

void loaded_program_release(struct loaded_program *loaded)
{
    arena_release(&loaded->arena);
}
