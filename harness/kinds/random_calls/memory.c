/* Buffers, sub-buffers, images and SVM blocks: their creation, mapping and release.
 *
 * The seed fixes what each slot holds. An action that finds its slot empty creates the object anew. */
#include "kinds/random_calls/builder.h"

#include <string.h>

enum {
    FIRST_SUB_BUFFER = 2,
    FIRST_IMAGE = 4,
    FIRST_SVM = 6,
    /* Sub-buffers begin at multiples of these. Five of the larger are fewer than 2^16 work-items. */
    SMALL_UNIT = 512,
    LARGE_UNIT = 3 * 4096
};

static uint32_t slot_type(size_t slot)
{
    return slot >= FIRST_SVM ? SVM_BLOCKS : slot >= FIRST_IMAGE ? IMAGES : BUFFERS;
}

bool memory_is(const struct memory *memory, uint32_t types)
{
    return types >> memory->held.name->type & 1;
}

static size_t unit_of(struct builder *builder)
{
    return feature_use(builder, USE_LARGE, true) ? LARGE_UNIT : SMALL_UNIT;
}

static size_t root_size(struct builder *builder, size_t slot)
{
    const size_t unit = unit_of(builder);
    const size_t odd = draw_fixed(builder, "is odd", slot, 2) * draw_fixed(builder, "odd", slot, SMALL_UNIT);
    return (2 + draw_fixed(builder, "units", slot, 3)) * unit + odd;
}

static void give_storage(struct builder *builder, struct memory *memory, size_t size)
{
    memory->bytes = bytes_new(builder, size);
    memory->extent = (struct access){.storage = memory->bytes, .size = size};
}

/* The `host_ptr` for these flags, whose data the model takes too. */
static struct term initial_data(struct builder *builder, struct memory *memory, uint64_t flags)
{
    if (!(flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)))
        return ABSENT;
    const uint8_t *bytes = bytes_drawn(builder, "initial data", memory->extent.size);
    memcpy(memory->bytes, bytes, memory->extent.size);
    return line_host(builder, bytes, memory->extent.size);
}

static uint64_t draw_flags(struct builder *builder, size_t slot)
{
    static const uint64_t choices[] = {CL_MEM_COPY_HOST_PTR,
                                       CL_MEM_COPY_HOST_PTR,
                                       CL_MEM_READ_WRITE,
                                       CL_MEM_USE_HOST_PTR,
                                       CL_MEM_USE_HOST_PTR,
                                       CL_MEM_ALLOC_HOST_PTR,
                                       CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR};
    const uint64_t flags = choices[draw_fixed(builder, "flags", slot, COUNT_OF(choices))];
    const bool is_plain = !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR));
    return is_plain || feature_use(builder, USE_HOST_POINTERS, true) ? flags : CL_MEM_COPY_HOST_PTR;
}

static void create_buffer(struct builder *builder, struct memory *memory, size_t slot)
{
    const uint64_t flags = draw_flags(builder, slot);
    give_storage(builder, memory, root_size(builder, slot));
    const struct term data = initial_data(builder, memory, flags);
    memory->held = line_create(builder, NAME_BUFFER, CALL_clCreateBuffer,
                               TERMS(NAMED(builder->context), N(flags), N(memory->extent.size), data));
    if (data.type == TERM_ABSENT)
        transfer_whole(builder, memory, true);
}

static void create_sub_buffer(struct builder *builder, struct memory *memory, size_t slot)
{
    const size_t parent_slot = draw_fixed(builder, "parent", slot, 4) == 0;
    struct memory *parent = &builder->memories[parent_slot];
    if (!parent->held.references) {
        *parent = (struct memory){0};
        create_buffer(builder, parent, parent_slot);
    }
    const size_t unit = builder->sequence->origin_alignment = unit_of(builder);
    const size_t origin = unit * draw_fixed(builder, "origin", slot, parent->extent.size / unit);
    const size_t sizes[] = {unit, unit, unit - 1 - draw_fixed(builder, "short", slot, SMALL_UNIT / 2),
                            parent->extent.size - origin};
    const size_t size = sizes[draw_fixed(builder, "part", slot, COUNT_OF(sizes))];
    memory->is_sub_buffer = true;
    memory->bytes = parent->bytes + origin;
    memory->extent = (struct access){parent->extent.storage, origin, size, false};
    const struct term region = term_list(builder, TERMS(N(origin), N(size)));
    memory->held =
        line_create(builder, NAME_BUFFER, CALL_clCreateSubBuffer,
                    TERMS(NAMED(parent->held.name), N(0), N(CL_BUFFER_CREATE_TYPE_REGION), region));
}

