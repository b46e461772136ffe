/* Reads, writes, copies and fills of each type of memory. */
#include "kinds/random_calls/builder.h"

#include <string.h>

size_t draw_length(const struct builder *builder, const char *what, size_t most)
{
    const uint64_t drawn = draw(builder, what, UINT64_MAX);
    return drawn % 4 == 0 || most <= 1 ? most : 1 + drawn / 4 % (drawn % 4 == 1 ? min_u64(most, 17) : most);
}

size_t draw_offset(const struct builder *builder, const char *what, size_t size, size_t room)
{
    const uint64_t drawn = draw(builder, what, UINT64_MAX);
    return drawn % 4 == 0 ? 0 : drawn % 4 == 1 ? room - size : drawn / 4 % (room - size + 1);
}

size_t draw_ranges(const struct builder *builder, const struct memory *to, const struct memory *from,
                   size_t *to_offset, size_t *from_offset)
{
    const size_t half = to == from ? to->extent.size / 2 : 0;
    const size_t to_room = half ? half : to->extent.size;
    const size_t from_room = half ? half : from->extent.size;
    const size_t size = draw_length(builder, "length", min_u64(to_room, from_room));
    const bool upwards = draw(builder, "upwards", 2);
    *to_offset = draw_offset(builder, "to", size, to_room) + (upwards ? half : 0);
    *from_offset = draw_offset(builder, "from", size, from_room) + (upwards ? 0 : half);
    return size;
}

size_t box_offset(const struct box *box, size_t y, size_t z)
{
    return box->origin[0] + (box->origin[1] + y) * box->row_pitch + (box->origin[2] + z) * box->slice_pitch;
}

static void copy_box(uint8_t *to, const struct box *in_to, const uint8_t *from, const struct box *in_from,
                     const size_t region[3])
{
    for (size_t z = 0; z < region[2]; z++)
        for (size_t y = 0; y < region[1]; y++)
            memcpy(to + box_offset(in_to, y, z), from + box_offset(in_from, y, z), region[0]);
}

static struct box packed(size_t offset, const size_t region[3])
{
    return (struct box){{offset}, region[0], region[0] * region[1]};
}

static size_t volume(const size_t region[3])
{
    return region[0] * region[1] * region[2];
}

static struct box place_in_image(const struct builder *builder, const char *what, const struct memory *image,
                                 const size_t region[3])
{
    struct box box = packed(0, image->shape);
    uint64_t drawn = draw(builder, what, UINT64_MAX);
    for (size_t d = 0; d < 3; d++, drawn >>= 16)
        box.origin[d] = (drawn & 0xFFFF) % (image->shape[d] - region[d] + 1);
    box.origin[0] -= box.origin[0] % PIXEL;
    return box;
}

struct box draw_in_image(const struct builder *builder, const struct memory *image, size_t most,
                         size_t region[3])
{
    region[0] = PIXEL * draw_length(builder, "width", min_u64(image->shape[0], most) / PIXEL);
    const size_t rows = most / max_u64(region[0], 1);
    region[1] = draw_length(builder, "height", min_u64(image->shape[1], rows));
    region[2] = draw_length(builder, "depth", min_u64(image->shape[2], rows / max_u64(region[1], 1)));
    return place_in_image(builder, "image origin", image, region);
}

struct term term_pixels(struct builder *builder, const size_t in_bytes[3])
{
    return term_sizes(builder, (size_t[]){in_bytes[0] / PIXEL, in_bytes[1], in_bytes[2]});
}

/* With its padding, which some drivers require to fit too. */
static size_t box_end(const struct box *box, const size_t region[3])
{
    return (box->origin[2] + region[2]) * box->slice_pitch;
}

static struct box draw_padded(const struct builder *builder, const char *what, const size_t region[3])
{
    const uint64_t drawn = draw(builder, what, UINT64_MAX);
    struct box box = {.origin = {drawn % 4, drawn >> 8 & 1, drawn >> 16 & 1}};
    box.row_pitch = box.origin[0] + region[0] + (drawn >> 24) % 4;
    box.slice_pitch = box.row_pitch * (box.origin[1] + region[1] + (drawn >> 32 & 1));
    return box;
}

static void draw_rectangle(const struct builder *builder, size_t region[3])
{
    region[0] = 1 + draw(builder, "width", 33);
    region[1] = 1 + draw(builder, "height", 4);
    region[2] = 1 + draw(builder, "depth", 3);
}

