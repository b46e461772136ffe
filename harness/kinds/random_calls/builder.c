/* Random draws, names and lines. */
#include "kinds/random_calls/builder.h"

#include "base/random.h"

#include <string.h>

uint64_t draw(const struct builder *builder, const char *what, uint64_t count)
{
    return hash_text(builder->stream, what) % count;
}

uint64_t draw_fixed(const struct builder *builder, const char *what, size_t slot, uint64_t count)
{
    return random_at(hash_text(builder->recipe->seed, what), slot) % count;
}

uint64_t draw_apart(struct builder *builder, const char *what, size_t slot)
{
    const uint64_t outer = builder->stream;
    builder->stream = random_at(hash_text(outer, what), slot);
    return outer;
}

bool feature_is_on(const struct builder *builder, enum call_feature feature)
{
    return (builder->enabled & ~builder->recipe->without) >> feature & 1;
}

bool feature_use(struct builder *builder, enum call_feature feature, bool wanted)
{
    const bool is_used = wanted && feature_is_on(builder, feature);
    builder->sequence->used |= (uint32_t)is_used << feature;
    return is_used;
}

const struct name *name_new(struct builder *builder, enum name_type type)
{
    static const char *const prefixes[NAME_TYPES] = {
        "context", "device", "queue", "program", "queue",    "buffer", "image",  "sampler",
        "program", "kernel", "event", "gate",    "callback", "host",   "mapped", "svm"};
    struct arena *arena = &builder->sequence->arena;
    struct name *name = arena_alloc(arena, 1, sizeof *name);
    *name = (struct name){type, builder->sequence->name_count++, prefixes[type]};
    if (type > NAME_SHARED_PROGRAM)
        name->text = arena_printf(arena, "%s%" PRIu32, prefixes[type], ++builder->names_of_type[type]);
    return name;
}

static const void *kept_copy(struct builder *builder, const void *items, size_t count, size_t size)
{
    return memcpy(arena_alloc(&builder->sequence->arena, count, size), items, count * size);
}

struct term term_list(struct builder *builder, const struct term *items, size_t count)
{
    if (!count)
        return ABSENT;
    return (struct term){TERM_LIST, .data = kept_copy(builder, items, count, sizeof *items), .count = count};
}

struct term term_sizes(struct builder *builder, const size_t sizes[3])
{
    return term_list(builder, TERMS(N(sizes[0]), N(sizes[1]), N(sizes[2])));
}

struct term term_uints(struct builder *builder, const uint32_t *numbers, size_t count)
{
    return (struct term){TERM_UINTS, .data = kept_copy(builder, numbers, count, sizeof *numbers),
                         .count = count};
}

uint8_t *bytes_new(struct builder *builder, size_t size)
{
    return arena_alloc(&builder->sequence->arena, size, 1);
}

uint8_t *bytes_drawn(struct builder *builder, const char *what, size_t size)
{
    const uint32_t both = (uint32_t)draw(builder, what, (uint64_t)DATA_MODULUS * (DATA_MODULUS - 1));
    const uint32_t step = 1 + both / DATA_MODULUS;
    uint8_t *bytes = bytes_new(builder, size);
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)((step * i + both) % DATA_MODULUS);
    return bytes;
}

struct line *line_add(struct builder *builder, struct line line)
{
    struct line *added = arena_alloc(&builder->sequence->arena, 1, sizeof *added);
    *added = line;
    *builder->end = added;
    builder->end = &added->next;
    builder->line_count++;
    return added;
}

struct line *line_call(struct builder *builder, enum call_id call, const struct term *terms, size_t count)
{
    struct line *line = line_add(builder, (struct line){.type = LINE_CALL, .call = call});
    memcpy(line->terms, terms, count * sizeof *terms);
    builder->sequence->version = (uint32_t)max_u64(builder->sequence->version, call_rows[call].since);
    return line;
}

struct held line_create(struct builder *builder, enum name_type type, enum call_id call,
                        const struct term *terms, size_t count)
{
    struct line *line = line_call(builder, call, terms, count);
    line->name = name_new(builder, type);
    return (struct held){line->name, call_rows[call].returns, 1};
}

struct term line_host(struct builder *builder, const uint8_t *bytes, size_t size)
{
    const struct name *name = name_new(builder, NAME_HOST);
    line_add(builder, (struct line){.type = LINE_HOST, .name = name, .size = size, .bytes = bytes});
    return AT(name, 0, size);
}

void held_retain(struct builder *builder, struct held *held)
{
    if (!held->references)
        return;
    line_call(builder, object_classes[held->type].retain, TERMS(NAMED(held->name)));
    held->references++;
}

/* OpenCL leaves it undefined to release anything but an event while commands wait for a user event. */
void held_release(struct builder *builder, struct held *held)
{
    if (!held->references)
        return;
    set_user_events(builder);
    line_call(builder, object_classes[held->type].release, TERMS(NAMED(held->name)))->is_last_release =
        --held->references == 0;
}
