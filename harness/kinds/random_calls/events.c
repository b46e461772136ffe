/* All user events are set before the host waits, since a driver may run even unrelated commands one after the
 * other. */
#include "kinds/random_calls/events.h"

enum {
    RECENT_NODES = 4
};

bool nodes_have(const struct node_set *set, const struct node *node)
{
    return set->bits[node->index / 64] >> node->index % 64 & 1;
}

void nodes_add(struct node_set *set, const struct node *node)
{
    set->bits[node->index / 64] |= UINT64_C(1) << node->index % 64;
}

void nodes_join(struct node_set *set, const struct node_set *other)
{
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= other->bits[i];
}

struct node *node_new(struct builder *builder, struct line *line)
{
    if (builder->node_count == MOST_NODES)
        die("a sequence has too many commands");
    struct node *node = arena_alloc(&builder->sequence->arena, 1, sizeof *node);
    node->index = builder->node_count++;
    node->line = line;
    nodes_add(&node->after, node);
    return builder->nodes[node->index] = node;
}

struct node *node_with_event(struct node *node)
{
    while (node->successor)
        node = node->successor;
    return node;
}

const struct name *node_event(struct builder *builder, struct node *node)
{
    if (node->queue && !node->line->event)
        node->line->event = name_new(builder, NAME_EVENT);
    return node->queue ? node->line->event : node->line->name;
}

struct node *node_draw(const struct builder *builder, const char *what)
{
    const size_t count = builder->node_count;
    return count ? node_with_event(
                       builder->nodes[count - 1 - draw(builder, what, min_u64(count, RECENT_NODES))])
                 : NULL;
}

static bool is_gated(const struct builder *builder, const struct node *node)
{
    for (size_t i = 0; i <= node->index; i++)
        if (builder->nodes[i]->is_unset && nodes_have(&node->after, builder->nodes[i]))
            return true;
    return false;
}

static void set_user_event(struct builder *builder, struct node *event)
{
    for (size_t i = event->index; i < builder->node_count; i++)
        if (builder->nodes[i]->callback && nodes_have(&builder->nodes[i]->after, event))
            line_add(builder, (struct line){.type = LINE_NOT_CALLED, .name = builder->nodes[i]->callback});
    line_call(builder, CALL_clSetUserEventStatus, TERMS(NAMED(event->line->name), N(CL_COMPLETE)));
    event->is_unset = false;
}

/* The newest goes first, which lets later commands overtake if the driver allows it. */
void set_user_events(struct builder *builder)
{
    for (size_t i = builder->node_count; i-- > 0;)
        if (builder->nodes[i]->is_unset)
            set_user_event(builder, builder->nodes[i]);
}

void note_flush(struct builder *builder, const struct queue_model *queue)
{
    for (size_t i = 0; i < builder->node_count; i++)
        builder->nodes[i]->is_flushed |= builder->nodes[i]->queue == queue;
}

void node_flush(struct builder *builder, const struct node *node)
{
    if (!node->queue || node->is_flushed)
        return;
    line_call(builder, CALL_clFlush, TERMS(NAMED(node->queue->held.name)));
    note_flush(builder, node->queue);
}

void note_end(struct builder *builder, const struct node *last)
{
    nodes_join(&builder->ended, &last->after);
    for (size_t i = 0; i <= last->index; i++) {
        struct node *node = builder->nodes[i];
        if (node->check && nodes_have(&builder->ended, node)) {
            line_add(builder, *node->check);
            node->check = NULL;
        }
    }
}

void host_finish(struct builder *builder, const struct queue_model *queue)
{
    set_user_events(builder);
    line_call(builder, CALL_clFinish, TERMS(NAMED(queue->held.name)));
    note_flush(builder, queue);
    for (size_t i = 0; i < builder->node_count; i++) {
        if (builder->nodes[i]->queue == queue) {
            builder->nodes[i]->was_awaited = true;
            note_end(builder, builder->nodes[i]);
        }
    }
}

