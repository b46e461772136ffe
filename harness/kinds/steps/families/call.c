/* A step for each entry point in the table of calls, and the step `together`. */
#include "kinds/steps/family.h"

#include "kinds/steps/call.h"

#include <string.h>

static bool makes_memory(const struct call_row *row)
{
    return row->returns == OBJECT_MEMORY || row->returns == OBJECT_SVM || row->returns == OBJECT_MAPPING;
}

static void check_keys(struct reader *reader, const struct step *step, enum call_id id)
{
    const struct call_row *row = &call_rows[id];
    const char *known[MOST_PARAMETERS + 16] = {"expect"};
    size_t count = 1;
    for (size_t k = 0; k < row->count; k++)
        known[count++] = parameter_label(&row->parameters[k]);
    if (row->returns != OBJECT_CODE && row->returns != OBJECT_NOTHING)
        known[count++] = "name";
    if (makes_memory(row))
        known[count++] = "type";
    for (const char *const *key = query_keys; *key && call_is_query(id); key++)
        known[count++] = *key;

    for (size_t entry = 0; entry < param_count(step->keys); entry++) {
        struct suggestion suggestion = {.word = param_name(param_item(step->keys, entry))};
        size_t k = 0;
        while (k < count && strcmp(known[k], suggestion.word) != 0)
            k++;
        if (k < count)
            continue;
        for (k = 0; k < count; k++)
            suggestion_consider(&suggestion, known[k]);
        reader_unknown(reader, param_item(step->keys, entry), "key", &suggestion);
    }
}

static enum variable_type type_made_by(const struct call_row *row)
{
    static const enum variable_type types[OBJECT_TYPE_COUNT] = {
        [OBJECT_CONTEXT] = VARIABLE_CONTEXT, [OBJECT_QUEUE] = VARIABLE_QUEUE,
        [OBJECT_MEMORY] = VARIABLE_BUFFER,   [OBJECT_SAMPLER] = VARIABLE_SAMPLER,
        [OBJECT_PROGRAM] = VARIABLE_PROGRAM, [OBJECT_KERNEL] = VARIABLE_KERNEL,
        [OBJECT_EVENT] = VARIABLE_EVENT,     [OBJECT_SVM] = VARIABLE_SVM,
        [OBJECT_MAPPING] = VARIABLE_MAPPING, [OBJECT_ADDRESS] = VARIABLE_VALUE};
    return row->returns == OBJECT_MEMORY && !strstr(row->name, "Buffer") ? VARIABLE_IMAGE
                                                                         : types[row->returns];
}

/* As with other sizes, it is 0 where it needs a device and there is none yet. */
static uint64_t size_made_by(const struct reader *reader, const struct call_step *call)
{
    const struct operand *region = operand_named(call, "buffer_create_info");
    const struct operand *size = region->count ? &region->items[1] : operand_named(call, "size");
    int128_t bytes = 0;
    if (!size->formula || expr_contains(size->formula, EXPR_NAME))
        return UNKNOWN_SIZE;
    reader_constant(reader, size->formula, &bytes);
    return (uint64_t)bytes;
}

static void read_made(struct reader *reader, struct step *step, const struct call_step *call)
{
    const struct call_row *row = &call_rows[call->id];
    struct param name = param_find(step->keys, "name");
    struct param type = param_find(step->keys, "type");
    const uint64_t size = size_made_by(reader, call);
    if (makes_memory(row) && row->returns != OBJECT_MAPPING && size != UNKNOWN_SIZE &&
        call->id != CALL_clCreateSubBuffer) {
        struct script *script = reader->script;
        if (step->may_succeed)
            reader->live_bytes = capped_sum(reader->live_bytes, size);
        else
            script->refused_bytes = capped_sum(script->refused_bytes, size);
        script->device_bytes = max_u64(script->device_bytes, reader->live_bytes);
    }
    if (!param_present(name))
        return;
    step->makes_user_event = call->id == CALL_clCreateUserEvent;
    struct variable *made = step->made = reader_define_visible(reader, step, name, type_made_by(row));
    const struct operand *buffer = operand_named(call, "buffer");
    made->size = size;
    if (param_present(type))
        made->element = read_element(reader, type);
    else if (buffer->variable)
        made->element = buffer->variable->element;
    if (made->type == VARIABLE_MAPPING)
        made->flags = CL_MAP_READ | CL_MAP_WRITE;
    reader_state(reader, made)->ready = made->type == VARIABLE_SVM;
}

