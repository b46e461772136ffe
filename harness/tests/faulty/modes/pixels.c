/* Images whose pixels go wrong in one command, format or sampler, and devices with other formats or pitches.
 */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

static size_t image_number(cl_mem image, cl_image_info name)
{
    size_t number = 0;
    faulty_driver.clGetImageInfo(image, name, sizeof number, &number, NULL);
    return number;
}

static cl_image_format format_of(cl_mem image)
{
    cl_image_format format = {0};
    faulty_driver.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    return format;
}

static cl_mem ignore_first_slice_pitch(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                       const cl_image_desc *shape, void *host, cl_int *error)
{
    if (!shape || !(flags & CL_MEM_COPY_HOST_PTR))
        return self.next.clCreateImage(context, flags, format, shape, host, error);
    cl_image_desc packed = *shape;
    packed.image_slice_pitch = 0;
    return self.next.clCreateImage(context, flags, format, &packed, host, error);
}

static cl_int read_over_gaps(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                             const size_t *region, size_t row_pitch, size_t slice_pitch, void *host,
                             cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const cl_int status = self.next.clEnqueueReadImage(queue, image, blocking, origin, region, row_pitch,
                                                       slice_pitch, host, wait_count, waits, event);
    if (status == CL_SUCCESS && region[1] > 1 &&
        row_pitch > region[0] * image_number(image, CL_IMAGE_ELEMENT_SIZE))
        ((uint8_t *)host)[row_pitch - 1] = 0;
    return status;
}

static cl_int fill_bgra_as_rgba(cl_command_queue queue, cl_mem image, const void *colour,
                                const size_t *origin, const size_t *region, cl_uint wait_count,
                                const cl_event *waits, cl_event *event)
{
    const cl_uint *given = colour;
    const bool swaps = colour && format_of(image).image_channel_order == CL_BGRA;
    const cl_uint *used = swaps ? (cl_uint[]){given[2], given[1], given[0], given[3]} : given;
    return self.next.clEnqueueFillImage(queue, image, used, origin, region, wait_count, waits, event);
}

static cl_int copy_to_first_slice(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                                  const size_t *to_origin, const size_t *region, cl_uint wait_count,
                                  const cl_event *waits, cl_event *event)
{
    const bool loses = to_origin && image_number(to, CL_IMAGE_DEPTH) && !image_number(from, CL_IMAGE_DEPTH);
    return self.next.clEnqueueCopyImage(queue, from, to, from_origin,
                                        loses ? (size_t[]){to_origin[0], to_origin[1], 0} : to_origin, region,
                                        wait_count, waits, event);
}

static cl_int round_buffer_offset(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                  const size_t *origin, const size_t *region, cl_uint wait_count,
                                  const cl_event *waits, cl_event *event)
{
    return self.next.clEnqueueCopyBufferToImage(queue, buffer, image, offset / 4 * 4, origin, region,
                                                wait_count, waits, event);
}

static void *map_from_first_slice(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                                  const size_t *origin, const size_t *region, size_t *row_pitch,
                                  size_t *slice_pitch, cl_uint wait_count, const cl_event *waits,
                                  cl_event *event, cl_int *error)
{
    const bool loses = origin && flags == CL_MAP_WRITE_INVALIDATE_REGION;
    return self.next.clEnqueueMapImage(queue, image, blocking, flags,
                                       loses ? (size_t[]){origin[0], origin[1], 0} : origin, region,
                                       row_pitch, slice_pitch, wait_count, waits, event, error);
}

static void *map_with_slice_pitch(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                                  const size_t *origin, const size_t *region, size_t *row_pitch,
                                  size_t *slice_pitch, cl_uint wait_count, const cl_event *waits,
                                  cl_event *event, cl_int *error)
{
    void *mapped = self.next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch,
                                               slice_pitch, wait_count, waits, event, error);
    if (mapped && slice_pitch && !*slice_pitch)
        *slice_pitch = *row_pitch * region[1];
    return mapped;
}

static cl_sampler repeat_for_mirror(cl_context context, cl_bool normalised, cl_addressing_mode addressing,
                                    cl_filter_mode filter, cl_int *error)
{
    const bool forgets = addressing == CL_ADDRESS_MIRRORED_REPEAT && filter == CL_FILTER_LINEAR;
    return self.next.clCreateSampler(context, normalised, forgets ? CL_ADDRESS_REPEAT : addressing, filter,
                                     error);
}

