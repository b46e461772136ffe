/* Queues and events. The model knows which user events hold each command back, which tells a case that would
 * wait for ever from a driver that hangs. */
#include "kinds/steps/reader.h"

enum {
    MOST_USER_EVENTS = 64
};

static const char *gate_name(struct reader *reader, gates set)
{
    for (size_t k = 0; k < reader->script->object_count; k++)
        if (reader->states[k].gate & set)
            return reader->script->objects[k]->name;
    return "";
}

/* For each step in which the host waits. */
static void block(struct reader *reader, const struct step *step, gates holding)
{
    reader->awaited = step->index + 1;
    if ((holding & reader->unset) && !step->may_be_invalid)
        reader_fail(reader, step->keys,
                    "this step would wait for ever: the user event `%s` is not signalled yet",
                    gate_name(reader, holding & reader->unset));
    if ((holding & reader->failed) && !step->may_fail && step->type != STEP_FINISH)
        reader_fail(reader, step->keys, "this step depends on the failed event `%s`, so it needs an `expect`",
                    gate_name(reader, holding & reader->failed));
}

static gates read_events(struct reader *reader, struct step *step, struct param names)
{
    gates holding = 0;
    step->list_count = param_count(names);
    step->list = arena_alloc(reader->arena, step->list_count, sizeof(struct object *));
    for (size_t k = 0; k < step->list_count; k++) {
        step->list[k] = reader_find(reader, param_item(names, k), TYPE_BIT(OBJECT_EVENT));
        holding |= reader_state(reader, step->list[k])->holding;
    }
    return holding;
}

static void read_queue_name(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "queue");
    if (param_present(name))
        step->queue = reader_find(reader, name, TYPE_BIT(OBJECT_QUEUE));
}

