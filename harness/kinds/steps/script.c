/* The walk that reads the steps. */
#include "kinds/steps/reader.h"

#include "model/value.h"

#include <string.h>

const char *const script_part_names[SCRIPT_PARTS] = {"before", "steps", "after"};

bool step_expects(const struct step *step, cl_int code)
{
    for (size_t k = 0; k < step->code_count; k++)
        if (step->codes[k] == code)
            return true;
    return false;
}

bool step_expects_refused_argument(const struct step *step)
{
    return step_expects(step, CL_INVALID_ARG_INDEX) || step_expects(step, CL_INVALID_ARG_SIZE) ||
           step_expects(step, CL_INVALID_ARG_VALUE) || step_expects(step, CL_INVALID_MEM_OBJECT);
}

bool step_takes_any_status(const struct step *step)
{
    return step->may_succeed && step_expects(step, CL_OUT_OF_RESOURCES);
}

bool step_expects_resource_error(const struct step *step)
{
    for (size_t k = 0; k < step->code_count; k++)
        if (is_resource_error(step->codes[k]))
            return true;
    return false;
}

bool step_flushes(const struct script *script, const struct step *step)
{
    return script->has_queues && step->event && !step->held_back && !step->is_call;
}

static cl_int code_of(struct reader *reader, struct param item)
{
    if (param_key(item)->type == KEY_ERROR)
        return as_error(item);
    const char *name = reader_text(reader, item);
    struct suggestion suggestion = {.word = name};
    for (const struct error_code *code = error_codes; code->name; code++)
        if (strcmp(code->name, name) == 0)
            return code->code;
    for (const struct error_code *code = error_codes; code->name; code++)
        suggestion_consider(&suggestion, code->name);
    reader_unknown(reader, item, "OpenCL error", &suggestion);
    return CL_SUCCESS;
}

static void read_expect(struct reader *reader, struct step *step)
{
    struct param expect = param_find(step->keys, "expect");
    step->code_count = items_in(expect);
    if (param_present(expect) && step->code_count == 0)
        reader_fail(reader, expect, "the list is empty");
    step->codes = arena_alloc(reader->arena, step->code_count, sizeof *step->codes);
    for (size_t k = 0; k < step->code_count; k++) {
        cl_int code = step->codes[k] = code_of(reader, item_in(expect, k));
        step->may_fail |= code != CL_SUCCESS;
        step->may_be_invalid |= code != CL_SUCCESS && !is_resource_error(code);
    }
    step->may_succeed = step->code_count == 0 || step_expects(step, CL_SUCCESS);
    reader->script->checks |= step->code_count > 0 && step->may_succeed != step->may_fail;
}

static struct step *read_step(struct reader *reader, struct param item, bool is_last)
{
    struct step *step = arena_alloc(reader->arena, 1, sizeof *step);
    step->keys = param_item(item, 0);
    step->location = param_location(item);
    step->index = reader->script->step_count++;
    step->type = param_key(step->keys)->meaning;
    reader->script->commands = capped_sum(reader->script->commands, reader->rounds);
    reader->step = step;
    read_expect(reader, step);
    step->guards = step->may_succeed && step->may_fail && !is_last;
    step->type->read(reader, step);
    if (!reader_ok(reader) && reader->device && step->guards && step->may_be_invalid)
        reader->script->mistake =
            arena_printf(reader->arena, "%s, so the step cannot succeed, and those after it would never run",
                         reader->script->mistake);
    return step;
}

void reader_forget_from(struct reader *reader, const struct step *step, const char *outcome)
{
    for (size_t k = 0; k < reader->script->variable_count; k++) {
        struct state *state = &reader->states[k];
        if (!state->gone && state->maker && state->maker->index >= step->index)
            state->gone = arena_printf(reader->arena, "does not exist if the step at line %" PRIu32 " %s",
                                       step->location.line, outcome);
    }
}

struct step *read_list(struct reader *reader, struct param list)
{
    struct step *first = NULL;
    struct step **link = &first;
    const struct step *first_open = NULL;
    for (size_t k = 0; k < param_count(list) && reader_ok(reader); k++) {
        struct step *step = *link = read_step(reader, param_item(list, k), k + 1 == param_count(list));
        link = &step->next;
        if (!first_open && step->may_succeed && step->may_fail)
            first_open = step;
    }
    if (first_open)
        reader_forget_from(reader, first_open, "fails");
    return first;
}

/* Each name is written somewhere, so there are no more of them than this. */
static size_t count_values(const struct value *value)
{
    size_t count = value != NULL;
    for (size_t k = 0; value && k < value->count; k++)
        count += count_values(value->items[k]);
    return count;
}

const struct script *script_read(struct arena *arena, struct param keys, const struct device_info *device)
{
    struct script *script = arena_alloc(arena, 1, sizeof *script);
    struct reader reader = {.arena = arena, .script = script, .keys = keys, .device = device, .rounds = 1};
    reader.capacity = min_u64(count_values(keys.value), SCRIPT_MOST_NAMES) + 1;
    reader.states = arena_alloc(arena, reader.capacity, sizeof *reader.states);
    script->keys = keys;
    script->symbols = keys.symbols;
    script->variables = arena_alloc(arena, reader.capacity, sizeof(struct variable *));

    read_case_program(&reader);
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        script->parts[part] = read_list(&reader, param_at(keys, script_part_names[part]));
    script->host_bytes = capped_sum(script->host_bytes, reader.most_lent_bytes);
    script->ends_clean = !reader.unset && !reader.failed;
    return script;
}
