/* Enqueues commands, with the calls that add whatever order is missing.
 *
 * Only what every driver must do is relied on. A queue is flushed before another waits for its command, and a
 * blocking write says nothing of when it ends. */
#include "kinds/random_calls/events.h"

#include <string.h>

enum {
    MOST_USER_EVENTS = 40 /* so that the sequence fits a `steps` case */
};

static size_t draw_queue_slot(const struct builder *builder, const char *what)
{
    const size_t count = 2 + draw_fixed(builder, "queues", 0, QUEUE_SLOTS - 1);
    return feature_is_on(builder, USE_QUEUES) ? draw(builder, what, count) : 0;
}

static struct queue_model *draw_queue(struct builder *builder, const char *what)
{
    const size_t slot = draw_queue_slot(builder, what);
    if (builder->queues[slot] && builder->queues[slot]->held.references)
        return builder->queues[slot];
    struct queue_model *queue = arena_alloc(&builder->sequence->arena, 1, sizeof *queue);
    feature_use(builder, USE_QUEUES, true);
    queue->out_of_order = feature_use(builder, USE_OUT_OF_ORDER, slot != 2);
    const uint64_t properties = (queue->out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) |
                                (feature_use(builder, USE_PROFILING, true) ? CL_QUEUE_PROFILING_ENABLE : 0);
    queue->held = line_create(builder, NAME_QUEUE, CALL_clCreateCommandQueue,
                              TERMS(NAMED(builder->context), NAMED(builder->device), N(properties)));
    return builder->queues[slot] = queue;
}

/* The one place where a command is added. `waits` holds only nodes that have their event. */
static struct node *submit(struct builder *builder, struct queue_model *queue, const struct command *command,
                           const struct node_set *waits)
{
    const size_t earlier = builder->node_count;
    struct term *list = arena_alloc(&builder->sequence->arena, earlier + 1, sizeof *list);
    size_t count = 0;
    struct node_set after = queue->fence;
    for (size_t i = 0; i < earlier; i++) {
        struct node *other = builder->nodes[i];
        if (!nodes_have(waits, other))
            continue;
        if (other->queue != queue)
            node_flush(builder, other);
        list[count++] = NAMED(node_event(builder, other));
        nodes_join(&after, &other->after);
    }
    const bool is_barrier = command->call == CALL_clEnqueueBarrierWithWaitList;
    if (!count && (is_barrier || command->call == CALL_clEnqueueMarkerWithWaitList))
        nodes_join(&after, &queue->commands);

    struct line *line = line_call(builder, command->call, TERMS(NAMED(queue->held.name)));
    for (size_t i = 0; i < command->count; i++)
        line->terms[1 + i] = command->terms[i];
    line->terms[parameter_named(command->call, "event_wait_list")] = term_list(builder, list, count);
    line->passes_no_event = feature_use(builder, USE_NULL_EVENTS, draw(builder, "null event", 3) > 0);

    struct node *node = node_new(builder, line);
    node->queue = queue;
    node->accesses[0] = command->accesses[0];
    node->accesses[1] = command->accesses[1];
    node->check = command->check;
    nodes_join(&node->after, &after);
    nodes_join(&queue->commands, &node->after);
    if (is_barrier || !queue->out_of_order)
        queue->fence = node->after;
    return node;
}

static bool is_map(const struct node *node)
{
    return call_rows[node->line->call].returns == OBJECT_MAPPING || node->line->call == CALL_clEnqueueSVMMap;
}

static void release_events(struct builder *builder, const struct node_set *waits, struct node *waiter)
{
    for (size_t i = 0; i < waiter->index; i++) {
        struct node *node = builder->nodes[i];
        if (!nodes_have(waits, node) || node->is_unset || is_map(node) ||
            !feature_use(builder, USE_RELEASES, draw(builder, "release events", 2)))
            continue;
        line_call(builder, CALL_clReleaseEvent, TERMS(NAMED(node_event(builder, node))))->is_last_release =
            true;
        node->successor = waiter;
    }
}

static struct node *submit_mark(struct builder *builder, struct queue_model *queue, bool is_barrier,
                                const struct node_set *waits)
{
    const struct command mark = {.call = is_barrier ? CALL_clEnqueueBarrierWithWaitList
                                                    : CALL_clEnqueueMarkerWithWaitList};
    struct node_set list = *waits;
    const bool has_list = memcmp(&list, &(struct node_set){0}, sizeof list) != 0;
    if (is_barrier && has_list && queue->out_of_order && queue->barrier &&
        !nodes_have(&builder->ended, queue->barrier) && !feature_use(builder, USE_STACKED_BARRIERS, true))
        nodes_add(&list, node_with_event(queue->barrier));
    struct node *node = submit(builder, queue, &mark, &list);
    queue->barrier = is_barrier ? node : queue->barrier;
    return node;
}

/* The fewest events that put a command of this queue after all that it conflicts with. */
static struct node_set missing_order(const struct builder *builder, const struct queue_model *queue,
                                     const struct command *command)
{
    struct node_set missing = {0};
    struct node_set known = builder->ended;
    nodes_join(&known, &queue->fence);
    for (size_t i = builder->node_count; i-- > 0;) {
        struct node *node = builder->nodes[i];
        if (nodes_have(&known, node) ||
            !(node_conflicts(node, command->accesses[0]) || node_conflicts(node, command->accesses[1])))
            continue;
        nodes_add(&missing, node_with_event(node));
        nodes_join(&known, &node_with_event(node)->after);
    }
    return missing;
}

