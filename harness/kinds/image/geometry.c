#include "kinds/image/geometry.h"

#include <string.h>

#define AXIS(dimension, query, field)                                                                        \
    {                                                                                                        \
        DIMENSION_##dimension, #query, offsetof(struct device_info, field)                                   \
    }
#define WIDTH_2D AXIS(WIDTH, CL_DEVICE_IMAGE2D_MAX_WIDTH, image2d_width)
#define HEIGHT_2D AXIS(HEIGHT, CL_DEVICE_IMAGE2D_MAX_HEIGHT, image2d_height)
#define LAYERS AXIS(LAYERS, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, image_array_size)

const char *const image_type_names[] = {"1d", "1d-buffer", "1d-array", "2d", "2d-array", "3d", NULL};
const char *const dimension_names[] = {"width", "height", "depth", "layers", NULL};

const struct image_type image_types[] = {
    {CL_MEM_OBJECT_IMAGE1D, "read_1d", 120, 1, {WIDTH_2D}},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER,
     "read_1d_buffer",
     120,
     1,
     {AXIS(WIDTH, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, image_buffer_size)}},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "read_1d_array", 120, 2, {WIDTH_2D, LAYERS}},
    {CL_MEM_OBJECT_IMAGE2D, "read_2d", 100, 2, {WIDTH_2D, HEIGHT_2D}},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "read_2d_array", 120, 3, {WIDTH_2D, HEIGHT_2D, LAYERS}},
    {CL_MEM_OBJECT_IMAGE3D,
     "read_3d",
     100,
     3,
     {AXIS(WIDTH, CL_DEVICE_IMAGE3D_MAX_WIDTH, image3d_width),
      AXIS(HEIGHT, CL_DEVICE_IMAGE3D_MAX_HEIGHT, image3d_height),
      AXIS(DEPTH, CL_DEVICE_IMAGE3D_MAX_DEPTH, image3d_depth)}},
};

size_t axis_of(const struct image_type *type, enum dimension dimension)
{
    size_t axis = 0;

    while (axis < type->axis_count && type->axes[axis].dimension != dimension)
        axis++;
    return axis;
}

uint64_t axis_limit(const struct image_axis *axis, const struct device_info *device)
{
    uint64_t limit = 0;

    memcpy(&limit, (const char *)device + axis->limit_offset, sizeof limit);
    return limit;
}

struct geometry geometry_of(const struct image_type *type, size_t axis, uint64_t extent)
{
    /* Unequal, so that swapped axes show. */
    static const size_t small[] = {5, 3, 2};
    struct geometry geometry = {type, axis, {1, 1, 1}};

    memcpy(geometry.extents, small, type->axis_count * sizeof small[0]);
    geometry.extents[axis] = extent;
    return geometry;
}

uint64_t geometry_pixels(const struct geometry *geometry)
{
    return capped_product(capped_product(geometry->extents[0], geometry->extents[1]), geometry->extents[2]);
}

cl_image_desc geometry_descriptor(const struct geometry *geometry)
{
    size_t by_dimension[DIMENSION_LAYERS + 1] = {0};

    for (size_t axis = 0; axis < geometry->type->axis_count; axis++)
        by_dimension[geometry->type->axes[axis].dimension] = geometry->extents[axis];
    return (cl_image_desc){.image_type = geometry->type->type,
                           .image_width = by_dimension[DIMENSION_WIDTH],
                           .image_height = by_dimension[DIMENSION_HEIGHT],
                           .image_depth = by_dimension[DIMENSION_DEPTH],
                           .image_array_size = by_dimension[DIMENSION_LAYERS]};
}
