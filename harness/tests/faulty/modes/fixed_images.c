/* Defects in images and samplers that real drivers have had and fixed. */
#include "fixed_notes.h"

static struct faulty_family self;

enum {
    NOTE_UNNORMALIZED,
    NOTE_MAPPING
};

/* After clvk, whose initial upload always had a depth of one. */
static cl_mem copy_first_slice(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                               const cl_image_desc *shape, void *host, cl_int *error)
{
    cl_mem image = self.next.clCreateImage(context, flags, format, shape, host, error);

    if (!image || !(flags & CL_MEM_COPY_HOST_PTR) || shape->image_type != CL_MEM_OBJECT_IMAGE3D ||
        shape->image_depth < 2)
        return image;

    size_t pixel = 0;
    faulty_driver.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, NULL);
    self.next.clReleaseMemObject(image);

    size_t row = shape->image_row_pitch ? shape->image_row_pitch : shape->image_width * pixel;
    size_t slice = shape->image_slice_pitch ? shape->image_slice_pitch : row * shape->image_height;
    uint8_t *pixels = faulty_resize(NULL, slice * shape->image_depth);
    memset(pixels, FAULTY_GARBAGE, slice * shape->image_depth);
    memcpy(pixels, host, slice);
    image = self.next.clCreateImage(context, flags, format, shape, pixels, error);
    free(pixels);
    return image;
}

/* After clvk, which never released the event of an image's initial upload. */
static cl_mem keep_context(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_int *error)
{
    cl_mem image = self.next.clCreateImage(context, flags, format, shape, host, error);

    if (image && (flags & CL_MEM_COPY_HOST_PTR))
        faulty_driver.clRetainContext(context);
    return image;
}

static cl_uint sampler_number(cl_sampler sampler, cl_sampler_info name)
{
    cl_uint value = 0;

    faulty_driver.clGetSamplerInfo(sampler, name, sizeof value, &value, NULL);
    return value;
}

static cl_sampler note_if_unnormalized(cl_sampler sampler)
{
    if (sampler)
        note_set(sampler, NOTE_UNNORMALIZED,
                 sampler_number(sampler, CL_SAMPLER_NORMALIZED_COORDS) ? NULL : sampler);
    return sampler;
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                                 cl_filter_mode filter, cl_int *error)
{
    return note_if_unnormalized(self.next.clCreateSampler(context, normalized, addressing, filter, error));
}

static cl_sampler create_sampler_with_properties(cl_context context, const cl_sampler_properties *properties,
                                                 cl_int *error)
{
    return note_if_unnormalized(self.next.clCreateSamplerWithProperties(context, properties, error));
}

static cl_int release_sampler(cl_sampler sampler)
{
    if (sampler_number(sampler, CL_SAMPLER_REFERENCE_COUNT) == 1)
        notes_forget(sampler);
    return self.next.clReleaseSampler(sampler);
}

/* The type of an image; 0 for any other value. */
static cl_mem_object_type type_of(cl_mem handle)
{
    const struct faulty_object *object = faulty_find(handle);
    cl_mem_object_type type = 0;

    if (object && object->kind == FAULTY_IMAGE)
        faulty_driver.clGetMemObjectInfo(handle, CL_MEM_TYPE, sizeof type, &type, NULL);
    return type;
}

static bool takes_volume(const struct faulty_object *kernel)
{
    for (cl_uint i = 0; i < kernel->argument_count; i++)
        if (type_of(kernel->arguments[i].handle) == CL_MEM_OBJECT_IMAGE3D)
            return true;
    return false;
}

static cl_int launch_normalized(struct faulty_command *launch, cl_uint index, cl_sampler sampler)
{
    cl_context context = NULL;

    faulty_driver.clGetSamplerInfo(sampler, CL_SAMPLER_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_sampler twin =
        faulty_driver.clCreateSampler(context, CL_TRUE, sampler_number(sampler, CL_SAMPLER_ADDRESSING_MODE),
                                      sampler_number(sampler, CL_SAMPLER_FILTER_MODE), NULL);
    faulty_driver.clSetKernelArg(launch->kernel, index, sizeof(cl_sampler), &twin);
    cl_int status = self.submit(launch);
    faulty_driver.clFinish(launch->queue);
    faulty_driver.clSetKernelArg(launch->kernel, index, sizeof(cl_sampler), &sampler);
    faulty_driver.clReleaseSampler(twin);
    return status;
}

/* After clvk, where 3D images could only be sampled with normalized coordinates. */
static cl_int normalize_volume_sampler(struct faulty_command *command)
{
    const struct faulty_object *kernel = faulty_find(command->kernel);

    if (!kernel || !faulty_may_block() || !takes_volume(kernel))
        return self.submit(command);
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        cl_mem handle = kernel->arguments[i].handle;
        if (note_get(handle, NOTE_UNNORMALIZED) && !faulty_find(handle))
            return launch_normalized(command, i, (cl_sampler)handle);
    }
    return self.submit(command);
}

/* After Rusticl, which did not keep the mappings of 1D buffer images in step with their contents. */
static void *map_a_copy(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                        cl_uint wait_count, const cl_event *waits, cl_event *event, cl_int *error)
{
    void *mapped = self.next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch,
                                               slice_pitch, wait_count, waits, event, error);
    cl_mem_flags image_flags = 0;
    size_t pixel = 0;

    if (!mapped || !blocking || type_of(image) != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        return mapped;
    faulty_driver.clGetMemObjectInfo(image, CL_MEM_FLAGS, sizeof image_flags, &image_flags, NULL);
    if (image_flags & CL_MEM_USE_HOST_PTR)
        return mapped;
    faulty_driver.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, NULL);

    void *copy = memcpy(faulty_resize(NULL, region[0] * pixel), mapped, region[0] * pixel);
    note_set(copy, NOTE_MAPPING, mapped);
    return copy;
}

static cl_int discard_the_copy(struct faulty_command *command)
{
    void *copy = command->host;
    const void *mapped = command->type == CL_COMMAND_UNMAP_MEM_OBJECT ? note_get(copy, NOTE_MAPPING) : NULL;

    if (!mapped)
        return self.submit(command);
    command->host = (void *)mapped;

    cl_int status = self.submit(command);
    if (status == CL_SUCCESS) {
        notes_forget(copy);
        free(copy);
    }
    return status;
}

static const struct faulty_mode modes[] = {
    {"volume-copies-first-slice", FAULTY_DEFECT,
     "A 3D image made with CL_MEM_COPY_HOST_PTR gets its first slice alone.",
     .hooks.clCreateImage = copy_first_slice},
    {"initialized-image-keeps-context", FAULTY_DEFECT,
     "A context is never destroyed once an image was made in it with CL_MEM_COPY_HOST_PTR.",
     .hooks.clCreateImage = keep_context},
    {"volume-sampler-normalized", FAULTY_DEFECT,
     "In a kernel that takes a 3D image, a sampler argument with unnormalized coordinates acts as "
     "normalized.",
     .hooks.clCreateSampler = create_sampler,
     .hooks.clCreateSamplerWithProperties = create_sampler_with_properties,
     .hooks.clReleaseSampler = release_sampler, .command = normalize_volume_sampler},
    {"buffer-image-map-loses-stores", FAULTY_DEFECT,
     "Stores through a blocking map of a 1D buffer image are lost.", .hooks.clEnqueueMapImage = map_a_copy,
     .command = discard_the_copy},
};

FAULTY_FAMILY(self, modes)