/* The first slot's image has two dimensions, and the other's may have three. */
static void create_image(struct builder *builder, struct memory *memory, size_t slot)
{
    const uint64_t flags = draw_flags(builder, slot);
    size_t *shape = memory->shape;
    shape[0] = PIXEL * (1 + draw_fixed(builder, "width", slot, 40));
    shape[1] = 1 + draw_fixed(builder, "height", slot, 12);
    shape[2] = slot > FIRST_IMAGE ? 1 + draw_fixed(builder, "depth", slot, 3) : 1;
    give_storage(builder, memory, shape[0] * shape[1] * shape[2]);
    const struct term data = initial_data(builder, memory, flags);
    const struct term format = term_list(builder, TERMS(N(CL_RGBA), N(CL_UNSIGNED_INT8)));
    const struct term description =
        term_list(builder, TERMS(N(shape[2] > 1 ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D),
                                 N(shape[0] / PIXEL), N(shape[1]), N(shape[2] > 1 ? shape[2] : 0)));
    feature_use(builder, USE_IMAGES, true);
    memory->held = line_create(builder, NAME_IMAGE, CALL_clCreateImage,
                               TERMS(NAMED(builder->context), N(flags), format, description, data));
    if (data.type == TERM_ABSENT)
        transfer_whole(builder, memory, true);
}

