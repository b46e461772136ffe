#include "supervisor/triage/rerun_line.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/random.h"

#include <string.h>

enum {
    MOST_AFTER_INLINE = 24 /* more go into a file, to keep the line fit for a terminal and for exec */
};

static void add_word(struct strbuf *line, const char *word)
{
    if (line->length)
        strbuf_add_char(line, ' ');
    escape_shell(line, word);
}

static void add_option(struct strbuf *line, const char *option, const char *value)
{
    add_word(line, option);
    add_word(line, value);
}

static void add_environment(struct strbuf *line, json_t *environment)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(environment, name, value) {
        strbuf_printf(line, "%s%s=", line->length ? " " : "", name);
        escape_shell(line, json_string_value(value));
    }
}

static void add_device(struct strbuf *line, const struct run_request *request, const struct device *device)
{
    const struct icd *icd = &device->driver->icd;
    if (request->icds.count)
        add_option(line, "--icd", icd->file ? icd->file : icd->library);
    add_option(line, "--device", request->icds.count ? device->lone_label : device->label);
}

static void add_limits(struct strbuf *line, const struct run_request *request, struct arena *arena)
{
    const uint64_t memory = request->max_memory;
    if (memory)
        add_option(line, "--max-memory",
                   memory % MIB ? arena_printf(arena, "%" PRIu64, memory)
                                : arena_printf(arena, "%" PRIu64 "MiB", memory / MIB));
    if (request->timeout > 0)
        add_option(line, "--timeout", arena_printf(arena, "%.3fs", request->timeout));
    if (request->strict)
        add_word(line, "--strict");
}

/* The file's name, or NULL where it cannot be written. */
static const char *write_list(const struct run *run, struct prelude prelude, struct arena *arena)
{
    struct strbuf ids = {0};
    for (size_t i = 0; i < prelude.count; i++)
        strbuf_printf(&ids, "%s\n", plan_filter_id(prelude.plan, prelude.tests[i], arena));
    const char *folder = arena_printf(arena, "%s/after", file_absolute_path(arena, run->request->out));
    const char *path = arena_printf(arena, "%s/%016" PRIx64 ".txt", folder, hash_text(0, strbuf_text(&ids)));
    const bool written = file_make_folder(folder) && file_replace(path, ids.data, ids.length);
    strbuf_release(&ids);
    return written ? path : NULL;
}

static void add_prelude(struct strbuf *line, const struct run *run, struct prelude prelude,
                        struct arena *arena)
{
    const char *list = prelude.count > MOST_AFTER_INLINE ? write_list(run, prelude, arena) : NULL;
    if (list)
        add_option(line, "--after", arena_printf(arena, "@%s", list));
    for (size_t i = 0; i < prelude.count && !list; i++)
        add_option(line, "--after", plan_filter_id(prelude.plan, prelude.tests[i], arena));
}

static void add_settings(struct strbuf *line, struct text_list given, const json_t *further,
                         struct arena *arena)
{
    for (size_t i = 0; i < given.count; i++)
        if (!json_object_get(further, arena_strndup(arena, given.items[i], strcspn(given.items[i], "="))))
            add_option(line, "--set", given.items[i]);
    json_t *copy = json_deep_copy(further);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(copy, key, value)
        add_option(line, "--set",
                   json_is_string(value) ? arena_printf(arena, "%s=%s", key, json_string_value(value))
                                         : arena_printf(arena, "%s=%lld", key, json_integer_value(value)));
    json_decref(copy);
}

char *rerun_line(const struct run *run, const struct subject *subject, struct prelude prelude,
                 const json_t *settings)
{
    const struct run_request *request = run->request;
    const char *program = request->command.items[0];
    struct arena arena = {0};
    struct strbuf line = {0};
    add_environment(&line, run->environment);
    add_word(&line, strchr(program, '/') ? file_absolute_path(&arena, program) : program);
    if (subject->task.spec->file && !prelude.count)
        add_word(&line, file_absolute_path(&arena, subject->task.spec->file));
    for (size_t i = 0; i < request->plan.paths.count && prelude.count; i++)
        add_word(&line, file_absolute_path(&arena, request->plan.paths.items[i]));
    add_device(&line, request, subject->target->device);
    add_option(&line, "--seed", arena_printf(&arena, "%" PRIu64, subject->task.seed));
    add_limits(&line, request, &arena);
    add_prelude(&line, run, prelude, &arena);
    add_option(&line, "--filter", plan_filter_id(run->plan, subject->test, &arena));
    add_settings(&line, request->plan.settings, settings, &arena);
    arena_release(&arena);
    return strbuf_take(&line);
}
