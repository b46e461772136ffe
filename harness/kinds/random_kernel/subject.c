#include "kinds/random_kernel/subject.h"

#include "kinds/random_kernel/edits.h"
#include "kinds/random_kernel/print.h"

const char *subject_load(struct subject *subject, const struct recipe *recipe, const char *edits)
{
    *subject = (struct subject){0};
    subject->program = generate_program(recipe, &subject->arena);
    subject->edits = edits_apply(subject->program, edits);
    if (!subject->edits)
        return "an edit that is malformed, or does not fit it";
    const char *rejection = interpret_program(subject->program, &subject->expected);
    if (rejection)
        return rejection;
    struct strbuf source = {0};
    print_program(&source, subject->program);
    subject->source = arena_strdup(&subject->arena, strbuf_text(&source));
    strbuf_release(&source);
    return NULL;
}

void subject_release(struct subject *subject)
{
    arena_release(&subject->arena);
}