/* Brings the order about in one of several ways, and returns what is left for the command's wait list. */
static struct node_set arrange_order(struct builder *builder, struct queue_model *queue,
                                     const struct command *command)
{
    enum {
        BY_HOST,
        BY_BARRIER,
        BY_MARKER,
        BY_WHOLE_QUEUE,
        WAYS = 10
    };
    const uint64_t way = draw(builder, "way", WAYS);
    const struct node_set missing = missing_order(builder, queue, command);
    const struct node_set none = {0};
    struct node *first = NULL;
    for (size_t i = builder->node_count; i-- > 0;) {
        first = nodes_have(&missing, builder->nodes[i]) ? builder->nodes[i] : first;
        if (way == BY_HOST && first)
            host_wait(builder, first);
    }
    if (!first || way == BY_HOST)
        return none;
    if (!feature_use(builder, USE_MARKERS, way <= BY_WHOLE_QUEUE))
        return missing;

    struct node_set waits = {0};
    if (way == BY_BARRIER) {
        submit_mark(builder, queue, true, &missing);
    } else if (way == BY_MARKER) {
        nodes_add(&waits, submit_mark(builder, draw_queue(builder, "marker's queue"), false, &missing));
    } else {
        if (first->queue->held.references)
            submit_mark(builder, first->queue, first->queue == queue, &none);
        struct node *mark = builder->nodes[builder->node_count - 1];
        waits = missing_order(builder, queue, command);
        if (nodes_have(&waits, first) && nodes_have(&mark->after, first) && !mark->successor) {
            waits.bits[first->index / 64] &= ~(UINT64_C(1) << first->index % 64);
            nodes_add(&waits, mark);
        }
    }
    return waits;
}

static struct node *user_event(struct builder *builder)
{
    struct line *line = line_call(builder, CALL_clCreateUserEvent, TERMS(NAMED(builder->context)));
    line->name = name_new(builder, NAME_USER_EVENT);
    struct node *event = node_new(builder, line);
    event->is_unset = true;
    builder->user_events++;
    return event;
}

struct node *enqueue(struct builder *builder, const struct command *command)
{
    const size_t blocking = parameter_of_type(command->call, PARAMETER_BLOCKING);
    const uint64_t odds = 2 + 3 * draw_fixed(builder, "blocking", 0, 4);
    const bool blocks = blocking < MOST_PARAMETERS &&
                        !feature_use(builder, USE_NON_BLOCKING, draw(builder, "blocking", odds) > 0);
    struct queue_model *queue = draw_queue(builder, "queue");
    struct node_set waits = arrange_order(builder, queue, command);
    if (builder->node_count && draw(builder, "needless wait", 8) == 0)
        nodes_add(&waits, node_draw(builder, "needless event"));
    if (blocks)
        set_user_events(builder);
    else if (feature_use(builder, USE_USER_EVENTS,
                         builder->user_events < MOST_USER_EVENTS && draw(builder, "gate", 4) == 0))
        nodes_add(&waits, user_event(builder));

    struct node *node = submit(builder, queue, command, &waits);
    if (blocking < MOST_PARAMETERS)
        node->line->terms[blocking] = N(blocks);
    /* What returns data to the host has ended. A write may only have taken a copy of its data. */
    if (blocks && (command->check || is_map(node)))
        note_end(builder, node);
    release_events(builder, &waits, node);
    return node;
}

void act_marker(struct builder *builder)
{
    struct node_set waits = {0};
    if (builder->node_count && draw(builder, "with a list", 2)) {
        nodes_add(&waits, node_draw(builder, "one event"));
        nodes_add(&waits, node_draw(builder, "another event"));
    }
    struct queue_model *queue = draw_queue(builder, "queue");
    release_events(builder, &waits, submit_mark(builder, queue, draw(builder, "barrier", 2), &waits));
}

void act_finish(struct builder *builder)
{
    host_finish(builder, draw_queue(builder, "queue"));
}

/* The test's own queue stays as it is. */
static struct queue_model *draw_made_queue(const struct builder *builder)
{
    const struct node *recent = node_draw(builder, "event");
    return recent && recent->queue != builder->queues[0] ? recent->queue : NULL;
}

void act_retain_queue(struct builder *builder)
{
    struct queue_model *queue = draw_made_queue(builder);
    if (queue)
        held_retain(builder, &queue->held);
}

void act_release_queue(struct builder *builder)
{
    struct queue_model *queue = draw_made_queue(builder);
    if (!queue || !queue->held.references)
        return;
    if (draw(builder, "flush first", 2))
        node_flush(builder, node_draw(builder, "event"));
    held_release(builder, &queue->held);
    if (queue->held.references)
        return;
    note_flush(builder, queue);
    /* Should the test stop early, only their events tell when these have done with the host's memory. */
    for (size_t i = 0; i < builder->node_count; i++)
        builder->nodes[i]->line->passes_no_event &= builder->nodes[i]->queue != queue;
}
