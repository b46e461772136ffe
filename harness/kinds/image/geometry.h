/* The types of image, and the limits on each of their dimensions. */
#pragma once

#include "model/info.h"

#include <CL/cl.h>

enum dimension {
    DIMENSION_WIDTH,
    DIMENSION_HEIGHT,
    DIMENSION_DEPTH,
    DIMENSION_LAYERS
};

struct image_axis {
    enum dimension dimension;
    const char *query;   /* the name of its limit */
    size_t limit_offset; /* in struct device_info */
};

struct image_type {
    cl_mem_object_type type;
    const char *kernel;
    uint32_t since;
    size_t axis_count;
    struct image_axis axes[3]; /* in the order of an origin or a region */
};

/* Both by the same index, and the names end in NULL. */
extern const struct image_type image_types[];
extern const char *const image_type_names[];
/* By `enum dimension`, then NULL. */
extern const char *const dimension_names[];

/* One image: small in every dimension but one. */
struct geometry {
    const struct image_type *type;
    size_t axis;
    size_t extents[3];
};

/* The index in `axes`, or `axis_count` where the type has no such dimension. */
size_t axis_of(const struct image_type *type, enum dimension dimension);
uint64_t axis_limit(const struct image_axis *axis, const struct device_info *device);
struct geometry geometry_of(const struct image_type *type, size_t axis, uint64_t extent);
uint64_t geometry_pixels(const struct geometry *geometry);
cl_image_desc geometry_descriptor(const struct geometry *geometry);
