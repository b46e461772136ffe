/* The model of queues and events. It knows which user events hold each command back, which tells a case that
 * would wait for ever from a driver that hangs. */
#include "kinds/steps/reader.h"

enum {
    MOST_USER_EVENTS = 64
};

static const char *gate_name(struct reader *reader, gates set)
{
    for (size_t k = 0; k < reader->script->variable_count; k++)
        if (reader->states[k].gate & set)
            return reader->script->variables[k]->name;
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
    if ((holding & reader->failed) && !step->may_fail && !step->finishes)
        reader_fail(reader, step->keys, "this step depends on the failed event `%s`, so it needs an `expect`",
                    gate_name(reader, holding & reader->failed));
}

void read_events(struct reader *reader, struct step *step, struct param names)
{
    step->list_count = param_count(names);
    step->list = arena_alloc(reader->arena, step->list_count, sizeof(struct variable *));
    for (size_t k = 0; k < step->list_count; k++)
        step->list[k] = reader_find(reader, param_item(names, k), TYPE_BIT(VARIABLE_EVENT));
}

static gates holding_of_list(struct reader *reader, const struct step *step)
{
    gates holding = 0;
    for (size_t k = 0; k < step->list_count; k++)
        holding |= reader_state(reader, step->list[k])->holding;
    return holding;
}

void read_queue_name(struct reader *reader, struct step *step)
{
    struct param name = param_at(step->keys, "queue");
    if (param_present(name))
        step->queue = reader_find(reader, name, TYPE_BIT(VARIABLE_QUEUE));
}

static bool is_in_order(const struct variable *queue)
{
    return !queue || !(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

/* The host has seen the command `last` end, and with it those before it in an in-order queue. */
static void arrive(struct reader *reader, const struct step *last, bool whole_queue)
{
    for (size_t k = 0; k < reader->script->variable_count; k++) {
        const struct step *maker = reader->states[k].maker;
        if (maker && maker->queue == last->queue && maker->index <= last->index)
            reader->states[k].ready |= maker == last || whole_queue || is_in_order(last->queue);
    }
}

void order_command(struct reader *reader, struct step *step, struct param event)
{
    struct state *queue = reader_state(reader, step->queue);
    gates holding = holding_of_list(reader, step) | queue->holding;
    if (step->joins && step->list_count == 0)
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
        if (is_in_order(step->queue) || step->fences)
            queue->holding = holding;
    }
    if (param_present(event)) {
        step->event = reader_define(reader, step, event, VARIABLE_EVENT);
        reader_state(reader, step->event)->holding = holding;
    }
}

void read_order(struct reader *reader, struct step *step)
{
    read_queue_name(reader, step);
    read_events(reader, step, param_at(step->keys, "wait"));
    order_command(reader, step, param_find(step->keys, "event"));
}

void read_own_queue_use(struct reader *reader, struct step *step)
{
    block(reader, step, reader->own_queue.holding);
}

void order_finish(struct reader *reader, struct step *step)
{
    step->finishes = true;
    block(reader, step, reader_state(reader, step->queue)->pending);
    arrive(reader, step, true);
}

void order_user_event(struct reader *reader, const struct step *step)
{
    if (reader->user_events == MOST_USER_EVENTS) {
        reader_fail(reader, step->keys, "a case may have at most %d user events", MOST_USER_EVENTS);
        return;
    }
    struct state *state = reader_state(reader, step->made);
    state->gate = state->holding = UINT64_C(1) << reader->user_events++;
    reader->unset |= state->gate;
}

void order_signal(struct reader *reader, struct step *step, struct param name, bool fails)
{
    gates gate = reader_state(reader, step->subject)->gate;
    if (step_must_be_possible(step)) {
        if (!gate)
            reader_fail(reader, name, "`%s` is not a user event", step->subject->name);
        if (!(gate & reader->unset) || step->subject->index < reader->round_start)
            reader_fail(reader, name, "`%s` would be signalled twice", step->subject->name);
    }
    if (step->may_succeed) {
        reader->unset &= ~gate;
        reader->failed |= fails ? gate : 0;
        step->flushes_all = !reader->failed;
    }
}

void order_wait(struct reader *reader, const struct step *step)
{
    block(reader, step, holding_of_list(reader, step));
    for (size_t k = 0; k < step->list_count && reader_ok(reader); k++) {
        const struct state *event = reader_state(reader, step->list[k]);
        if (!event->gate && event->maker)
            arrive(reader, event->maker, false);
    }
}

static gates all_pending(const struct reader *reader)
{
    gates pending = reader->own_queue.pending;
    for (size_t k = 0; k < reader->script->variable_count; k++)
        pending |= reader->states[k].pending;
    return pending;
}

static void need_no_mapping_of(struct reader *reader, struct param name, const struct variable *buffer)
{
    for (size_t k = 0; k < reader->script->variable_count; k++) {
        const struct variable *other = reader->script->variables[k];
        if (other->type == VARIABLE_MAPPING && other->parent == buffer && !reader->states[k].gone)
            reader_fail(reader, name, "`%s` is still mapped as `%s`", buffer->name, other->name);
    }
}

void order_release(struct reader *reader, struct variable *variable, struct param name)
{
    gates waited_for = all_pending(reader) & reader->unset;
    if (variable->type == VARIABLE_EVENT ? waited_for & reader_state(reader, variable)->gate : waited_for)
        reader_fail(reader, name, "this release is undefined while commands wait for the user event `%s`",
                    gate_name(reader, waited_for));
    need_no_mapping_of(reader, name, variable);
    if (variable->type == VARIABLE_BUFFER && !variable->parent)
        reader->live_bytes -= min_u64(reader->live_bytes, variable->size);
    if (variable->type == VARIABLE_BUFFER && (variable->flags & HOST_POINTER_FLAGS) &&
        !(reader->unset | reader->failed))
        reader->lent_bytes -= min_u64(reader->lent_bytes, variable->size);
    reader_end(reader, variable, name, "released");
}
