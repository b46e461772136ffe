/* Programs, kernel arguments and launches. */
#include "kinds/steps/reader.h"

#include "kinds/steps/formula.h"

#include <string.h>

/* Returns whether the table gives a source. */
static bool take_source(struct reader *reader, struct object *program, struct param table)
{
    struct param source = param_at(table, "source");
    struct param file = param_at(table, "file");
    if (param_present(source) && param_present(file))
        reader_fail(reader, file, "give `source` or `file`, not both");
    program->from_file = param_present(file);
    program->source = program->from_file ? file : source;
    return param_present(program->source);
}

void read_case_program(struct reader *reader)
{
    struct object given = {0};
    if (!take_source(reader, &given, reader->keys))
        return;
    struct object *program = reader_define(reader, NULL, (struct param){0}, OBJECT_PROGRAM);
    take_source(reader, program, reader->keys);
    program->settings = reader->keys;
}

static bool is_bare(struct param build)
{
    static const char *const keys[] = {"source", "file", "options", "defines"};
    for (size_t k = 0; k < COUNT_OF(keys); k++)
        if (param_present(param_at(build, keys[k])))
            return false;
    return strcmp(as_text(param_at(build, "name")), DEFAULT_PROGRAM) == 0;
}

void read_build(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "name");
    if (is_bare(step->keys)) {
        step->subject = reader_find(reader, name, TYPE_BIT(OBJECT_PROGRAM));
        return;
    }
    struct object *program = step->subject = reader_define(reader, step, name, OBJECT_PROGRAM);
    program->settings = step->keys;
    if (!take_source(reader, program, step->keys) && !take_source(reader, program, reader->keys))
        reader_fail(reader, step->keys, "neither this build nor the case has a `source` or a `file`");
}

static void read_value(struct reader *reader, struct argument *argument, struct param value)
{
    const char *name = param_name(value);
    if (strcmp(name, "struct") == 0) {
        argument->type = ARGUMENT_STRUCT;
        argument->element = element_named(as_text(param_at(value, "type")));
        argument->amount = param_at(value, "count");
        argument->values = param_at(value, "fill");
        argument->size = reader_bytes(reader, argument->amount, argument->element);
        reader_values(reader, argument->values, argument->element, argument->size / argument->element->size);
    } else if (element_named(name)) {
        size_t lanes = param_count(value);
        argument->type = ARGUMENT_VALUE;
        argument->element = element_named(name);
        argument->values = value;
        argument->size = (lanes == 3 ? 4 : lanes) * argument->element->size;
        reader_values(reader, value, argument->element, lanes);
        for (size_t k = 0; k < lanes && reader->device && !param_present(reader->script->wrapped); k++)
            if (formula_wraps(as_expr(param_item(value, k)), value.symbols, argument->element, k))
                reader->script->wrapped = param_item(value, k);
        if (lanes > 4 && lanes != 8 && lanes != 16)
            reader_fail(reader, value, "a vector has 2, 3, 4, 8 or 16 values");
    } else {
        argument->type = strcmp(name, "local") == 0 ? ARGUMENT_LOCAL : ARGUMENT_LOCAL_PER_ITEM;
        argument->amount = value;
        argument->size = reader_number(reader, value);
    }
}

static void read_kernel(struct reader *reader, struct step *step)
{
    struct param list = param_at(step->keys, "args");
    step->subject = reader_find(reader, param_at(step->keys, "program"), TYPE_BIT(OBJECT_PROGRAM));

    step->argument_count = param_count(list);
    step->arguments = arena_alloc(reader->arena, step->argument_count, sizeof *step->arguments);
    for (size_t k = 0; k < step->argument_count; k++) {
        struct argument *argument = &step->arguments[k];
        struct param item = param_item(list, k);
        if (strcmp(param_shape(item), "buffer") != 0) {
            read_value(reader, argument, param_item(item, 0));
            if (argument->size == 0 && reader->device && !step->may_be_invalid &&
                reader->device->version < 310)
                reader_fail(reader, item, "an argument cannot have 0 bytes");
        } else if (strcmp(as_text(item), "null") != 0) {
            argument->buffer = reader_find(reader, item, TYPE_BIT(OBJECT_BUFFER));
            argument->unwritten = contents_are_empty(reader, argument->buffer);
        }
    }
}

static bool leaves_group_to_driver(const struct reader *reader, struct param local)
{
    for (size_t k = 0; k < param_count(local); k++)
        if (!reader->device || as_choice(param_item(local, k)) >= 0 || as_u64(param_item(local, k)) != 0)
            return false;
    return true;
}

