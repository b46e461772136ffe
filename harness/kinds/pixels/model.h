/* Images on the host: their types, how pixels lie in memory, and what a sampler reads. Calls no driver. */
#pragma once

#include "kinds/pixels/format.h"

struct shape {
    cl_mem_object_type type;
    uint32_t since;
    size_t axes;   /* of an origin or a region, the layers included */
    bool is_array; /* its last axis counts layers */
};

/* Both by the same index, and the names end in NULL. */
extern const struct shape shapes[];
extern const char *const shape_names[];

struct box {
    size_t origin[3];
    size_t region[3];
};

/* Pixels in host memory. */
struct view {
    uint8_t *first;
    size_t strides[3]; /* in bytes; the first is a pixel's size */
};

struct model {
    const struct shape *shape;
    const struct format *format;
    size_t extents[3];  /* 1 on the axes that it lacks */
    struct view pixels; /* packed */
};

size_t region_pixels(const size_t region[3]);
/* The place of a region's pixel number `index`. */
void region_place(const size_t region[3], size_t index, size_t place[3]);
struct view view_packed(void *memory, size_t pixel_size, const size_t region[3]);
/* The part that starts at `origin`. */
struct view view_from(struct view view, const size_t origin[3]);
void view_copy(struct view to, struct view from, const size_t region[3]);

struct sampling {
    bool normalised;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
};

/* Whether the specification says how precisely such a sampler works. */
bool sampling_is_exact(const struct sampling *sampling);
/* Coordinates at which a device's precision does not decide what is read: quarters of a pixel, and no edge of
 * one where that would matter. They reach well outside the image, unless the addressing mode is none. */
void sample_place(const struct model *model, const struct sampling *sampling, uint64_t random, float at[4]);
/* What a read at `at` may give. */
struct colour_range sample(const struct model *model, const struct sampling *sampling, const float at[4],
                           double ulps);
