/* Image limits that are not what the device says, and a device with no images. */
#include "faulty.h"

static struct faulty_family self;

static bool clamp(size_t *extent, cl_context context, cl_device_info name, size_t divisor)
{
    size_t limit = faulty_context_limit(context, name) / divisor;
    bool above = *extent > limit;

    if (above)
        *extent = limit;
    return above;
}

/* Brings every extent within a fraction of its limit, and says whether any was outside. */
static bool clamp_shape(cl_image_desc *shape, cl_context context, size_t divisor)
{
    bool solid = shape->image_type == CL_MEM_OBJECT_IMAGE3D;
    cl_device_info width = solid ? CL_DEVICE_IMAGE3D_MAX_WIDTH : CL_DEVICE_IMAGE2D_MAX_WIDTH;
    cl_device_info height = solid ? CL_DEVICE_IMAGE3D_MAX_HEIGHT : CL_DEVICE_IMAGE2D_MAX_HEIGHT;

    if (shape->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        width = CL_DEVICE_IMAGE_MAX_BUFFER_SIZE;

    bool above = clamp(&shape->image_width, context, width, divisor);
    above |= clamp(&shape->image_height, context, height, divisor);
    above |= clamp(&shape->image_depth, context, CL_DEVICE_IMAGE3D_MAX_DEPTH, divisor);
    above |= clamp(&shape->image_array_size, context, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, divisor);
    return above;
}

static cl_mem refuse_upper_half(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                const cl_image_desc *shape, void *host, cl_int *error)
{
    cl_image_desc clamped = *shape;

    if (clamp_shape(&clamped, context, 2))
        return faulty_refuse(error, CL_INVALID_IMAGE_SIZE);
    return self.next.clCreateImage(context, flags, format, shape, host, error);
}

static cl_mem accept_any_shape(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                               const cl_image_desc *shape, void *host, cl_int *error)
{
    cl_image_desc clamped = *shape;

    clamp_shape(&clamped, context, 1);
    return self.next.clCreateImage(context, flags, format, &clamped, host, error);
}

static void report_no_images(void)
{
    static const cl_device_info zeros[] = {
        CL_DEVICE_IMAGE_SUPPORT,         CL_DEVICE_IMAGE2D_MAX_WIDTH,    CL_DEVICE_IMAGE2D_MAX_HEIGHT,
        CL_DEVICE_IMAGE3D_MAX_WIDTH,     CL_DEVICE_IMAGE3D_MAX_HEIGHT,   CL_DEVICE_IMAGE3D_MAX_DEPTH,
        CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, CL_DEVICE_MAX_SAMPLERS,
        CL_DEVICE_MAX_READ_IMAGE_ARGS,   CL_DEVICE_MAX_WRITE_IMAGE_ARGS, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS};

    for (size_t i = 0; i < FAULTY_COUNT(zeros); i++)
        faulty_report(zeros[i], 0);
    faulty_hide_feature("cl_khr_3d_image_writes");
    faulty_hide_feature("__opencl_c_3d_image_writes");
    faulty_hide_feature("__opencl_c_images");
    faulty_hide_feature("__opencl_c_read_write_images");
}

static cl_mem refuse_images(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                            const cl_image_desc *shape, void *host, cl_int *error)
{
    (void)context, (void)flags, (void)format, (void)shape, (void)host;
    return faulty_refuse(error, CL_INVALID_OPERATION);
}

static cl_int list_no_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                              cl_uint capacity, cl_image_format *formats, cl_uint *count)
{
    (void)context, (void)flags, (void)type, (void)capacity, (void)formats;
    if (count)
        *count = 0;
    return CL_SUCCESS;
}

static const struct faulty_mode modes[] = {
    {"image-size-overstated", FAULTY_DEFECT,
     "An image above half an advertised extent gives CL_INVALID_IMAGE_SIZE.",
     .hooks.clCreateImage = refuse_upper_half},
    {"image-size-not-enforced", FAULTY_DEFECT, "An image of any extent is created.",
     .hooks.clCreateImage = accept_any_shape},
    {"no-images", FAULTY_LAWFUL, "The device has no images.", .install = report_no_images,
     .hooks.clCreateImage = refuse_images, .hooks.clGetSupportedImageFormats = list_no_formats},
};

FAULTY_FAMILY(self, modes)