static void create_svm(struct builder *builder, struct memory *memory, size_t slot)
{
    feature_use(builder, USE_SVM, true);
    memory->is_fine = feature_use(builder, USE_FINE_SVM, slot == FIRST_SVM);
    const uint64_t flags = CL_MEM_READ_WRITE | (memory->is_fine ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
    give_storage(builder, memory, root_size(builder, slot));
    memory->held = line_create(builder, NAME_SVM, CALL_clSVMAlloc,
                               TERMS(NAMED(builder->context), N(flags), N(memory->extent.size)));
    transfer_whole(builder, memory, true);
}

static struct memory *memory_in(struct builder *builder, size_t slot)
{
    struct memory *memory = &builder->memories[slot];
    if (memory->held.references)
        return memory;
    *memory = (struct memory){0};
    const uint64_t outer = draw_apart(builder, "create", slot);
    if (slot >= FIRST_SVM)
        create_svm(builder, memory, slot);
    else if (slot >= FIRST_IMAGE)
        create_image(builder, memory, slot);
    else if (feature_use(builder, USE_SUB_BUFFERS, slot >= FIRST_SUB_BUFFER))
        create_sub_buffer(builder, memory, slot);
    else
        create_buffer(builder, memory, slot);
    builder->stream = outer;
    return memory;
}

/* MEMORY_SLOTS where there is none. An image or an SVM block is drawn twice as often as a buffer. */
static size_t draw_slot(const struct builder *builder, const char *what, uint32_t types)
{
    types &= BUFFERS | (feature_is_on(builder, USE_IMAGES) ? IMAGES : 0) |
             (feature_is_on(builder, USE_SVM) ? SVM_BLOCKS : 0);
    size_t slots[2 * MEMORY_SLOTS];
    size_t count = 0;
    for (size_t slot = 0; slot < MEMORY_SLOTS; slot++)
        for (size_t turn = 0; slot_type(slot) & types && turn < (slot < FIRST_IMAGE ? 1U : 2U); turn++)
            slots[count++] = slot;
    return count ? slots[draw(builder, what, count)] : MEMORY_SLOTS;
}

struct memory *memory_draw(struct builder *builder, const char *what, uint32_t types)
{
    const size_t slot = draw_slot(builder, what, types);
    return slot < MEMORY_SLOTS ? memory_in(builder, slot) : NULL;
}

struct memory *memory_draw_beside(struct builder *builder, const struct memory *other, uint32_t types)
{
    struct memory *memory = memory_draw(builder, "second object", types);
    struct access written = other->extent;
    written.writes = true;
    if (memory && accesses_conflict(memory->extent, written))
        return &builder->memories[other - builder->memories];
    return memory;
}

static struct memory *draw_existing(struct builder *builder, uint32_t types)
{
    struct memory *memory = &builder->memories[draw_slot(builder, "object", types)];
    return memory->held.references ? memory : NULL;
}

static struct access access_of(const struct memory *memory, bool writes)
{
    struct access access = memory->extent;
    access.writes = writes;
    return access;
}

/* OpenCL forbids writing to an object while any relative of it is mapped, even one that lies elsewhere. */
struct access memory_access(struct builder *builder, const struct memory *memory, bool writes)
{
    for (struct memory *other = builder->memories; other < builder->memories + MEMORY_SLOTS; other++)
        if (other->extent.storage == memory->extent.storage && (writes || other->mapped.writes))
            memory_unmap(builder, other);
    return access_of(memory, writes);
}

/* Maps and unmaps keep their order among all that use the storage, for the same reason. */
static struct access access_of_mapping(const struct memory *memory, bool writes)
{
    return (struct access){memory->extent.storage, 0, SIZE_MAX, writes};
}

struct line *memory_check(struct builder *builder, const struct memory *memory, struct term address,
                          const uint8_t *bytes, const char *how)
{
    struct arena *arena = &builder->sequence->arena;
    struct line *check = arena_alloc(arena, 1, sizeof *check);
    *check = (struct line){.type = LINE_CHECK,
                           .name = address.name,
                           .offset = address.number,
                           .size = address.count,
                           .bytes = memcpy(bytes_new(builder, address.count), bytes, address.count),
                           .origin = arena_printf(arena, "%s, by %s", memory->held.name->text, how)};
    return check;
}

static void host_uses(struct builder *builder, struct memory *memory, const struct mapped *mapped,
                      const char *how)
{
    const struct term address = mapped->address;
    uint8_t *model = memory->bytes + mapped->offset;
    if (mapped->reads)
        line_add(builder, *memory_check(builder, memory, address, model, how));
    if (!mapped->writes)
        return;
    /* What the host leaves alone must survive, unless the map has invalidated it. */
    const size_t size = mapped->reads ? draw_length(builder, "stored", address.count) : address.count;
    const size_t skipped = draw_offset(builder, "stored at", size, address.count);
    const uint8_t *bytes = bytes_drawn(builder, "stored data", size);
    memcpy(model + skipped, bytes, size);
    line_add(builder, (struct line){.type = LINE_STORE,
                                    .name = address.name,
                                    .offset = address.number + skipped,
                                    .size = size,
                                    .bytes = bytes});
}

void memory_unmap(struct builder *builder, struct memory *memory)
{
    const struct mapped mapped = memory->mapped;
    if (!mapped.command)
        return;
    memory->mapped = (struct mapped){0};
    const uint64_t outer = draw_apart(builder, "unmap", (size_t)(memory - builder->memories));
    host_wait_for_map(builder, mapped.command);
    host_uses(builder, memory, &mapped, call_rows[mapped.command->line->call].name);
    const struct access access = access_of_mapping(memory, mapped.writes);
    if (memory_is(memory, SVM_BLOCKS))
        enqueue(builder, &(struct command){CALL_clEnqueueSVMUnmap, TERMS(mapped.address), {access}, NULL});
    else
        enqueue(builder, &(struct command){CALL_clEnqueueUnmapMemObject,
                                           TERMS(NAMED(memory->held.name), mapped.address),
                                           {access},
                                           NULL});
    builder->stream = outer;
}

/* Of an image one row is mapped, so that the driver's pitch does not matter. */
static void map_object(struct builder *builder, struct memory *memory, struct mapped *mapped, uint64_t flags)
{
    const struct access access = access_of_mapping(memory, mapped->writes);
    const struct term object = NAMED(memory->held.name);
    size_t size = draw_length(builder, "length", memory->extent.size);
    mapped->offset = draw_offset(builder, "offset", size, memory->extent.size);
    if (memory_is(memory, SVM_BLOCKS)) {
        mapped->address = AT(memory->held.name, mapped->offset, size);
        mapped->command = enqueue(
            builder,
            &(struct command){
                CALL_clEnqueueSVMMap, TERMS(ABSENT, N(flags), mapped->address, N(size)), {access}, NULL});
        return;
    }
    if (memory_is(memory, IMAGES)) {
        size_t region[3];
        const struct box box = draw_in_image(builder, memory, SIZE_MAX, region);
        region[1] = region[2] = 1;
        size = region[0];
        mapped->offset = box_offset(&box, 0, 0);
        mapped->command = enqueue(
            builder, &(struct command){CALL_clEnqueueMapImage,
                                       TERMS(object, ABSENT, N(flags), term_pixels(builder, box.origin),
                                             term_pixels(builder, region)),
                                       {access},
                                       NULL});
    } else {
        mapped->command =
            enqueue(builder, &(struct command){CALL_clEnqueueMapBuffer,
                                               TERMS(object, ABSENT, N(flags), N(mapped->offset), N(size)),
                                               {access},
                                               NULL});
    }
    mapped->command->line->name = name_new(builder, NAME_MAPPING);
    mapped->address = AT(mapped->command->line->name, 0, size);
}

void act_map(struct builder *builder)
{
    static const uint64_t choices[] = {CL_MAP_READ, CL_MAP_READ, CL_MAP_WRITE, CL_MAP_READ | CL_MAP_WRITE};
    struct memory *memory = memory_draw(builder, "object", ANY_MEMORY);
    uint64_t flags = choices[draw(builder, "map flags", COUNT_OF(choices))];
    if (feature_use(builder, USE_INVALIDATING_MAPS, flags & CL_MAP_WRITE && draw(builder, "invalidate", 2))) {
        flags = CL_MAP_WRITE_INVALIDATE_REGION;
        builder->sequence->version = (uint32_t)max_u64(builder->sequence->version, 120);
    }
    /* Before OpenCL 1.2 it is not said that a map for writing alone holds the object's data. */
    if (flags == CL_MAP_WRITE && !feature_is_on(builder, USE_INVALIDATING_MAPS))
        flags |= CL_MAP_READ;
    struct mapped mapped = {.reads = flags != CL_MAP_WRITE_INVALIDATE_REGION, .writes = flags != CL_MAP_READ};
    memory_unmap(builder, memory);
    memory_access(builder, memory, mapped.writes);
    map_object(builder, memory, &mapped, flags);
    memory->mapped = mapped;
}

void act_unmap(struct builder *builder)
{
    const size_t first = draw(builder, "object", MEMORY_SLOTS);
    for (size_t i = 0; i < MEMORY_SLOTS; i++) {
        struct memory *memory = &builder->memories[(first + i) % MEMORY_SLOTS];
        if (memory->mapped.command) {
            memory_unmap(builder, memory);
            return;
        }
    }
}

/* The host uses fine-grained SVM with no map. */
void act_touch(struct builder *builder)
{
    struct memory *memory = memory_draw(builder, "object", SVM_BLOCKS);
    if (!memory || !memory->is_fine)
        return;
    const size_t size = draw_length(builder, "length", memory->extent.size);
    const size_t offset = draw_offset(builder, "offset", size, memory->extent.size);
    const struct mapped use = {NULL, AT(memory->held.name, offset, size), offset, true,
                               draw(builder, "writes", 2)};
    host_wait_for_users(builder, memory_access(builder, memory, use.writes));
    host_uses(builder, memory, &use, "a direct read");
}

void act_migrate(struct builder *builder)
{
    struct memory *memory = memory_draw(builder, "object", BUFFERS | IMAGES);
    const struct access access = memory_access(builder, memory, true);
    const struct term objects = term_list(builder, TERMS(NAMED(memory->held.name)));
    const uint64_t flags = draw(builder, "to the host", 2) ? CL_MIGRATE_MEM_OBJECT_HOST : 0;
    enqueue(builder, &(struct command){
                         CALL_clEnqueueMigrateMemObjects, TERMS(ABSENT, objects, N(flags)), {access}, NULL});
}

void act_destructor(struct builder *builder)
{
    struct memory *memory = draw_existing(builder, BUFFERS | IMAGES);
    if (!memory || memory->destructor)
        return;
    memory->destructor = name_new(builder, NAME_CALLBACK);
    line_call(builder, CALL_clSetMemObjectDestructorCallback,
              TERMS(NAMED(memory->held.name), NAMED(memory->destructor)));
}

void act_retain_memory(struct builder *builder)
{
    struct memory *memory = draw_existing(builder, BUFFERS | IMAGES);
    if (memory)
        held_retain(builder, &memory->held);
}

/* clSVMFree does not wait for commands, as a release does. */
static void free_svm(struct builder *builder, struct memory *memory)
{
    const struct term address = AT(memory->held.name, 0, 0);
    memory->held.references = 0;
    if (draw(builder, "queued", 2)) {
        const struct term list = term_list(builder, &address, 1);
        enqueue(builder, &(struct command){
                             CALL_clEnqueueSVMFree, TERMS(ABSENT, list), {access_of(memory, true)}, NULL});
        return;
    }
    host_wait_for_users(builder, access_of(memory, true));
    set_user_events(builder);
    line_call(builder, CALL_clSVMFree, TERMS(NAMED(builder->context), address));
}

void act_release_memory(struct builder *builder)
{
    struct memory *memory = draw_existing(builder, ANY_MEMORY);
    if (!memory)
        return;
    memory_unmap(builder, memory);
    if (memory->destructor)
        line_add(builder, (struct line){.type = LINE_NOT_CALLED, .name = memory->destructor});
    if (memory_is(memory, SVM_BLOCKS))
        free_svm(builder, memory);
    else
        held_release(builder, &memory->held);
}
