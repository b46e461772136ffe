/* The commands that move pixels. Each is made on the device and on the model, and then the two are compared.
 */
#include "device/recorder.h"
#include "kinds/pixels/trial.h"
#include "testlib/mismatch.h"

#include <string.h>

enum {
    FILLS = 6
};

static struct view model_at(const struct image *image, const size_t origin[3])
{
    return view_from(image->model.pixels, origin);
}

/* The specification is unclear on which pitch parts the layers of a 1D array in a transfer, so those get only
 * a row pitch. */
static struct host_pixels transfer_memory(struct trial *trial, const struct image *image,
                                          const struct box *box)
{
    const struct shape *shape = image->model.shape;
    return host_pixels(trial, shape, box->region,
                       trial->plan->padding & (shape->axes == 3 ? PADDED_ROWS | PADDED_SLICES : PADDED_ROWS),
                       0);
}

static void try_read(struct trial *trial, const struct image *image, const struct box *box)
{
    const struct host_pixels host = transfer_memory(trial, image, box);
    COMMAND(trial->test, CALL_clEnqueueReadImage, OBJECT(image->object), NUMBER(CL_TRUE), SIZES(box->origin),
            SIZES(box->region), NUMBER(host.row_pitch), NUMBER(host.slice_pitch),
            BYTES(host.memory, host.size));
    check_pixels(trial, host.view, &image->model, box, "in a read");
    check_gaps(trial, &host, box->region, "of a read's memory");
}

static void try_write(struct trial *trial, const struct image *image, const struct box *box)
{
    const struct host_pixels host = transfer_memory(trial, image, box);
    pixels_generate(trial, VALUES_ORDINARY, host.view, box->region);
    COMMAND(trial->test, CALL_clEnqueueWriteImage, OBJECT(image->object), NUMBER(CL_TRUE), SIZES(box->origin),
            SIZES(box->region), NUMBER(host.row_pitch), NUMBER(host.slice_pitch),
            BYTES(host.memory, host.size));
    view_copy(model_at(image, box->origin), host.view, box->region);
    image_check(trial, image, "after a write");
}

static void try_fill(struct trial *trial, const struct image *image, const struct box *box)
{
    for (size_t round = 0; round < FILLS; round++) {
        uint8_t pixel[LARGEST_PIXEL];
        const union colour colour =
            colour_generate(trial->format, trial->plan->values, trial_random(trial), pixel);
        COMMAND(trial->test, CALL_clEnqueueFillImage, OBJECT(image->object), BYTES(&colour, sizeof colour),
                SIZES(box->origin), SIZES(box->region));
        for (size_t i = 0, place[3]; i < region_pixels(box->region); i++) {
            region_place(box->region, i, place);
            memcpy(view_from(model_at(image, box->origin), place).first, pixel, trial->format->size);
        }
        image_check(trial, image, "after a fill");
    }
}

static void check_pitch(struct trial *trial, const char *name, const size_t *pitch, size_t low, size_t high)
{
    static const struct rule rule = {
        RULE_REQUIRED,
        "A map gives pitches with room for its rows and slices, and a slice pitch of 0 for a 1D or 2D image.",
        "clEnqueueMapImage", 0, 0};
    if (*pitch >= low && *pitch <= high)
        return;
    recorder_expect_between(trial->test, pitch, sizeof *pitch, NUMBER_UNSIGNED, low, high);
    test_observe(trial->test, SYMPTOM_WRONG_VALUE, &rule, "%s: a map's %s pitch is %s, expected %s%zu",
                 format_name(trial->test, trial->format->cl), name,
                 *pitch == SIZE_MAX / 0xFF * POISON_BYTE ? "not set"
                                                         : arena_printf(&trial->arena, "%zu", *pitch),
                 high ? "at least " : "", low);
}

static bool has_slices(const struct shape *shape)
{
    return shape->is_array || shape->axes == 3;
}

/* `pitches` gets that of the rows, and with `asks_slice` that of the slices. The view is void once the test
 * has stopped. */