/* A transfer between an object and a host array. */
struct transfer {
    size_t region[3];
    struct box in_object;
    struct box on_host;
    size_t host_size;
    bool is_rectangle;
};

static struct node *enqueue_transfer(struct builder *builder, const struct memory *memory,
                                     const struct transfer *transfer, struct term host,
                                     struct command command)
{
    const struct box *box = &transfer->in_object;
    const struct box *on_host = &transfer->on_host;
    const struct term object = NAMED(memory->held.name);
    const struct term size = N(transfer->region[0]);
    const struct term svm = AT(memory->held.name, box->origin[0], transfer->region[0]);
    const bool writes = command.accesses[0].writes;
    struct term terms;
    if (memory_is(memory, SVM_BLOCKS))
        terms = term_list(builder, TERMS(ABSENT, writes ? svm : host, writes ? host : svm, size));
    else if (memory_is(memory, IMAGES))
        terms = term_list(builder, TERMS(object, ABSENT, term_pixels(builder, box->origin),
                                         term_pixels(builder, transfer->region), N(on_host->row_pitch),
                                         N(memory->shape[2] > 1 ? on_host->slice_pitch : 0), host));
    else if (transfer->is_rectangle)
        terms = term_list(builder,
                          TERMS(object, ABSENT, term_sizes(builder, box->origin),
                                term_sizes(builder, on_host->origin), term_sizes(builder, transfer->region),
                                N(box->row_pitch), N(box->slice_pitch), N(on_host->row_pitch),
                                N(on_host->slice_pitch), host));
    else
        terms = term_list(builder, TERMS(object, ABSENT, N(box->origin[0]), size, host));
    command.terms = terms.data;
    command.count = terms.count;
    return enqueue(builder, &command);
}

static enum call_id transfer_call(const struct memory *memory, const struct transfer *transfer, bool writes)
{
    if (memory_is(memory, SVM_BLOCKS))
        return CALL_clEnqueueSVMMemcpy;
    if (memory_is(memory, IMAGES))
        return writes ? CALL_clEnqueueWriteImage : CALL_clEnqueueReadImage;
    if (transfer->is_rectangle)
        return writes ? CALL_clEnqueueWriteBufferRect : CALL_clEnqueueReadBufferRect;
    return writes ? CALL_clEnqueueWriteBuffer : CALL_clEnqueueReadBuffer;
}

static void make_transfer(struct builder *builder, struct memory *memory, const struct transfer *transfer,
                          bool writes)
{
    const size_t size = transfer->host_size;
    struct command command = {transfer_call(memory, transfer, writes),
                              .accesses = {memory_access(builder, memory, writes)}};
    uint8_t *bytes = writes ? bytes_drawn(builder, "data", size) : bytes_new(builder, size);
    const struct term host = line_host(builder, writes ? bytes : NULL, size);
    if (writes) {
        copy_box(memory->bytes, &transfer->in_object, bytes, &transfer->on_host, transfer->region);
    } else {
        copy_box(bytes, &transfer->on_host, memory->bytes, &transfer->in_object, transfer->region);
        command.check = memory_check(builder, memory, host, bytes, call_rows[command.call].name);
    }
    const struct node *node = enqueue_transfer(builder, memory, transfer, host, command);
    /* After a blocking write, the array is the application's again. */
    if (writes && node_blocked(node) && draw(builder, "reuse", 2))
        line_add(builder,
                 (struct line){
                     .type = LINE_STORE, .name = host.name, .size = size, .bytes = bytes_new(builder, size)});
}

void transfer_whole(struct builder *builder, struct memory *memory, bool writes)
{
    struct transfer transfer = {{memory->extent.size, 1, 1}, .host_size = memory->extent.size};
    if (memory_is(memory, IMAGES))
        memcpy(transfer.region, memory->shape, sizeof transfer.region);
    transfer.in_object = transfer.on_host = packed(0, transfer.region);
    make_transfer(builder, memory, &transfer, writes);
}

