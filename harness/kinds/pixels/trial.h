/* One operation on images of one format: what the test's keys ask for, and the images with their models. */
#pragma once

#include "device/call.h"
#include "device/kernel.h"
#include "kinds/pixels/model.h"

enum operation {
    OPERATION_CREATE,
    OPERATION_READ,
    OPERATION_WRITE,
    OPERATION_FILL,
    OPERATION_MAP,
    OPERATION_MAP_PITCH,
    OPERATION_COPY,
    OPERATION_COPY_WITHIN,
    OPERATION_TO_BUFFER,
    OPERATION_FROM_BUFFER,
    OPERATION_TO_SUB_BUFFER,
    OPERATION_FROM_SUB_BUFFER,
    OPERATION_LIST,
    OPERATION_KERNEL_READ,
    OPERATION_KERNEL_WRITE,
    OPERATION_KERNEL_UPDATE
};

enum storage {
    STORAGE_OWN,
    STORAGE_COPIED,
    STORAGE_HOST,
    STORAGE_BUFFER,
    STORAGE_SUB_BUFFER
};

/* A set of these two bits. */
enum {
    PADDED_ROWS = 1,
    PADDED_SLICES = 2
};

enum part {
    PART_INNER,
    PART_WHOLE,
    PART_LAST_PIXEL
};

enum sampler_source {
    SAMPLER_NONE,
    SAMPLER_OBJECT,
    SAMPLER_PROPERTIES,
    SAMPLER_CONSTANT
};

struct plan {
    enum operation operation;
    const struct shape *shape;
    const struct shape *target; /* of a copy; otherwise `shape` again */
    size_t extents[3];
    enum storage storage;
    bool with_properties;
    uint32_t padding;
    enum part part;
    enum values values;
    enum sampler_source sampler;
    bool float_coordinates;
    struct sampling sampling;
    cl_mem_flags access; /* of the images */
};

enum {
    MOST_OWNED = 16
};

struct trial {
    struct test *test;
    const struct plan *plan;
    const struct format *format;
    uint64_t stream;
    uint64_t draws;
    struct arena arena; /* for the models */
    struct object *objects[MOST_OWNED];
    size_t object_count;
    void *blocks[MOST_OWNED];
    size_t block_count;
};

/* Host memory with room for a region, and the pitches to give the driver for it. */
struct host_pixels {
    uint8_t *memory;
    size_t size;
    struct view view;
    size_t row_pitch;
    size_t slice_pitch;
};

struct image {
    struct model model;
    struct object *object;
    struct object *buffer;   /* the one that holds its pixels, or that one's parent; may be NULL */
    struct host_pixels host; /* with a buffer: a copy of all of it */
};

/* trial.c */
uint64_t trial_random(struct trial *trial);
/* These last until trial_end(). The memory is poisoned. */
void *trial_own(struct trial *trial, void *object);
void *trial_memory(struct trial *trial, size_t size);
void trial_end(struct trial *trial);
/* "CL_RGBA CL_FLOAT" */
const char *format_name(struct test *test, cl_image_format format);
/* A command in the test's queue. Its arguments follow the queue. */
#define COMMAND(test, id, ...)                                                                               \
    call_make(test, &(struct call){id, .arguments = {OBJECT(test_object(test, OBJECT_QUEUE)), __VA_ARGS__}})

void pixels_generate(struct trial *trial, enum values values, struct view view, const size_t region[3]);
/* `before` bytes of the memory come before the first pixel. */
struct host_pixels host_pixels(struct trial *trial, const struct shape *shape, const size_t region[3],
                               uint32_t padding, size_t before);
/* Observes wrong data where a pixel differs, unused bits aside. `when` ends the phrase "pixel (1, 2, 0) ...".
 */
void check_pixels(struct trial *trial, struct view got, const struct model *model, const struct box *box,
                  const char *when);
/* Observes wrong data where the memory around the region's pixels is no longer poison. */
void check_gaps(struct trial *trial, const struct host_pixels *host, const size_t region[3],
                const char *when);

/* image.c */
/* An image with random pixels, stored as the plan says. */
struct image image_make(struct trial *trial, const struct shape *shape);
/* The part of it that the plan names. */
struct box image_part(const struct trial *trial, const struct image *image);
/* Holds all of it, and the buffer under it, against the model. */
void image_check(struct trial *trial, const struct image *image, const char *when);
/* A buffer with a copy of the memory. Where `origin` is not 0 it is a sub-buffer that starts there. */
struct object *trial_buffer(struct trial *trial, const struct host_pixels *host, size_t origin,
                            struct object **whole);
size_t sub_buffer_alignment(const struct trial *trial);

/* transfers.c */
void try_transfer(struct trial *trial);

/* kernels.c */
/* Why the device cannot run the plan's kernel, or NULL. */
const char *kernel_obstacle(const struct plan *plan, const struct device_info *device);
bool kernel_takes(const struct plan *plan, const struct format *format, const struct device_info *device);
const char *kernel_options(const struct plan *plan, bool is_depth, const struct device_info *device,
                           struct arena *arena);
void try_kernel(struct trial *trial);

/* listing.c */
struct listing {
    const cl_image_format *formats;
    cl_uint count;
};

struct listing listing_of(struct test *test, const struct shape *shape, cl_mem_flags flags);
bool listing_has(struct listing listing, cl_image_format format);
/* Makes a reproducer exit 2 on a device that does not list the format. */
void listing_need(struct test *test, struct listing listing, cl_image_format format);
bool device_writes(const struct device_info *device, const struct shape *shape);
bool device_updates(const struct device_info *device);
void check_minimum_formats(struct test *test, const struct shape *shape);