static struct view map(struct trial *trial, const struct image *image, const struct box *box,
                       cl_map_flags flags, size_t pitches[2], bool asks_slice)
{
    const struct shape *shape = image->model.shape;
    const size_t row = box->region[0] * trial->format->size;
    const size_t most = test_device(trial->test)->max_alloc;
    struct call call = {CALL_clEnqueueMapImage,
                        .arguments = {OBJECT(test_object(trial->test, OBJECT_QUEUE)), OBJECT(image->object),
                                      NUMBER(CL_TRUE), NUMBER(flags), SIZES(box->origin), SIZES(box->region),
                                      BYTES(&pitches[0], sizeof *pitches),
                                      BYTES(asks_slice ? &pitches[1] : NULL, asks_slice * sizeof *pitches)}};
    call_make(trial->test, &call);
    if (shape->axes - shape->is_array > 1)
        check_pitch(trial, "row", &pitches[0], row, most);
    if (has_slices(shape))
        check_pitch(trial, "slice", &pitches[1],
                    shape->axes == 3 ? pitches[0] * (box->region[1] - 1) + row : row, most);
    return (struct view){call.pointer,
                         {trial->format->size, pitches[shape->is_array && shape->axes == 2], pitches[1]}};
}

/* With CL_MAP_WRITE every other row is left as it is. */
static void store_rows(struct trial *trial, const struct image *image, const struct box *box,
                       struct view mapped, size_t step)
{
    const size_t one_row[3] = {box->region[0], 1, 1};
    for (size_t row = 0; row < box->region[1] * box->region[2] && test_ok(trial->test); row += step) {
        const size_t place[3] = {0, row % box->region[1], row / box->region[1]};
        const struct view model = view_from(model_at(image, box->origin), place);
        pixels_generate(trial, VALUES_ORDINARY, model, one_row);
        view_copy(view_from(mapped, place), model, one_row);
        recorder_store(trial->test, view_from(mapped, place).first, one_row[0] * trial->format->size);
    }
}

static void try_map(struct trial *trial, const struct image *image, const struct box *box)
{
    static const cl_map_flags flags[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION};
    struct test *test = trial->test;
    size_t *pitches = trial_memory(trial, 2 * sizeof *pitches);
    for (size_t k = 0; k < (test_device(test)->version >= 120 ? 3 : 2) && test_ok(test); k++) {
        const struct view mapped = map(trial, image, box, flags[k], pitches, has_slices(image->model.shape));
        if (flags[k] != CL_MAP_WRITE_INVALIDATE_REGION)
            check_pixels(trial, mapped, &image->model, box, "in a mapping");
        if (flags[k] != CL_MAP_READ)
            store_rows(trial, image, box, mapped, flags[k] == CL_MAP_WRITE ? 2 : 1);
        COMMAND(test, CALL_clEnqueueUnmapMemObject, OBJECT(image->object), POINTER(mapped.first));
        image_check(trial, image, "after an unmap");
    }
}

/* Apart from `map`, since many drivers get the slice pitch of a flat image wrong, which would hide their
 * data. */
static void try_map_pitch(struct trial *trial, const struct image *image, const struct box *box)
{
    size_t *pitches = trial_memory(trial, 2 * sizeof *pitches);
    struct box pixel = *box;
    pixel.region[0] = pixel.region[1] = pixel.region[2] = 1;
    const struct view mapped = map(trial, image, &pixel, CL_MAP_READ, pitches, true);
    COMMAND(trial->test, CALL_clEnqueueUnmapMemObject, OBJECT(image->object), POINTER(mapped.first));
    if (!has_slices(image->model.shape))
        check_pitch(trial, "slice", &pitches[1], 0, 0);
    test_checked_fact(trial->test);
}

static void copy(struct trial *trial, const struct image *from, const size_t from_origin[3],
                 const struct image *to, const struct box *box)
{
    COMMAND(trial->test, CALL_clEnqueueCopyImage, OBJECT(from->object), OBJECT(to->object),
            SIZES(from_origin), SIZES(box->origin), SIZES(box->region));
    view_copy(model_at(to, box->origin), model_at(from, from_origin), box->region);
    image_check(trial, to, "after a copy");
}