static void wait_for_event(struct builder *builder, struct node *node)
{
    set_user_events(builder);
    const struct term events = term_list(builder, TERMS(NAMED(node_event(builder, node))));
    line_call(builder, CALL_clWaitForEvents, TERMS(ABSENT, events));
    node->was_awaited = true;
    note_end(builder, node);
}

static void wait_in_some_way(struct builder *builder, struct node *node)
{
    if (node->queue && node->queue->held.references &&
        feature_use(builder, USE_FINISH, draw(builder, "by finish", 2)))
        host_finish(builder, node->queue);
    else
        wait_for_event(builder, node_with_event(node));
}

void host_wait(struct builder *builder, struct node *node)
{
    if (!nodes_have(&builder->ended, node))
        wait_in_some_way(builder, node);
}

bool accesses_conflict(struct access a, struct access b)
{
    return a.storage && a.storage == b.storage && (a.writes || b.writes) && a.first < b.first + b.size &&
           b.first < a.first + a.size;
}

bool node_conflicts(const struct node *node, struct access access)
{
    return accesses_conflict(node->accesses[0], access) || accesses_conflict(node->accesses[1], access);
}

void host_wait_for_users(struct builder *builder, struct access access)
{
    for (size_t i = builder->node_count; i-- > 0;)
        if (node_conflicts(builder->nodes[i], access))
            host_wait(builder, builder->nodes[i]);
}

bool node_blocked(const struct node *node)
{
    const size_t blocking = parameter_of_type(node->line->call, PARAMETER_BLOCKING);
    return blocking < MOST_PARAMETERS && node->line->terms[blocking].number;
}

/* A `steps` case lets the host use a mapping only after a wait for the map itself, so a map keeps its event.
 */
void host_wait_for_map(struct builder *builder, struct node *map)
{
    if (!node_blocked(map) && !map->was_awaited)
        wait_in_some_way(builder, map);
}

void end_commands(struct builder *builder)
{
    set_user_events(builder);
    for (size_t slot = 0; slot < QUEUE_SLOTS; slot++)
        if (builder->queues[slot] && builder->queues[slot]->held.references &&
            feature_use(builder, USE_FINISH, true))
            host_finish(builder, builder->queues[slot]);
    for (size_t i = builder->node_count; i-- > 0;)
        host_wait(builder, builder->nodes[i]);
    for (size_t i = 0; i < builder->node_count; i++)
        if (builder->nodes[i]->callback)
            line_add(builder, (struct line){.type = LINE_CALLED, .name = builder->nodes[i]->callback});
}

void act_flush(struct builder *builder)
{
    if (builder->node_count)
        node_flush(builder, node_draw(builder, "event"));
}

void act_wait(struct builder *builder)
{
    if (builder->node_count)
        wait_for_event(builder, node_draw(builder, "event"));
}

void act_signal(struct builder *builder)
{
    for (size_t i = 0; i < builder->node_count; i++) {
        if (builder->nodes[i]->is_unset) {
            set_user_event(builder, builder->nodes[i]);
            return;
        }
    }
}

void act_status(struct builder *builder)
{
    struct node *node = node_draw(builder, "event");
    if (!node || !(node->was_awaited || is_gated(builder, node)))
        return;
    node_flush(builder, node);
    const struct name *event = node_event(builder, node);
    line_add(builder, (struct line){.type = node->was_awaited ? LINE_COMPLETE : LINE_PENDING, .name = event});
}

void act_event_callback(struct builder *builder)
{
    struct node *node = node_draw(builder, "event");
    if (!node || node->callback)
        return;
    node->callback = name_new(builder, NAME_CALLBACK);
    const struct name *event = node_event(builder, node);
    line_call(builder, CALL_clSetEventCallback, TERMS(NAMED(event), N(CL_COMPLETE), NAMED(node->callback)));
}
