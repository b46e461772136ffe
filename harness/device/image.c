#include "device/image.h"

#include "device/state.h"

struct buffer *image_create(struct test *test, const cl_image_desc *shape, const struct buffer *pixels)
{
    const struct argument sizes[] = {NUMBER(shape->image_type),       NUMBER(shape->image_width),
                                     NUMBER(shape->image_height),     NUMBER(shape->image_depth),
                                     NUMBER(shape->image_array_size), [9] = OBJECT(pixels)};
    struct call call = {CALL_clCreateImage, .arguments = {OBJECT(test->context->object),
                                                          NUMBER(CL_MEM_READ_ONLY),
                                                          LIST(NUMBER(CL_RGBA), NUMBER(CL_UNSIGNED_INT8)),
                                                          {.items = sizes, .count = COUNT_OF(sizes)}}};
    if (test_device(test)->version < 120) {
        const size_t dimensions = shape->image_type == CL_MEM_OBJECT_IMAGE3D ? 3 : 2;
        call.id = dimensions == 3 ? CALL_clCreateImage3D : CALL_clCreateImage2D;
        for (size_t i = 0; i < dimensions; i++)
            call.arguments[3 + i] = sizes[1 + i];
    }
    return object_create(test, &call);
}

static void transfer(struct test *test, enum call_id id, struct buffer *image, const size_t origin[3],
                     const size_t region[3], const void *data)
{
    const struct order *order = NULL;
    ENQUEUE(id, OBJECT(image), SIZES(origin), SIZES(region), NUMBER(0), NUMBER(0),
            BYTES(data, region[0] * region[1] * region[2] * PIXEL_BYTES));
}

void image_write(struct test *test, struct buffer *image, const size_t origin[3], const size_t region[3],
                 const void *data)
{
    transfer(test, CALL_clEnqueueWriteImage, image, origin, region, data);
}

void image_read(struct test *test, struct buffer *image, const size_t origin[3], const size_t region[3],
                void *data)
{
    transfer(test, CALL_clEnqueueReadImage, image, origin, region, data);
}