static bool counts_layers(const struct shape *shape, size_t axis)
{
    return shape->is_array && axis == shape->axes - 1;
}

/* Between two types, the specification is clear only about one layer at a time. */
static void try_copy(struct trial *trial, const struct image *image, const struct box *box)
{
    const struct shape *shape = image->model.shape;
    const struct image target = image_make(trial, trial->plan->target);
    struct box to = image_part(trial, &target);
    for (size_t axis = 0; axis < 3; axis++) {
        const bool mixes = shape != target.model.shape &&
                           (counts_layers(shape, axis) || counts_layers(target.model.shape, axis));
        to.region[axis] = mixes ? 1 : min_u64(to.region[axis], box->region[axis]);
        if (trial->plan->part == PART_INNER)
            to.origin[axis] = target.model.extents[axis] - to.region[axis];
    }
    copy(trial, image, box->origin, &target, &to);
}

/* From the left half to the right half, which touch and do not overlap. */
static void try_copy_within(struct trial *trial, const struct image *image, const struct box *box)
{
    struct box to = *box;
    size_t from[3] = {0, box->origin[1], box->origin[2]};
    to.origin[0] = to.region[0] = image->model.extents[0] / 2;
    copy(trial, image, from, image, &to);
}

static void try_buffer_copy(struct trial *trial, const struct image *image, const struct box *box)
{
    const enum operation operation = trial->plan->operation;
    const bool to_image = operation == OPERATION_FROM_BUFFER || operation == OPERATION_FROM_SUB_BUFFER;
    const size_t origin = operation >= OPERATION_TO_SUB_BUFFER ? sub_buffer_alignment(trial) : 0;
    const size_t offset = trial->plan->part == PART_WHOLE ? 0 : 5 * trial->format->size;
    const struct host_pixels host = host_pixels(trial, image->model.shape, box->region, 0, origin + offset);
    if (to_image)
        pixels_generate(trial, VALUES_ORDINARY, host.view, box->region);
    struct object *whole = NULL;
    const struct object *buffer = trial_buffer(trial, &host, origin, &whole);
    if (to_image) {
        COMMAND(trial->test, CALL_clEnqueueCopyBufferToImage, OBJECT(buffer), OBJECT(image->object),
                NUMBER(offset), SIZES(box->origin), SIZES(box->region));
        view_copy(model_at(image, box->origin), host.view, box->region);
        image_check(trial, image, "after a copy from a buffer");
        return;
    }
    COMMAND(trial->test, CALL_clEnqueueCopyImageToBuffer, OBJECT(image->object), OBJECT(buffer),
            SIZES(box->origin), SIZES(box->region), NUMBER(offset));
    buffer_read(trial->test, (struct buffer *)whole, 0, host.size, memset(host.memory, 0, host.size), NULL);
    check_pixels(trial, host.view, &image->model, box, "in a copy to a buffer");
    check_gaps(trial, &host, box->region, "of the buffer");
}

static void try_create(struct trial *trial, const struct image *image, const struct box *box)
{
    (void)box;
    image_check(trial, image, "of a new image");
}

void try_transfer(struct trial *trial)
{
    static void (*const tries[])(struct trial *, const struct image *,
                                 const struct box *) = {[OPERATION_CREATE] = try_create,
                                                        [OPERATION_READ] = try_read,
                                                        [OPERATION_WRITE] = try_write,
                                                        [OPERATION_FILL] = try_fill,
                                                        [OPERATION_MAP] = try_map,
                                                        [OPERATION_MAP_PITCH] = try_map_pitch,
                                                        [OPERATION_COPY] = try_copy,
                                                        [OPERATION_COPY_WITHIN] = try_copy_within,
                                                        [OPERATION_TO_BUFFER] = try_buffer_copy,
                                                        [OPERATION_FROM_BUFFER] = try_buffer_copy,
                                                        [OPERATION_TO_SUB_BUFFER] = try_buffer_copy,
                                                        [OPERATION_FROM_SUB_BUFFER] = try_buffer_copy};
    const struct image image = image_make(trial, trial->plan->shape);
    const struct box box = image_part(trial, &image);
    tries[trial->plan->operation](trial, &image, &box);
}