static void transfer_part(struct builder *builder, bool writes)
{
    struct memory *memory = memory_draw(builder, "object", ANY_MEMORY);
    struct transfer transfer = {0};
    size_t *region = transfer.region;
    draw_rectangle(builder, region);
    transfer.in_object = draw_padded(builder, "in the object", region);
    const bool fits =
        memory_is(memory, BUFFERS) && box_end(&transfer.in_object, region) <= memory->extent.size;
    transfer.is_rectangle = feature_use(builder, USE_RECTANGLES, fits && draw(builder, "rectangle", 2));
    if (transfer.is_rectangle) {
        transfer.on_host = draw_padded(builder, "on the host", region);
    } else if (memory_is(memory, IMAGES)) {
        transfer.in_object = draw_in_image(builder, memory, SIZE_MAX, region);
        const size_t row_pitch = region[0] + PIXEL * draw(builder, "padding", 3);
        transfer.on_host = (struct box){{0}, row_pitch, row_pitch * (region[1] + draw(builder, "rows", 2))};
    } else {
        region[0] = draw_length(builder, "length", memory->extent.size);
        region[1] = region[2] = 1;
        transfer.in_object = packed(draw_offset(builder, "offset", region[0], memory->extent.size), region);
        transfer.on_host = packed(0, region);
    }
    transfer.host_size = box_end(&transfer.on_host, region);
    make_transfer(builder, memory, &transfer, writes);
}

void act_write(struct builder *builder)
{
    transfer_part(builder, true);
}

void act_read(struct builder *builder)
{
    transfer_part(builder, false);
}

struct copy {
    const struct memory *to;
    const struct memory *from;
    size_t region[3];
    struct box in_to;
    struct box in_from;
    enum call_id call;
    struct term terms; /* a list */
};

static bool has_sub_buffer(const struct copy *copy)
{
    return copy->to->is_sub_buffer || copy->from->is_sub_buffer;
}

static void plan_image_copy(struct builder *builder, struct copy *copy)
{
    const struct memory *to = copy->to;
    const struct memory *from = copy->from;
    const struct term source = NAMED(from->held.name);
    const struct term target = NAMED(to->held.name);
    size_t *region = copy->region;
    if (memory_is(to, BUFFERS)) {
        copy->in_from = draw_in_image(builder, from, to->extent.size, region);
        copy->in_to = packed(draw_offset(builder, "to", volume(region), to->extent.size), region);
        copy->call = CALL_clEnqueueCopyImageToBuffer;
        copy->terms = term_list(builder, TERMS(source, target, term_pixels(builder, copy->in_from.origin),
                                               term_pixels(builder, region), N(copy->in_to.origin[0])));
    } else if (memory_is(from, BUFFERS)) {
        copy->in_to = draw_in_image(builder, to, from->extent.size, region);
        copy->in_from = packed(draw_offset(builder, "from", volume(region), from->extent.size), region);
        copy->call = CALL_clEnqueueCopyBufferToImage;
        copy->terms =
            term_list(builder, TERMS(source, target, N(copy->in_from.origin[0]),
                                     term_pixels(builder, copy->in_to.origin), term_pixels(builder, region)));
    } else {
        copy->in_to = draw_in_image(builder, to, SIZE_MAX, region);
        for (size_t d = 0; d < 3; d++)
            region[d] = min_u64(region[d], from->shape[d]);
        copy->in_from = place_in_image(builder, "from", from, region);
        copy->call = CALL_clEnqueueCopyImage;
        copy->terms =
            term_list(builder, TERMS(source, target, term_pixels(builder, copy->in_from.origin),
                                     term_pixels(builder, copy->in_to.origin), term_pixels(builder, region)));
    }
}

static bool plan_rectangle_copy(struct builder *builder, struct copy *copy)
{
    const struct box *in_to = &copy->in_to;
    const struct box *in_from = &copy->in_from;
    draw_rectangle(builder, copy->region);
    copy->in_to = draw_padded(builder, "to", copy->region);
    copy->in_from = draw_padded(builder, "from", copy->region);
    const bool fits = memory_is(copy->to, BUFFERS) && copy->to != copy->from &&
                      box_end(in_to, copy->region) <= copy->to->extent.size &&
                      box_end(in_from, copy->region) <= copy->from->extent.size;
    copy->call = CALL_clEnqueueCopyBufferRect;
    copy->terms =
        term_list(builder, TERMS(NAMED(copy->from->held.name), NAMED(copy->to->held.name),
                                 term_sizes(builder, in_from->origin), term_sizes(builder, in_to->origin),
                                 term_sizes(builder, copy->region), N(in_from->row_pitch),
                                 N(in_from->slice_pitch), N(in_to->row_pitch), N(in_to->slice_pitch)));
    const bool is_allowed = !has_sub_buffer(copy) || feature_is_on(builder, USE_SUB_BUFFER_BOXES);
    if (!feature_use(builder, USE_RECTANGLES, fits && is_allowed && draw(builder, "rectangle", 2)))
        return false;
    feature_use(builder, USE_SUB_BUFFER_BOXES, has_sub_buffer(copy));
    return true;
}

