/* Chooses a sequence's features and actions. */
#include "base/random.h"
#include "kinds/random_calls/builder.h"

#include <stdlib.h>

/* clang-format off */
const char *const call_feature_names[] = {
    "queues", "sub-buffers", "host-pointers", "large", "rectangles", "sub-buffer-boxes", "fills", "kernels",
    "maps", "invalidating-maps", "migration", "markers", "non-blocking", "user-events", "callbacks",
    "profiling", "null-events", "retains", "releases", "finish",
    "out-of-order", "images", "svm", "fine-svm", "programs", "clones", "stacked-barriers", NULL};
/* clang-format on */

enum {
    ALWAYS = CALL_FEATURES
};

static const struct action {
    void (*act)(struct builder *builder);
    uint32_t weight;
    uint32_t feature;
} actions[] = {
    {act_write, 8, ALWAYS},
    {act_read, 10, ALWAYS},
    {act_copy, 10, ALWAYS},
    {act_flush, 2, ALWAYS},
    {act_finish, 2, USE_FINISH},
    {act_wait, 1, ALWAYS},
    {act_status, 3, ALWAYS},
    {act_fill, 5, USE_FILLS},
    {act_launch, 14, USE_KERNELS},
    {act_map, 6, USE_MAPS},
    {act_unmap, 2, USE_MAPS},
    {act_touch, 4, USE_FINE_SVM},
    {act_migrate, 2, USE_MIGRATION},
    {act_marker, 3, USE_MARKERS},
    {act_signal, 2, USE_USER_EVENTS},
    {act_event_callback, 3, USE_CALLBACKS},
    {act_destructor, 1, USE_CALLBACKS},
    {act_retain_memory, 2, USE_RETAINS},
    {act_retain_queue, 1, USE_RETAINS},
    {act_retain_kernel, 1, USE_RETAINS},
    {act_release_memory, 4, USE_RELEASES},
    {act_release_queue, 4, USE_RELEASES},
    {act_release_kernel, 3, USE_RELEASES},
};

/* With some features off in each sequence, one defect does not hide all the others. */
static uint32_t draw_features(const struct builder *builder)
{
    /* How often a feature is on, where that is not five times in eight. */
    static const uint8_t eighths[SEEDED_FEATURES] = {
        [USE_QUEUES] = 7, [USE_NON_BLOCKING] = 7, [USE_FINISH] = 3,
        [USE_LARGE] = 2,  [USE_PROFILING] = 2,    [USE_SUB_BUFFER_BOXES] = 1};
    uint32_t features = builder->recipe->with;
    for (uint32_t feature = 0; feature < SEEDED_FEATURES; feature++) {
        if (draw_fixed(builder, "feature", feature, 8) < (eighths[feature] ? eighths[feature] : 5))
            features |= 1U << feature;
    }
    return features;
}

static uint32_t weight_of(const struct builder *builder, const struct action *action)
{
    return action->feature == ALWAYS || builder->enabled >> action->feature & 1 ? action->weight : 0;
}

static void act_at_random(struct builder *builder)
{
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        total += weight_of(builder, &actions[i]);
    const struct action *action = actions;
    for (uint64_t left = draw(builder, "action", total); left >= weight_of(builder, action); action++)
        left -= weight_of(builder, action);
    if (action->feature != ALWAYS && !feature_is_on(builder, action->feature))
        return;
    const size_t before = builder->line_count;
    action->act(builder);
    if (action->feature != ALWAYS)
        feature_use(builder, action->feature, builder->line_count > before);
}

static void play(struct builder *builder, size_t place)
{
    const size_t size = builder->recipe->size;
    const size_t before = builder->line_count;
    builder->stream = random_at(hash_text(builder->recipe->seed, "actions"), place);
    if (place < size)
        act_at_random(builder);
    else if (builder->memories[place - size].held.references)
        transfer_whole(builder, &builder->memories[place - size], false);
    builder->sequence->has_effect[place] = builder->line_count > before;
}

void sequence_generate(struct sequence *sequence, const struct sequence_recipe *recipe)
{
    *sequence = (struct sequence){.version = 110};
    struct builder *builder = xcalloc(1, sizeof *builder);
    builder->sequence = sequence;
    builder->recipe = recipe;
    builder->end = &sequence->lines;
    builder->enabled = draw_features(builder);
    builder->context = name_new(builder, NAME_CONTEXT);
    builder->device = name_new(builder, NAME_DEVICE);
    builder->shared_program = name_new(builder, NAME_SHARED_PROGRAM);
    builder->queues[0] = arena_alloc(&sequence->arena, 1, sizeof(struct queue_model));
    builder->queues[0]->held = (struct held){name_new(builder, NAME_FIRST_QUEUE), OBJECT_QUEUE, 1};

    for (size_t place = 0; place < recipe->size + MEMORY_SLOTS; place++)
        if (!recipe->dropped[place])
            play(builder, place);
    builder->stream = hash_text(recipe->seed, "end");
    for (size_t slot = 0; slot < MEMORY_SLOTS; slot++)
        memory_unmap(builder, &builder->memories[slot]);
    end_commands(builder);
    if (sequence->used >> USE_KERNELS & 1)
        sequence->source = launches_source(&sequence->arena, sequence->used >> USE_IMAGES & 1);
    free(builder);
}

void sequence_release(struct sequence *sequence)
{
    arena_release(&sequence->arena);
}
