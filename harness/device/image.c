#include "device/image.h"

#include "device/call.h"

#define REGION_FORMAT "origin=(%zu, %zu, %zu), region=(%zu, %zu, %zu)"

static void release_image(struct test *test, struct owned *owned)
{
    struct buffer *image = (struct buffer *)owned;
    struct trace_call *release = release_begin(test, "clReleaseMemObject", image->handle);

    if (release)
        release_end(test, release, clReleaseMemObject(image->handle));
}

static const char *creating_call(const struct test *test, const cl_image_desc *shape)
{
    if (test_device(test)->version >= 120)
        return "clCreateImage";
    return shape->image_type == CL_MEM_OBJECT_IMAGE3D ? "clCreateImage3D" : "clCreateImage2D";
}

static cl_mem create(const struct test *test, const cl_image_desc *shape, cl_int *code)
{
    static const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_context context = test->context->handle;

    if (test_device(test)->version >= 120)
        return clCreateImage(context, CL_MEM_READ_ONLY, &format, shape, NULL, code);
    if (shape->image_type == CL_MEM_OBJECT_IMAGE3D)
        return clCreateImage3D(context, CL_MEM_READ_ONLY, &format, shape->image_width, shape->image_height,
                               shape->image_depth, 0, 0, NULL, code);
    return clCreateImage2D(context, CL_MEM_READ_ONLY, &format, shape->image_width, shape->image_height, 0,
                           NULL, code);
}

struct buffer *image_create(struct test *test, const cl_image_desc *shape, const struct buffer *pixels)
{
    struct buffer *image = own(test, sizeof *image, release_image);
    cl_image_desc whole_shape = *shape;
    struct call call =
        call_begin(test, creating_call(test, shape),
                   "type=%#" PRIx32 ", width=%zu, height=%zu, depth=%zu, array_size=%zu", shape->image_type,
                   shape->image_width, shape->image_height, shape->image_depth, shape->image_array_size);

    whole_shape.buffer = pixels ? pixels->handle : NULL;
    while (call_attempt(&call))
        image->handle = create(test, &whole_shape, &call.code);
    call_created(&call, image->handle);
    return image;
}

void image_write(struct test *test, struct buffer *image, const size_t origin[3], const size_t region[3],
                 const void *data)
{
    struct call call = call_begin(test, "clEnqueueWriteImage", REGION_FORMAT, origin[0], origin[1], origin[2],
                                  region[0], region[1], region[2]);

    command_prepare(&call, NULL, true);
    while (call_attempt(&call))
        call.code = clEnqueueWriteImage(call.queue, image->handle, call.blocking, origin, region, 0, 0, data,
                                        call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}

void image_read(struct test *test, struct buffer *image, const size_t origin[3], const size_t region[3],
                void *data)
{
    struct call call = call_begin(test, "clEnqueueReadImage", REGION_FORMAT, origin[0], origin[1], origin[2],
                                  region[0], region[1], region[2]);

    command_prepare(&call, NULL, true);
    while (call_attempt(&call))
        call.code = clEnqueueReadImage(call.queue, image->handle, call.blocking, origin, region, 0, 0, data,
                                       call.wait_count, call.wait, &call.event);
    command_enqueued(&call);
}