static void read_dimensions(struct reader *reader, const struct step *step)
{
    struct param global = param_at(step->keys, "global");
    struct param groups = param_at(step->keys, "groups");
    size_t dimensions = param_count(global) + param_count(groups);
    if (param_present(global) == param_present(groups))
        reader_fail(reader, step->keys, "a launch needs either `global` or `groups`");
    if (dimensions < 1 || dimensions > 3)
        reader_fail(reader, step->keys, "a launch has 1 to 3 dimensions");
    static const char *const others[] = {"local", "offset"};
    for (size_t k = 0; k < COUNT_OF(others); k++) {
        struct param list = param_at(step->keys, others[k]);
        if (param_present(list) && param_count(list) != dimensions)
            reader_fail(reader, list, "`%s` has %zu dimensions, and the launch has %zu", others[k],
                        param_count(list), dimensions);
    }
    if (param_present(groups) && leaves_group_to_driver(reader, param_at(step->keys, "local")))
        reader_fail(reader, groups, "`groups` needs a `local` size");
}

static void need_group_for_local_memory(struct reader *reader, const struct step *step, struct param local)
{
    for (size_t k = 0; k < step->argument_count; k++)
        if (step->arguments[k].type == ARGUMENT_LOCAL_PER_ITEM && leaves_group_to_driver(reader, local))
            reader_fail(reader, step->arguments[k].amount,
                        "`local_per_item` needs a launch with a `local` size");
}

static void need_arguments_to_last(struct reader *reader, const struct step *step, struct param name)
{
    const struct step *setter = reader_state(reader, step->reused)->setter;
    if (step->reused->index < reader->round_start || setter->code_count > 0)
        reader_fail(reader, name, "the arguments of `%s` are not certain here, so this launch needs `args`",
                    step->reused->name);
    for (size_t k = 0; k < setter->argument_count; k++) {
        const struct argument *argument = &setter->arguments[k];
        const char *gone = argument->buffer ? reader_state(reader, argument->buffer)->gone : NULL;
        if (gone)
            reader_fail(reader, name, "`%s` has the argument `%s`, which %s", step->reused->name,
                        argument->buffer->name, gone);
        if (argument->type == ARGUMENT_LOCAL_PER_ITEM)
            reader_fail(reader, name, "`%s` has a `local_per_item`, so this launch needs `args`",
                        step->reused->name);
    }
}

static void read_reuse(struct reader *reader, struct step *step, struct param name)
{
    step->reused = reader_find(reader, name, TYPE_BIT(OBJECT_KERNEL));
    if (!reader_ok(reader))
        return;
    struct state *state = reader_state(reader, step->reused);
    const char *kernel = as_text(param_at(state->maker->keys, "kernel"));
    if (state->maker->subject != step->subject ||
        strcmp(kernel, as_text(param_at(step->keys, "kernel"))) != 0)
        reader_fail(reader, name, "`%s` is the kernel `%.64s` of `%s`", step->reused->name, kernel,
                    state->maker->subject->name);
    step->keeps_arguments = step->argument_count == 0;
    if (step->keeps_arguments)
        need_arguments_to_last(reader, step, name);
    else
        state->setter = step;
}

static void read_kernel_object(struct reader *reader, struct step *step)
{
    struct param keep = param_at(step->keys, "keep");
    struct param reuse = param_at(step->keys, "reuse");
    if (param_present(keep) && param_present(reuse)) {
        reader_fail(reader, reuse, "give `keep` or `reuse`, not both");
    } else if (param_present(keep)) {
        step->made = reader_define(reader, step, keep, OBJECT_KERNEL);
        reader_state(reader, step->made)->setter = step;
    } else if (param_present(reuse)) {
        read_reuse(reader, step, reuse);
    }
}

void read_launch(struct reader *reader, struct step *step)
{
    read_kernel(reader, step);
    read_kernel_object(reader, step);
    read_dimensions(reader, step);
    need_group_for_local_memory(reader, step, param_at(step->keys, "local"));
    for (size_t k = 0; k < step->argument_count && step->may_succeed; k++)
        if (step->arguments[k].buffer)
            contents_write_within(reader, step->arguments[k].buffer, 0, step->arguments[k].buffer->size);
    read_order(reader, step);
}

void read_kernel_info(struct reader *reader, struct step *step)
{
    read_kernel(reader, step);
    need_group_for_local_memory(reader, step, (struct param){0});
    reader->script->checks = true;
}

const char *program_source_of(const struct object *program)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const char *text = as_text(program->source);
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
}

const char *program_options_of(struct arena *arena, const struct object *program)
{
    struct param options = param_at(program->settings, "options");
    struct param defines = param_at(program->settings, "defines");
    struct strbuf text = {0};
    strbuf_add(&text, param_present(options) ? as_text(options) : "");
    for (size_t k = 0; k < param_count(defines); k++)
        strbuf_printf(&text, "%s-D%s=%" PRIu64, text.length ? " " : "", param_name(param_item(defines, k)),
                      as_u64(param_item(defines, k)));
    const char *joined = arena_strdup(arena, strbuf_text(&text));
    strbuf_release(&text);
    return joined;
}