static bool is_in_order(const struct object *queue)
{
    return !queue || !(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

/* The host has seen the command `last` end, and with it those before it in an in-order queue. */
static void arrive(struct reader *reader, const struct step *last, bool whole_queue)
{
    for (size_t k = 0; k < reader->script->object_count; k++) {
        const struct step *maker = reader->states[k].maker;
        if (maker && maker->queue == last->queue && maker->index <= last->index)
            reader->states[k].ready |= maker == last || whole_queue || is_in_order(last->queue);
    }
}

void read_order(struct reader *reader, struct step *step)
{
    read_queue_name(reader, step);
    struct state *queue = reader_state(reader, step->queue);
    gates holding = read_events(reader, step, param_at(step->keys, "wait")) | queue->holding;
    if ((step->type == STEP_MARKER || step->type == STEP_BARRIER) && step->list_count == 0)
        holding |= queue->pending;
    if (step->blocking) {
        block(reader, step, holding);
        arrive(reader, step, false);
    }
    step->settles = (step_expects(step, CL_SUCCESS) || step_expects_resource_error(step)) &&
                    !step->blocking && !(holding & (reader->unset | reader->failed));
    step->held_back = (holding & reader->unset) != 0;
    if (step->may_succeed) {
        queue->pending |= holding;
        if (is_in_order(step->queue) || step->type == STEP_BARRIER)
            queue->holding = holding;
    }
    if (step->type != STEP_CHECK && param_present(param_at(step->keys, "event"))) {
        step->event = reader_define(reader, step, param_at(step->keys, "event"), OBJECT_EVENT);
        reader_state(reader, step->event)->holding = holding;
    }
}

void read_own_queue_use(struct reader *reader, struct step *step)
{
    block(reader, step, reader->own_queue.holding);
}

void read_queue(struct reader *reader, struct step *step)
{
    step->made = reader_define(reader, step, param_at(step->keys, "name"), OBJECT_QUEUE);
    if (as_flag(param_at(step->keys, "out_of_order")))
        step->made->flags |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if (as_flag(param_at(step->keys, "profiling")))
        step->made->flags |= CL_QUEUE_PROFILING_ENABLE;
    reader->script->has_queues = true;
}

void read_flush_or_finish(struct reader *reader, struct step *step)
{
    read_queue_name(reader, step);
    if (step->type == STEP_FINISH) {
        block(reader, step, reader_state(reader, step->queue)->pending);
        arrive(reader, step, true);
    }
}

void read_user_event(struct reader *reader, struct step *step)
{
    step->made = reader_define(reader, step, param_at(step->keys, "name"), OBJECT_EVENT);
    if (reader->user_events == MOST_USER_EVENTS) {
        reader_fail(reader, step->keys, "a case may have at most %d user events", MOST_USER_EVENTS);
        return;
    }
    struct state *state = reader_state(reader, step->made);
    state->gate = state->holding = UINT64_C(1) << reader->user_events++;
    reader->unset |= state->gate;
}

void read_signal(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "event");
    step->subject = reader_find(reader, name, TYPE_BIT(OBJECT_EVENT));
    gates gate = reader_state(reader, step->subject)->gate;
    if (step_must_be_possible(step)) {
        if (!gate)
            reader_fail(reader, name, "`%s` is not a user event", step->subject->name);
        if (!(gate & reader->unset) || step->subject->index < reader->round_start)
            reader_fail(reader, name, "`%s` would be signalled twice", step->subject->name);
    }
    if (step->may_succeed) {
        reader->unset &= ~gate;
        reader->failed |= as_error(param_at(step->keys, "status")) == CL_SUCCESS ? 0 : gate;
        step->flushes_all = !reader->failed;
    }
}

void read_wait(struct reader *reader, struct step *step)
{
    block(reader, step, read_events(reader, step, param_at(step->keys, "events")));
    if (step->list_count == 0 && step_must_be_possible(step))
        reader_fail(reader, step->keys, "there is no event to wait for");
    for (size_t k = 0; k < step->list_count && reader_ok(reader); k++) {
        const struct state *event = reader_state(reader, step->list[k]);
        if (!event->gate)
            arrive(reader, event->maker, false);
    }
}

void read_status(struct reader *reader, struct step *step)
{
    step->subject = reader_find(reader, param_at(step->keys, "event"), TYPE_BIT(OBJECT_EVENT));
    if (!reader_ok(reader))
        return;
    const struct state *event = reader_state(reader, step->subject);
    const bool held = (event->holding & reader->unset) != 0;
    const bool awaited = event->gate || event->maker->settles || event->maker->index < reader->awaited;
    const bool pending = as_choice(param_at(step->keys, "is")) == STATUS_PENDING;
    if (pending && !held)
        reader_fail(reader, step->keys, "no user event holds `%s` back, so it may have ended already",
                    step->subject->name);
    if (!pending && (!awaited || (held && !(event->holding & reader->failed))))
        reader_fail(reader, step->keys, "no earlier step waits for `%s`, so it may not have ended yet",
                    step->subject->name);
    reader->script->checks = true;
}

static gates all_pending(const struct reader *reader)
{
    gates pending = reader->own_queue.pending;
    for (size_t k = 0; k < reader->script->object_count; k++)
        pending |= reader->states[k].pending;
    return pending;
}

static void need_no_mapping_of(struct reader *reader, struct param name, const struct object *buffer)
{
    for (size_t k = 0; k < reader->script->object_count; k++) {
        const struct object *other = reader->script->objects[k];
        if (other->type == OBJECT_MAPPING && other->parent == buffer && !reader->states[k].gone)
            reader_fail(reader, name, "`%s` is still mapped as `%s`", buffer->name, other->name);
    }
}

void read_release(struct reader *reader, struct step *step)
{
    step->list_count = param_count(step->keys);
    step->list = arena_alloc(reader->arena, step->list_count, sizeof(struct object *));
    for (size_t k = 0; k < step->list_count; k++) {
        struct param name = param_item(step->keys, k);
        struct object *object = step->list[k] = reader_find(
            reader, name, TYPE_BIT(OBJECT_BUFFER) | TYPE_BIT(OBJECT_QUEUE) | TYPE_BIT(OBJECT_EVENT));
        gates waited_for = all_pending(reader) & reader->unset;
        if (object->type == OBJECT_EVENT ? waited_for & reader_state(reader, object)->gate : waited_for)
            reader_fail(reader, name, "this release is undefined while commands wait for the user event `%s`",
                        gate_name(reader, waited_for));
        need_no_mapping_of(reader, name, object);
        if (object->type == OBJECT_BUFFER && !object->parent)
            reader->live_bytes -= min_u64(reader->live_bytes, object->size);
        if (object->type == OBJECT_BUFFER && (object->flags & HOST_POINTER_FLAGS) &&
            !(reader->unset | reader->failed))
            reader->lent_bytes -= min_u64(reader->lent_bytes, object->size);
        reader_end(reader, object, name, "released");
    }
}