static cl_sampler default_to_edge(cl_context context, const cl_sampler_properties *properties, cl_int *error)
{
    if (properties && properties[0])
        return self.next.clCreateSamplerWithProperties(context, properties, error);
    return self.next.clCreateSampler(context, CL_TRUE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, error);
}

/* Those of OpenCL 1.2 and 3.0, where CL_R is required only for read_write images. */
static bool is_required(const cl_image_format *format, bool for_updates)
{
    const cl_channel_order order = format->image_channel_order;
    const cl_channel_type type = format->image_channel_data_type;
    if (type == CL_SNORM_INT8 || type == CL_SNORM_INT16 || type == CL_UNORM_INT_101010_2)
        return false;
    if (for_updates)
        return (order == CL_R || order == CL_RGBA) && type != CL_UNORM_INT16;
    return order == CL_RGBA || (order == CL_BGRA && type == CL_UNORM_INT8);
}

/* The variant is a channel type that is missing for writes even so, or 0. */
static cl_int list_required(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
                            cl_image_format *formats, cl_uint *count)
{
    if (formats && !capacity)
        return CL_INVALID_VALUE;
    cl_image_format all[1024];
    cl_uint all_count = 0;
    cl_uint kept = 0;
    const cl_int status =
        self.next.clGetSupportedImageFormats(context, flags, type, FAULTY_COUNT(all), all, &all_count);
    for (cl_uint i = 0; i < all_count && i < FAULTY_COUNT(all); i++) {
        if (!is_required(&all[i], flags & CL_MEM_KERNEL_READ_AND_WRITE) ||
            (flags & CL_MEM_WRITE_ONLY && all[i].image_channel_data_type == (cl_uint)self.variant))
            continue;
        if (formats && kept < capacity)
            formats[kept] = all[i];
        kept++;
    }
    if (count)
        *count = kept;
    return status;
}

/* The driver judges the arguments first. */
static cl_mem create_required(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              const cl_image_desc *shape, void *host, cl_int *error)
{
    cl_mem image = self.next.clCreateImage(context, flags, format, shape, host, error);
    if (!image || is_required(format, false) ||
        (!(flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) && is_required(format, true)))
        return image;
    self.next.clReleaseMemObject(image);
    return faulty_refuse(error, CL_IMAGE_FORMAT_NOT_SUPPORTED);
}

/* A mapping that the application sees as a copy with wider pitches. */
struct shadow {
    struct shadow *next;
    uint8_t *memory[2];   /* the driver's, and the copy */
    size_t strides[2][2]; /* of each: between rows or the layers of a 1D array, and between slices */
    size_t row_size;
    size_t rows;
    size_t slices;
    bool is_written;
};

static struct shadow *shadows;
static pthread_mutex_t shadows_lock = PTHREAD_MUTEX_INITIALIZER;

static void copy_rows(const struct shadow *shadow, size_t to)
{
    for (size_t z = 0; z < shadow->slices; z++)
        for (size_t y = 0; y < shadow->rows; y++)
            memcpy(shadow->memory[to] + y * shadow->strides[to][0] + z * shadow->strides[to][1],
                   shadow->memory[!to] + y * shadow->strides[!to][0] + z * shadow->strides[!to][1],
                   shadow->row_size);
}

static void *map_padded(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                        cl_uint wait_count, const cl_event *waits, cl_event *event, cl_int *error)
{
    void *mapped = self.next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch,
                                               slice_pitch, wait_count, waits, event, error);
    cl_mem_flags memory_flags = 0;
    cl_mem_object_type type = 0;
    faulty_driver.clGetMemObjectInfo(image, CL_MEM_FLAGS, sizeof memory_flags, &memory_flags, NULL);
    faulty_driver.clGetMemObjectInfo(image, CL_MEM_TYPE, sizeof type, &type, NULL);
    if (!mapped || !blocking || memory_flags & CL_MEM_USE_HOST_PTR || type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        return mapped;
    const bool is_1d_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const size_t real_slice = slice_pitch ? *slice_pitch : 0;
    const size_t row_size = region[0] * image_number(image, CL_IMAGE_ELEMENT_SIZE);
    const size_t row = (row_size / self.number + 1) * self.number;
    const size_t slice = row * (region[1] + 1);
    struct shadow *shadow = faulty_resize(NULL, sizeof *shadow);
    *shadow = (struct shadow){
        NULL,
        {mapped, memset(faulty_resize(NULL, slice * region[2]), FAULTY_GARBAGE, slice * region[2])},
        {{is_1d_array ? real_slice : *row_pitch, real_slice}, {row, slice}},
        row_size,
        region[1],
        region[2],
        flags != CL_MAP_READ};
    copy_rows(shadow, 1);
    *row_pitch = row;
    if (real_slice)
        *slice_pitch = is_1d_array ? row : slice;
    pthread_mutex_lock(&shadows_lock);
    shadow->next = shadows;
    shadows = shadow;
    pthread_mutex_unlock(&shadows_lock);
    return shadow->memory[1];
}