static void read_call(struct reader *reader, struct step *step)
{
    struct call_step *call = arena_alloc(reader->arena, 1, sizeof *call);
    call->id = call_named(param_name(step->keys));
    step->own = call;
    step->is_call = true;
    check_keys(reader, step, call->id);
    read_operands(reader, step, call);
    if (!reader_ok(reader))
        return;
    if (call_is_query(call->id))
        read_query(reader, step, call);
    read_made(reader, step, call);
    order_call(reader, step, call);
}

static void prepare_call(struct interpreter *interpreter, const struct step *step)
{
    interpreter->call = bind_call(interpreter, step);
}

static void run_call(struct interpreter *interpreter, const struct step *step)
{
    const struct call_step *call = step->own;
    if (call->ended && call->ended->type == VARIABLE_EVENT)
        event_unfollow(interpreter->test, run_handle(interpreter, call->ended)->object);
    if (call->query)
        run_query(interpreter, step, interpreter->call);
    else
        call_make(interpreter->test, interpreter->call);
    take_results(interpreter, step, interpreter->call);
}

static void read_together(struct reader *reader, struct step *step)
{
    if (param_count(step->keys) < 2 || param_count(step->keys) > MOST_TOGETHER)
        reader_fail(reader, step->keys, "this step takes 2 to %d calls", MOST_TOGETHER);
    step->body = read_list(reader, step->keys);
    for (const struct step *inner = step->body; inner && reader_ok(reader); inner = inner->next) {
        const struct call_step *call = inner->own;
        if (!inner->is_call || inner->code_count || call->query)
            reader_fail(reader, inner->keys,
                        "only call steps can be made together, with no `expect` and no query's answer");
        for (const struct step *other = step->body; other != inner && reader_ok(reader); other = other->next)
            if (call_uses(call, other->made) || call_uses(call, other->event))
                reader_fail(reader, inner->keys, "this call needs what another one makes at the same time");
    }
}

static void run_together(struct interpreter *interpreter, const struct step *step)
{
    struct call *calls = arena_alloc(&interpreter->scratch, param_count(step->keys), sizeof *calls);
    size_t count = 0;
    for (const struct step *inner = step->body; inner; inner = inner->next) {
        prepare_call(interpreter, inner);
        calls[count++] = *interpreter->call;
    }
    calls_make_together(interpreter->test, calls, count);
    for (const struct step *inner = step->body; inner; inner = inner->next) {
        take_results(interpreter, inner, calls++);
        if (inner->event)
            replace_event(interpreter, inner->event, interpreter->event);
        interpreter->event = NULL;
    }
}

/* clang-format off */
/* An argument's shape is not known before its call is, so any is taken here, and its texts are read later. */
static const struct key an_item = {"item", KEY_EITHER, .keys = (const struct key[]){
    {"text", KEY_TEXT, .help = "A name, a formula or a text."}, ITEMS("list", a_name, "Several."), {0}}};
static const struct key an_argument = {"argument", KEY_EITHER, .keys = (const struct key[]){
    {"text", KEY_TEXT, .help = "A name, a formula or a text."}, ITEMS("list", a_name, "Several."),
    {"mapping", KEY_MAP, "A struct's fields, or a type with its values.", .item = &an_item}, {0}}};

static const struct step_type call_type = {.read = read_call, .run = run_call, .prepare = prepare_call};

const struct key call_steps[] = {
#define CALL(name, ...) {#name, KEY_MAP, "Makes this call, with [its parameters as keys](steps.md#any-call).", \
                         .item = &an_argument, .meaning = &call_type},
#include "device/calls.def"
#undef CALL
    {"together", KEY_LIST, "Makes calls at the same moment, each on a host thread of its own.", .item = &a_step,
        .meaning = DOES(read_together, run_together)},
    {0},
};
/* clang-format on */
