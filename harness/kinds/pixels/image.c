/* Making an image in each of the ways that it can get its pixels, and reading it back. */
#include "kinds/pixels/trial.h"
#include "testlib/mismatch.h"

#include <string.h>

static cl_uint device_number(struct test *test, cl_device_info name)
{
    cl_uint number = 0;
    call_make(test, &(struct call){CALL_clGetDeviceInfo,
                                   .arguments = {OBJECT(test_object(test, OBJECT_DEVICE)), NUMBER(name),
                                                 NUMBER(sizeof number), BYTES(&number, sizeof number)}});
    return number;
}

size_t sub_buffer_alignment(const struct trial *trial)
{
    return max_u64(test_device(trial->test)->align_bits / 8, LARGEST_PIXEL);
}

struct object *trial_buffer(struct trial *trial, const struct host_pixels *host, size_t origin,
                            struct object **whole)
{
    struct buffer *buffer =
        trial_own(trial, buffer_create(trial->test, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, host->size,
                                       host->memory));
    *whole = (struct object *)buffer;
    return origin ? trial_own(trial, buffer_create_sub(trial->test, buffer, CL_MEM_READ_WRITE, origin,
                                                       host->size - origin))
                  : *whole;
}

/* Both alignments of a 2D image are in pixels. */
static struct object *make_buffer_under(struct trial *trial, struct image *image)
{
    const struct model *model = &image->model;
    const bool is_2d = model->shape->axes == 2;
    const size_t pitch_step =
        is_2d ? max_u64(1, device_number(trial->test, CL_DEVICE_IMAGE_PITCH_ALIGNMENT)) : 1;
    const size_t base_step =
        is_2d ? max_u64(1, device_number(trial->test, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT)) : 1;
    const size_t origin = trial->plan->storage == STORAGE_SUB_BUFFER
                              ? max_u64(base_step, sub_buffer_alignment(trial)) * trial->format->size
                              : 0;
    const size_t padded[3] = {round_up(model->extents[0] + 1, pitch_step), model->extents[1], 1};
    image->host = host_pixels(trial, model->shape, padded, 0, origin);
    image->host.row_pitch = is_2d ? image->host.view.strides[1] : 0;
    view_copy(image->host.view, model->pixels, model->extents);
    return trial_buffer(trial, &image->host, origin, &image->buffer);
}

static struct object *create(struct trial *trial, const struct model *model, cl_mem_flags flags,
                             const struct host_pixels *host, const struct object *store)
{
    const size_t *extents = model->extents;
    const struct shape *shape = model->shape;
    const size_t dimensions = shape->axes - shape->is_array;
    const struct argument context = OBJECT(test_object(trial->test, OBJECT_CONTEXT));
    const struct argument format = LIST(NUMBER(trial->format->cl.image_channel_order),
                                        NUMBER(trial->format->cl.image_channel_data_type));
    const struct argument pixels = BYTES(store ? NULL : host->memory, store ? 0 : host->size);
    const struct argument description =
        LIST(NUMBER(shape->type), NUMBER(extents[0]), NUMBER(dimensions > 1 ? extents[1] : 0),
             NUMBER(dimensions > 2 ? extents[2] : 0), NUMBER(shape->is_array ? extents[dimensions] : 0),
             NUMBER(host->row_pitch), NUMBER(host->slice_pitch), NUMBER(0), NUMBER(0), OBJECT(store));
    struct call calls[] = {
        {CALL_clCreateImage2D, .arguments = {context, NUMBER(flags), format, NUMBER(extents[0]),
                                             NUMBER(extents[1]), NUMBER(host->row_pitch), pixels}},
        {CALL_clCreateImage3D,
         .arguments = {context, NUMBER(flags), format, NUMBER(extents[0]), NUMBER(extents[1]),
                       NUMBER(extents[2]), NUMBER(host->row_pitch), NUMBER(host->slice_pitch), pixels}},
        {CALL_clCreateImage, .arguments = {context, NUMBER(flags), format, description, pixels}},
        {CALL_clCreateImageWithProperties,
         .arguments = {context, LIST(NUMBER(0)), NUMBER(flags), format, description, pixels}}};
    struct call *call = &calls[trial->plan->with_properties               ? 3
                               : test_device(trial->test)->version >= 120 ? 2
                                                                          : dimensions == 3];
    call_make(trial->test, call);
    return trial_own(trial, call->object);
}