static cl_int unmap_padded(struct faulty_command *command)
{
    if (command->type != CL_COMMAND_UNMAP_MEM_OBJECT)
        return self.submit(command);
    pthread_mutex_lock(&shadows_lock);
    struct shadow **link = &shadows;
    while (*link && (*link)->memory[1] != command->host)
        link = &(*link)->next;
    struct shadow *shadow = *link;
    if (shadow && shadow->is_written)
        copy_rows(shadow, 0);
    command->host = shadow ? shadow->memory[0] : command->host;
    const cl_int status = self.submit(command);
    if (shadow && status == CL_SUCCESS) {
        *link = shadow->next;
        free(shadow->memory[1]);
        free(shadow);
    }
    pthread_mutex_unlock(&shadows_lock);
    return status;
}

static const struct faulty_mode modes[] = {
    {"image-slice-pitch-ignored", FAULTY_DEFECT, "The slice pitch of an image's copied data is ignored.",
     .hooks.clCreateImage = ignore_first_slice_pitch},
    {"image-read-fills-gap", FAULTY_DEFECT, "A read of an image clears a byte between its first two rows.",
     .hooks.clEnqueueReadImage = read_over_gaps},
    {"image-fill-ignores-bgra", FAULTY_DEFECT, "A fill of a BGRA image swaps red and blue.",
     .hooks.clEnqueueFillImage = fill_bgra_as_rgba},
    {"image-copy-loses-slice", FAULTY_DEFECT,
     "A copy to a 3D image from another type goes to the first slice.",
     .hooks.clEnqueueCopyImage = copy_to_first_slice},
    {"image-buffer-offset-rounded", FAULTY_DEFECT,
     "A copy to an image rounds its offset in the buffer down to 4 bytes.",
     .hooks.clEnqueueCopyBufferToImage = round_buffer_offset},
    {"image-map-loses-slice", FAULTY_DEFECT, "A map that overwrites a region starts at the first slice.",
     .hooks.clEnqueueMapImage = map_from_first_slice},
    {"flat-map-has-slice-pitch", FAULTY_DEFECT, "A map of a 1D or 2D image gives a slice pitch.",
     .hooks.clEnqueueMapImage = map_with_slice_pitch},
    {"image-write-wraps", FAULTY_DEFECT, "write_imageui does not saturate to 16 bits.",
     .prelude =
         "#define write_imageui(image, at, colour) write_imageui(image, at, "
         "get_image_channel_data_type(image) == CLK_UNSIGNED_INT16 ? (colour) & 0xFFFFu : (colour))\n"},
    {"mirror-lost-when-linear", FAULTY_DEFECT, "A linear sampler object repeats where it should mirror.",
     .hooks.clCreateSampler = repeat_for_mirror},
    {"sampler-default-wrong", FAULTY_DEFECT, "A sampler with no properties clamps to the edge.",
     .hooks.clCreateSamplerWithProperties = default_to_edge},
    {"required-format-missing", FAULTY_DEFECT, "No format of halves is listed for writing.",
     .variant = CL_HALF_FLOAT, .hooks.clGetSupportedImageFormats = list_required},
    {"minimum-formats", FAULTY_LAWFUL, "The device has only the image formats that it must have.",
     .hooks.clGetSupportedImageFormats = list_required, .hooks.clCreateImage = create_required},
    {"padded-pitches", FAULTY_LAWFUL,
     "A blocking map of an image has rows of a multiple of N bytes, and a spare row in each slice.",
     .number = 256, .hooks.clEnqueueMapImage = map_padded, .command = unmap_padded},
};

FAULTY_FAMILY(self, modes)
