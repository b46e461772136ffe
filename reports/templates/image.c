static cl_mem create_image(const size_t extents[3], cl_int *code)
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape = {.image_type = IMAGE_TYPE, .image_width = extents[0]};
    char version[1024];

    if (IMAGE_TYPE == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = buffer_of(4 * max_of(extents[0], 1));
    else if (IMAGE_TYPE == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        shape.image_array_size = extents[1];
    else if (IMAGE_TYPE != CL_MEM_OBJECT_IMAGE1D)
        shape.image_height = extents[1];
    if (IMAGE_TYPE == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        shape.image_array_size = extents[2];
    if (IMAGE_TYPE == CL_MEM_OBJECT_IMAGE3D)
        shape.image_depth = extents[2];

    CHECK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL));
    if (strncmp(version, "OpenCL 1.2", 10) >= 0)
        return clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, code);
    if (IMAGE_TYPE == CL_MEM_OBJECT_IMAGE3D)
        return clCreateImage3D(context, CL_MEM_READ_ONLY, &format, extents[0], extents[1], extents[2], 0, 0,
                               NULL, code);
    return clCreateImage2D(context, CL_MEM_READ_ONLY, &format, extents[0], extents[1], 0, NULL, code);
}

enum action {
    WRITE,
    READ,
    READ_BY_KERNEL
};

static cl_uint pixels[1 << 19];

static void read_by_kernel(cl_mem image, const size_t origin[3], const size_t region[3])
{
    static cl_kernel kernel;
    static cl_mem out;
    cl_int4 start = {{origin[0], origin[1], origin[2], 0}};
    cl_uint width = region[0], height = region[1], count = region[0] * region[1] * region[2];
    size_t group = min_of(wg, 64);

    if (!kernel) {
        kernel = kernel_of(build(source, OPTIONS), KERNEL);
        out = buffer_of(sizeof pixels);
    }
    ARG(kernel, 0, image);
    ARG(kernel, 1, out);
    CHECK(clSetKernelArg(kernel, 2, sizeof start, &start));
    ARG(kernel, 3, width);
    ARG(kernel, 4, height);
    ARG(kernel, 5, count);
    launch(kernel, (count + group - 1) / group * group, group);
    CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, count * 4, pixels, 0, NULL, NULL));
}

static void act_on_window(enum action action, cl_mem image, const size_t extents[3], const size_t origin[3],
                          const size_t region[3])
{
    memset(pixels, 0xA5, sizeof pixels);
    if (action == READ)
        CHECK(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL));
    if (action == READ_BY_KERNEL)
        read_by_kernel(image, origin, region);
    for (size_t k = 0; k < region[0] * region[1] * region[2]; k++) {
        size_t x = origin[0] + k % region[0], y = origin[1] + k / region[0] % region[1];
        size_t z = origin[2] + k / region[0] / region[1];
        cl_uint wanted = ((z * extents[1] + y) * extents[0] + x + 1) * 0x9E3779B1U;
        if (action != WRITE && pixels[k] != wanted)
            FAIL("pixel (%zu, %zu, %zu) is 0x%08x to %s, and was written as 0x%08x", x, y, z, pixels[k],
                 action == READ ? "clEnqueueReadImage" : "a kernel", wanted);
        pixels[k] = wanted;
    }
    if (action == WRITE)
        CHECK(clEnqueueWriteImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL));
}

static void reproduce(void)
{
    static const cl_int expected[] = EXPECTED;
    size_t extents[3] = EXTENTS, length = LONG_EXTENT, matches = 0;
    cl_int code;

    extents[LONG_AXIS] = length;
    cl_mem image = create_image(extents, &code);
    for (size_t k = 0; k < sizeof expected / sizeof expected[0]; k++)
        matches += code == expected[k];
    if (!matches)
        FAIL("creating an image of %zu x %zu x %zu returned %d, not %d", extents[0], extents[1], extents[2],
             code, expected[0]);
    if (CREATE_ONLY)
        return;

    size_t step = sizeof pixels / 4 / (extents[0] * extents[1] * extents[2] / length);
    for (enum action action = WRITE; action <= READ_BY_KERNEL; action++) {
        size_t origin[3] = {0}, region[3] = {extents[0], extents[1], extents[2]};
        for (; origin[LONG_AXIS] < length; origin[LONG_AXIS] += step) {
            region[LONG_AXIS] = min_of(step, length - origin[LONG_AXIS]);
            if (action == READ_BY_KERNEL && origin[0] + region[0] - 1 > INT32_MAX)
                break; /* a kernel's coordinates are ints */
            act_on_window(action, image, extents, origin, region);
        }
    }
}