struct image image_make(struct trial *trial, const struct shape *shape)
{
    const struct plan *plan = trial->plan;
    struct image image = {.model = {shape, trial->format, {1, 1, 1}, {0}}};
    struct model *model = &image.model;
    memcpy(model->extents, plan->extents, shape->axes * sizeof *model->extents);
    const size_t bytes = region_pixels(model->extents) * trial->format->size;
    model->pixels = view_packed(arena_alloc(&trial->arena, bytes, 1), trial->format->size, model->extents);
    pixels_generate(trial, plan->operation == OPERATION_KERNEL_READ ? plan->values : VALUES_ORDINARY,
                    model->pixels, model->extents);

    if (plan->storage >= STORAGE_BUFFER) {
        const struct object *store = make_buffer_under(trial, &image);
        image.object = create(trial, model, plan->access, &image.host, store);
    } else if (plan->storage != STORAGE_OWN) {
        const struct host_pixels host = host_pixels(trial, shape, model->extents, plan->padding, 0);
        view_copy(host.view, model->pixels, model->extents);
        image.object = create(
            trial, model,
            plan->access | (plan->storage == STORAGE_HOST ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR),
            &host, NULL);
    } else {
        const struct object *store =
            shape->type == CL_MEM_OBJECT_IMAGE1D_BUFFER
                ? trial_own(trial, buffer_create(trial->test, CL_MEM_READ_WRITE, bytes, NULL))
                : NULL;
        image.object = create(trial, model, plan->access, &(struct host_pixels){0}, store);
        COMMAND(trial->test, CALL_clEnqueueWriteImage, OBJECT(image.object), NUMBER(CL_TRUE),
                LIST(NUMBER(0), NUMBER(0), NUMBER(0)), SIZES(model->extents), NUMBER(0), NUMBER(0),
                BYTES(model->pixels.first, bytes));
    }
    return image;
}

struct box image_part(const struct trial *trial, const struct image *image)
{
    /* Unequal, so that swapped axes show. */
    static const size_t margins[3] = {3, 2, 1};
    const enum part part = trial->plan->part;
    struct box box = {{0}, {1, 1, 1}};
    for (size_t axis = 0; axis < 3 && axis < image->model.shape->axes; axis++) {
        const size_t extent = image->model.extents[axis];
        box.origin[axis] = part == PART_INNER ? margins[axis] : part == PART_WHOLE ? 0 : extent - 1;
        box.region[axis] = extent - box.origin[axis] - (part == PART_INNER);
    }
    return box;
}

void image_check(struct trial *trial, const struct image *image, const char *when)
{
    const struct model *model = &image->model;
    const struct box whole = {{0}, {model->extents[0], model->extents[1], model->extents[2]}};
    const size_t bytes = region_pixels(whole.region) * trial->format->size;
    uint8_t *got = memset(arena_alloc(&trial->arena, bytes, 1), POISON_BYTE, bytes);
    COMMAND(trial->test, CALL_clEnqueueReadImage, OBJECT(image->object), NUMBER(CL_TRUE), SIZES(whole.origin),
            SIZES(whole.region), NUMBER(0), NUMBER(0), BYTES(got, bytes));
    check_pixels(trial, view_packed(got, trial->format->size, whole.region), model, &whole, when);
    if (!image->buffer)
        return;
    memset(image->host.memory, POISON_BYTE, image->host.size);
    buffer_read(trial->test, (struct buffer *)image->buffer, 0, image->host.size, image->host.memory, NULL);
    check_pixels(trial, image->host.view, model, &whole,
                 arena_printf(&trial->arena, "in the image's buffer %s", when));
}