static void plan_linear_copy(struct builder *builder, struct copy *copy)
{
    const struct name *to = copy->to->held.name;
    const struct name *from = copy->from->held.name;
    size_t to_offset = 0;
    size_t from_offset = 0;
    const size_t size = copy->region[0] =
        draw_ranges(builder, copy->to, copy->from, &to_offset, &from_offset);
    copy->region[1] = copy->region[2] = 1;
    copy->in_to = packed(to_offset, copy->region);
    copy->in_from = packed(from_offset, copy->region);
    copy->call = to->type == NAME_SVM ? CALL_clEnqueueSVMMemcpy : CALL_clEnqueueCopyBuffer;
    copy->terms =
        to->type == NAME_SVM
            ? term_list(builder, TERMS(ABSENT, AT(to, to_offset, size), AT(from, from_offset, size), N(size)))
            : term_list(builder, TERMS(NAMED(from), NAMED(to), N(from_offset), N(to_offset), N(size)));
}

void act_copy(struct builder *builder)
{
    struct memory *to = memory_draw(builder, "object", ANY_MEMORY);
    const struct memory *from =
        memory_draw_beside(builder, to, memory_is(to, SVM_BLOCKS) ? SVM_BLOCKS : BUFFERS | IMAGES);
    if (from == to && memory_is(to, IMAGES))
        from = memory_draw_beside(builder, to, BUFFERS);
    struct copy copy = {.to = to, .from = from};
    const bool has_image = memory_is(to, IMAGES) || memory_is(from, IMAGES);
    if (has_image && has_sub_buffer(&copy) && !feature_use(builder, USE_SUB_BUFFER_BOXES, true))
        return;
    if (has_image)
        plan_image_copy(builder, &copy);
    else if (!plan_rectangle_copy(builder, &copy))
        plan_linear_copy(builder, &copy);
    const struct access written = memory_access(builder, to, true);
    const struct access read = memory_access(builder, from, false);
    copy_box(to->bytes, &copy.in_to, from->bytes, &copy.in_from, copy.region);
    enqueue(builder, &(struct command){copy.call, copy.terms.data, copy.terms.count, {written, read}, NULL});
}

static void fill_image(struct builder *builder, struct memory *image, struct access access)
{
    size_t region[3];
    const struct box box = draw_in_image(builder, image, SIZE_MAX, region);
    const uint8_t *pixel = bytes_drawn(builder, "pattern", PIXEL);
    for (size_t row = 0; row < region[1] * region[2]; row++)
        for (size_t x = 0; x < region[0]; x++)
            image->bytes[box_offset(&box, row % region[1], row / region[1]) + x] = pixel[x % PIXEL];
    const struct term colour = term_uints(builder, (uint32_t[]){pixel[0], pixel[1], pixel[2], pixel[3]}, 4);
    enqueue(builder, &(struct command){CALL_clEnqueueFillImage,
                                       TERMS(NAMED(image->held.name), colour,
                                             term_pixels(builder, box.origin), term_pixels(builder, region)),
                                       {access},
                                       NULL});
}

void act_fill(struct builder *builder)
{
    struct memory *memory = memory_draw(builder, "object", ANY_MEMORY);
    const struct access access = memory_access(builder, memory, true);
    if (memory_is(memory, IMAGES)) {
        fill_image(builder, memory, access);
        return;
    }
    /* A device with no 64-bit types has no pattern of 128 bytes. */
    const size_t width = (size_t)1 << draw(builder, "pattern size", 7);
    const size_t room = memory->extent.size / width;
    const size_t size = width * draw_length(builder, "length", room);
    const size_t offset = width * draw_offset(builder, "offset", size / width, room);
    const uint8_t *bytes = bytes_drawn(builder, "pattern", width);
    for (size_t i = 0; i < size; i++)
        memory->bytes[offset + i] = bytes[i & (width - 1)];
    const struct name *name = memory->held.name;
    const struct term pattern = {TERM_BYTES, .data = bytes, .count = width};
    if (memory_is(memory, SVM_BLOCKS))
        enqueue(builder, &(struct command){CALL_clEnqueueSVMMemFill,
                                           TERMS(AT(name, offset, size), pattern, N(width), N(size)),
                                           {access},
                                           NULL});
    else
        enqueue(builder, &(struct command){CALL_clEnqueueFillBuffer,
                                           TERMS(NAMED(name), pattern, N(width), N(offset), N(size)),
                                           {access},
                                           NULL});
}
