#include "supervisor/triage/rerun_line.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/random.h"

#include <stdlib.h>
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

static void add_environment(struct strbuf *line, struct pairs environment)
{
    for (size_t i = 0; i < environment.count; i++) {
        strbuf_printf(line, "%s%s=", line->length ? " " : "", environment.items[i].key);
        escape_shell(line, environment.items[i].value);
    }
}

static void add_device(struct strbuf *line, const struct run_request *request, const struct device *device)
{
    const struct icd *icd = &device->driver->icd;
    if (request->icds.count)
        add_option(line, "--icd", icd->file ? icd->file : icd->library);
    add_option(line, "--device", request->icds.count ? device->lone_label : device->label);
}

/* With fewer drivers, the two devices might have other labels. */
static void add_both_devices(struct strbuf *line, const struct run *run, const struct device *device)
{
    for (size_t i = 0; i < run->inventory.driver_count && run->request->icds.count; i++) {
        const struct icd *icd = &run->inventory.drivers[i].icd;
        add_option(line, "--icd", icd->file ? icd->file : icd->library);
    }
    add_option(line, "--device", device->label);
    add_option(line, "--reference", run->reference->label);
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
static const char *write_list(struct run *run, struct prelude prelude, struct arena *arena)
{
    struct strbuf ids = {0};
    for (size_t i = 0; i < prelude.count; i++)
        strbuf_printf(&ids, "%s\n", plan_filter_id(prelude.plan, prelude.tests[i], arena));
    const char *name = arena_printf(arena, "after/%016" PRIx64 ".txt", hash_text(0, strbuf_text(&ids)));
    const bool written = output_write(&run->output, name, &ids);
    /* The line may be pasted long after the next run. */
    output_disown(&run->output, name);
    strbuf_release(&ids);
    return written ? file_absolute_path(arena, output_path(&run->output, name)) : NULL;
}

static void add_prelude(struct strbuf *line, struct run *run, struct prelude prelude, struct arena *arena)
{
    const char *list = prelude.count > MOST_AFTER_INLINE ? write_list(run, prelude, arena) : NULL;
    if (list)
        add_option(line, "--after", arena_printf(arena, "@%s", list));
    for (size_t i = 0; i < prelude.count && !list; i++)
        add_option(line, "--after", plan_filter_id(prelude.plan, prelude.tests[i], arena));
}

static void add_settings(struct strbuf *line, struct text_list given, struct pairs further,
                         struct arena *arena)
{
    for (size_t i = 0; i < given.count; i++)
        if (!pairs_get(further, arena_strndup(arena, given.items[i], strcspn(given.items[i], "="))))
            add_option(line, "--set", given.items[i]);
    for (size_t i = 0; i < further.count; i++)
        add_option(line, "--set", arena_printf(arena, "%s=%s", further.items[i].key, further.items[i].value));
}

/* A folder of its own, so that the rerun does not replace the run that printed it, which may be a rerun. */
static void add_out(struct strbuf *line, const char *out, struct arena *arena)
{
    static const char usual[] = "clconform-rerun";
    char *real = realpath(out, NULL);
    const char *name = real ? strrchr(real, '/') + 1 : "";
    const char *rest = strncmp(name, usual, strlen(usual)) == 0 ? name + strlen(usual) : NULL;
    const uint64_t number = rest && *rest ? strtoull(rest + 1, NULL, 10) : 1;
    add_option(line, "--out", rest ? arena_printf(arena, "%s-%" PRIu64, usual, number + 1) : usual);
    free(real);
}

static char *command_line(struct run *run, const struct planned_test *test, struct prelude prelude,
                          struct pairs settings, bool debugs)
{
    const struct run_request *request = run->request;
    const char *program = request->command.items[0];
    struct arena arena = {0};
    struct strbuf line = {0};
    add_environment(&line, run->environment);
    if (debugs)
        strbuf_printf(&line, "%s%s", line.length ? " " : "",
                      request->wrapper ? request->wrapper : "gdb --args");
    add_word(&line, strchr(program, '/') ? file_absolute_path(&arena, program) : program);
    if (test->job.spec->file && !prelude.count)
        add_word(&line, file_absolute_path(&arena, test->job.spec->file));
    for (size_t i = 0; i < request->plan.paths.count && prelude.count; i++)
        add_word(&line, file_absolute_path(&arena, request->plan.paths.items[i]));
    if (run->reference && test->job.demand.reference)
        add_both_devices(&line, run, test->target->device);
    else
        add_device(&line, request, test->target->device);
    add_option(&line, "--seed", arena_printf(&arena, "%" PRIu64, test->job.seed));
    add_limits(&line, request, &arena);
    add_prelude(&line, run, prelude, &arena);
    add_option(&line, "--filter", plan_filter_id(run->plan, test->index, &arena));
    if (test->fuzz_round)
        add_option(&line, "--set", arena_printf(&arena, SEED_KEY "=%" PRIu64, test->job.seed));
    add_settings(&line, request->plan.settings, settings, &arena);
    if (debugs || request->in_process)
        add_word(&line, "--in-process");
    else if (request->wrapper)
        add_option(&line, "--wrapper", request->wrapper);
    add_out(&line, request->out, &arena);
    arena_release(&arena);
    return strbuf_take(&line);
}

char *rerun_line(struct run *run, const struct planned_test *test, struct prelude prelude,
                 struct pairs settings)
{
    return command_line(run, test, prelude, settings, false);
}

char *debug_line(struct run *run, const struct planned_test *test, struct prelude prelude,
                 struct pairs settings)
{
    return command_line(run, test, prelude, settings, true);
}
