#include "kinds/steps/reader.h"

#include <string.h>

const char *const script_part_names[SCRIPT_PARTS] = {"before", "steps", "after"};

static struct step *read_list(struct reader *reader, struct param list);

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

/* Allocation may be lazy, so only a buffer that must be refused as invalid is left alone. */
bool step_gives_content(const struct step *step)
{
    if ((step->made->flags & HOST_POINTER_FLAGS) || (!step->may_succeed && step->may_be_invalid))
        return false;
    return param_present(param_at(step->keys, "fill")) || (step->made->poisoned && !step->held_back);
}

bool step_awaits_content(const struct script *script, const struct step *step)
{
    return script->has_queues || step->code_count > 0;
}

bool step_flushes(const struct script *script, const struct step *step)
{
    return script->has_queues && step->event && !step->held_back;
}

static void read_expect(struct reader *reader, struct step *step)
{
    step->may_succeed = true;
    if (step_keys[step->type].type != KEY_TABLE || step->type == STEP_REPEAT)
        return;
    struct param expect = param_at(step->keys, "expect");
    step->code_count = param_count(expect);
    if (param_present(expect) && step->code_count == 0)
        reader_fail(reader, expect, "the list is empty");
    step->codes = arena_alloc(reader->arena, step->code_count, sizeof *step->codes);
    for (size_t k = 0; k < step->code_count; k++) {
        cl_int code = step->codes[k] = as_error(param_item(expect, k));
        step->may_fail |= code != CL_SUCCESS;
        step->may_be_invalid |= code != CL_SUCCESS && !is_resource_error(code);
    }
    step->may_succeed = step->code_count == 0 || step_expects(step, CL_SUCCESS);
    reader->script->checks |= step->code_count > 0 && step->may_succeed != step->may_fail;
}

static void read_pause(struct reader *reader, struct step *step)
{
    if (as_seconds(step->keys) > 60)
        reader_fail(reader, step->keys, "a pause may last at most a minute");
}

static void need_round_to_end_its_objects(struct reader *reader, const struct step *step, size_t first)
{
    for (size_t k = first; k < reader->script->object_count; k++) {
        const struct object *object = reader->script->objects[k];
        const struct state *state = reader_state(reader, object);
        bool must_end =
            object->type == OBJECT_BUFFER || object->type == OBJECT_MAPPING || object->type == OBJECT_QUEUE;
        if (must_end && !state->gone)
            reader_fail(reader, step->keys, "each round makes `%s` again, so it must %s it too", object->name,
                        object->type == OBJECT_MAPPING ? "unmap" : "release");
        if (state->gate & reader->unset)
            reader_fail(reader, step->keys, "each round makes `%s` again, so it must signal it too",
                        object->name);
    }
}

static void read_repeat(struct reader *reader, struct step *step)
{
    size_t outer_start = reader->round_start;
    uint64_t outer_rounds = reader->rounds;
    reader->round_start = reader->script->object_count;
    reader->rounds = capped_product(outer_rounds, reader_number(reader, param_at(step->keys, "times")));
    step->body = read_list(reader, param_at(step->keys, "steps"));
    need_round_to_end_its_objects(reader, step, reader->round_start);
    reader->round_start = outer_start;
    reader->rounds = outer_rounds;
}

static void (*const readers[STEP_TYPE_COUNT])(struct reader *, struct step *) = {
    [STEP_BUFFER] = read_buffer,
    [STEP_SUB_BUFFER] = read_sub_buffer,
    [STEP_WRITE] = read_write,
    [STEP_READ] = read_read,
    [STEP_COPY] = read_copy,
    [STEP_FILL] = read_fill,
    [STEP_MAP] = read_map,
    [STEP_UNMAP] = read_unmap,
    [STEP_WRITE_RECT] = read_host_rect,
    [STEP_READ_RECT] = read_host_rect,
    [STEP_COPY_RECT] = read_copy_rect,
    [STEP_CHECK] = read_check,
    [STEP_BUILD] = read_build,
    [STEP_LAUNCH] = read_launch,
    [STEP_KERNEL_INFO] = read_kernel_info,
    [STEP_QUEUE] = read_queue,
    [STEP_FLUSH] = read_flush_or_finish,
    [STEP_FINISH] = read_flush_or_finish,
    [STEP_MARKER] = read_order,
    [STEP_BARRIER] = read_order,
    [STEP_USER_EVENT] = read_user_event,
    [STEP_SIGNAL] = read_signal,
    [STEP_WAIT] = read_wait,
    [STEP_STATUS] = read_status,
    [STEP_PAUSE] = read_pause,
    [STEP_RELEASE] = read_release,
    [STEP_REPEAT] = read_repeat,
};

static struct step *read_step(struct reader *reader, struct param item, bool is_last)
{
    struct step *step = arena_alloc(reader->arena, 1, sizeof *step);
    step->keys = param_item(item, 0);
    step->location = param_location(item);
    step->index = reader->script->step_count++;
    while (strcmp(step_keys[step->type].name, param_name(step->keys)) != 0)
        step->type++;
    reader->script->commands = capped_sum(reader->script->commands, reader->rounds);
    read_expect(reader, step);
    step->guards = step->may_succeed && step->may_fail && !is_last;
    readers[step->type](reader, step);
    if (!reader_ok(reader) && reader->device && step->guards && step->may_be_invalid)
        reader->script->mistake =
            arena_printf(reader->arena, "%s, so the step cannot succeed, and those after it would never run",
                         reader->script->mistake);
    return step;
}

/* What a list makes once it may have been cut short cannot be relied on after it. */
static void forget_from(struct reader *reader, const struct step *step)
{
    for (size_t k = 0; k < reader->script->object_count; k++) {
        struct state *state = &reader->states[k];
        if (!state->gone && state->maker && state->maker->index >= step->index)
            state->gone = arena_printf(reader->arena, "does not exist if the step at line %" PRIu32 " fails",
                                       step->location.line);
    }
}

static struct step *read_list(struct reader *reader, struct param list)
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
        forget_from(reader, first_open);
    return first;
}

/* Each step makes at most an object and an event. */
static size_t count_names(struct param list)
{
    size_t count = 0;
    for (size_t k = 0; k < param_count(list); k++) {
        struct param keys = param_item(param_item(list, k), 0);
        count += strcmp(param_name(keys), "repeat") == 0 ? count_names(param_at(keys, "steps")) : 2;
    }
    return count;
}

const struct script *script_read(struct arena *arena, struct param keys, const struct device_info *device)
{
    struct script *script = arena_alloc(arena, 1, sizeof *script);
    struct reader reader = {.arena = arena, .script = script, .keys = keys, .device = device, .rounds = 1};
    size_t names = 1;
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        names += count_names(param_at(keys, script_part_names[part]));
    reader.capacity = min_u64(names, SCRIPT_MOST_NAMES) + 1;
    reader.states = arena_alloc(arena, reader.capacity, sizeof *reader.states);
    script->objects = arena_alloc(arena, reader.capacity, sizeof(struct object *));

    read_case_program(&reader);
    for (size_t part = 0; part < SCRIPT_PARTS; part++)
        script->parts[part] = read_list(&reader, param_at(keys, script_part_names[part]));
    script->host_bytes = capped_sum(script->host_bytes, reader.most_lent_bytes);
    script->ends_clean = !reader.unset && !reader.failed;
    return script;
}
