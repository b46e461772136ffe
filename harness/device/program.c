/* Builds programs, and keeps them with their context. */
#include "base/embedded.h"
#include "device/state.h"

#include <string.h>

const char *program_text(struct arena *arena, const char *const *files)
{
    struct strbuf text = {0};
    for (; *files; files++) {
        const bool has_folder = strncmp(*files, "kernels/", strlen("kernels/")) == 0;
        strbuf_add(&text, embedded_text(arena_printf(arena, "%s%s", has_folder ? "" : "kernels/", *files)));
        strbuf_add(&text, files[1] ? "\n" : "");
    }
    const char *joined = arena_strdup(arena, strbuf_text(&text));
    strbuf_release(&text);
    return joined;
}

static struct object *find_kept(struct test *test, const char *text, const char *options)
{
    pthread_mutex_lock(&test->session->lock);
    struct kept_program *program = test->context->programs;
    while (program && (program->route != test->execution->route || strcmp(program->options, options) != 0 ||
                       strcmp(program->text, text) != 0))
        program = program->older;
    pthread_mutex_unlock(&test->session->lock);
    return program ? program->object : NULL;
}

static void keep(struct test *test, struct object *object, const char *text, const char *options)
{
    struct kept_program *program = xmalloc(sizeof *program);
    object_keep(test, object);
    pthread_mutex_lock(&test->session->lock);
    *program = (struct kept_program){test->context->programs, object, xstrdup(text), xstrdup(options),
                                     test->execution->route};
    test->context->programs = program;
    test->context->program_count++;
    pthread_mutex_unlock(&test->session->lock);
}

static const char *options_of(struct test *test, const struct program_source *source)
{
    const char *options = source->options ? source->options : "";
    return test->execution->unoptimised ? arena_printf(&test->arena, "%s -cl-opt-disable", options) : options;
}

struct program *program_create(struct test *test, const struct program_source *source)
{
    return (struct program *)route_build(test, source->text, options_of(test, source), source->by_user);
}

void program_release(struct test *test, struct program *program)
{
    object_release(test, (struct object *)program);
}

struct program *program_build(struct test *test, const struct program_source *source)
{
    const char *options = options_of(test, source);
    struct object *program = test_ok(test) ? find_kept(test, source->text, options) : NULL;
    if (program && injection_passes_over(test, route_calls(test->execution->route)))
        return (struct program *)program;
    program = (struct object *)program_create(test, source);
    if (test_ok(test))
        keep(test, program, source->text, options);
    return (struct program *)program;
}
