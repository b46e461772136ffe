#include "base/random.h"
#include "device/recorder.h"
#include "kinds/image/pixels.h"
#include "testlib/expectation.h"

enum named_extent {
    EXTENT_MAX,
    EXTENT_PAST_MAX
};

static const struct key image_keys[] = {
    {.name = "type",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "2d",
     .names = image_type_names,
     .help = "The type of image. Its pixels have four 8-bit unsigned channels."},
    {.name = "dimension",
     .type = KEY_CHOICE,
     .axis = true,
     .fallback = "width",
     .names = dimension_names,
     .help = "The dimension that `extent` sets. The others are a few pixels each."},
    {.name = "extent",
     .type = KEY_INTEGER,
     .axis = true,
     .fallback = "max",
     .names = NAMES("max", "past-max"),
     .help = "Pixels or layers in that dimension. `max` is the device's limit, and `past-max` one more."},
    {.name = "expect",
     .type = KEY_LIST,
     .item = &expected_code_key,
     .help =
         "What creating the image must return, or a list of what it may. The test then touches no memory."},
    {0}};

static const struct rule pixel_rule = {
    .type = RULE_REQUIRED,
    .text = "An image within the device's limits keeps every pixel, for the host and for kernels alike.",
    .link = "clCreateImage"};

static const struct image_type *type_of(struct param keys)
{
    return &image_types[as_choice(param_at(keys, "type"))];
}

static bool image_validate(struct param keys, struct param *where, struct strbuf *error)
{
    struct param dimension = param_at(keys, "dimension");
    struct param extent = param_at(keys, "extent");

    if (axis_of(type_of(keys), as_choice(dimension)) == type_of(keys)->axis_count) {
        *where = dimension;
        strbuf_printf(error, "a %s image has no %s", as_text(param_at(keys, "type")), as_text(dimension));
        return false;
    }
    if (as_choice(extent) == EXTENT_PAST_MAX && !has_expectation(keys)) {
        *where = extent;
        strbuf_add(error,
                   "such an image is not valid: add `expect: CL_INVALID_IMAGE_SIZE` to test the refusal");
        return false;
    }
    return true;
}

static struct geometry geometry_for(struct param keys, const struct device_info *device)
{
    const struct image_type *type = type_of(keys);
    size_t axis = axis_of(type, as_choice(param_at(keys, "dimension")));
    struct param extent = param_at(keys, "extent");

    if (as_choice(extent) < 0)
        return geometry_of(type, axis, as_u64(extent));
    return geometry_of(type, axis,
                       axis_limit(&type->axes[axis], device) + (as_choice(extent) == EXTENT_PAST_MAX));
}

static uint64_t bytes_of(const struct geometry *geometry)
{
    return capped_product(geometry_pixels(geometry), PIXEL_BYTES);
}

static struct demand image_demand(struct param keys, const struct device_info *device)
{
    struct geometry geometry = geometry_for(keys, device);

    if (has_expectation(keys))
        return (struct demand){.refused_bytes = bytes_of(&geometry)};
    if (bytes_of(&geometry) > device->max_alloc)
        return (struct demand){0};
    return (struct demand){.device_bytes = bytes_of(&geometry),
                           .program = hash_text(0, "kernels/image.cl"),
                           .seconds = 0.002 + (double)geometry_pixels(&geometry) * 1e-8};
}

static bool is_supported(struct test *test, const struct geometry *geometry, bool expecting)
{
    const struct device_info *device = test_device(test);
    const struct image_axis *axis = &geometry->type->axes[geometry->axis];
    uint64_t extent = geometry->extents[geometry->axis];
    bool has_store = geometry->type->type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    /* Before OpenCL 1.2 a 3D image has at least two slices. */
    uint64_t least = 1 + (axis->dimension == DIMENSION_DEPTH && device->version < 120);

    if (!device->images || axis_limit(axis, device) == 0 || device->version < geometry->type->since)
        test_skip(test, "the device has no images of this type");
    else if (!expecting && (extent < least || extent > axis_limit(axis, device)))
        test_skip(test, "the device takes from %" PRIu64 " to %" PRIu64 " in this dimension", least,
                  axis_limit(axis, device));
    else if ((has_store || !expecting) && bytes_of(geometry) > device->max_alloc)
        test_skip(test, "the pixels take more than the device's largest buffer, %s",
                  show_bytes(device->max_alloc).text);
    return test_ok(test);
}

/* The extent and the store's size as a reproducer finds them on its own device. */
static void record_limit(struct test *test, struct param keys, const struct geometry *geometry)
{
    struct param extent = param_at(keys, "extent");
    const char *limit =
        arena_printf(test_arena(test), "device_number(%s)", geometry->type->axes[geometry->axis].query);
    const char *formula =
        as_choice(extent) == EXTENT_MAX ? limit : arena_printf(test_arena(test), "(%s + 1)", limit);

    recorder_need(test, "device_number(CL_DEVICE_IMAGE_SUPPORT)");
    if (as_choice(extent) < 0) {
        if (as_u64(extent) && !has_expectation(keys))
            recorder_need(test, arena_printf(test_arena(test), "%s >= %" PRIu64, limit, as_u64(extent)));
        return;
    }
    recorder_formula(test, bytes_of(geometry),
                     arena_printf(test_arena(test), "%s * %d", formula, PIXEL_BYTES), NULL);
    recorder_formula(test, geometry->extents[geometry->axis], formula, NULL);
}

static void run_image(struct test *test, struct param keys)
{
    struct geometry geometry = geometry_for(keys, test_device(test));
    const struct image_axis *axis = &geometry.type->axes[geometry.axis];
    cl_image_desc shape = geometry_descriptor(&geometry);
    struct buffer *store = NULL;

    if (!is_supported(test, &geometry, has_expectation(keys)))
        return;
    record_limit(test, keys, &geometry);
    if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        store = buffer_create(test, CL_MEM_READ_WRITE, max_u64(bytes_of(&geometry), PIXEL_BYTES), NULL);
    if (has_expectation(keys)) {
        probe_begin(test, PROBE_ONCE);
        image_create(test, &shape, store);
        check_expectation(test, keys, probe_end(test));
    } else {
        uint64_t key =
            hash_bytes(keys.symbols->stream + shape.image_type, geometry.extents, sizeof geometry.extents);
        exercise_pixels(test, &geometry, image_create(test, &shape, store), (uint32_t)key);
    }
    if (!test_ok(test))
        test_detail(test, "the image is %zu x %zu x %zu; %s is %" PRIu64, geometry.extents[0],
                    geometry.extents[1], geometry.extents[2], axis->query,
                    axis_limit(axis, test_device(test)));
}

const struct kind image_kind = {
    .name = "image",
    .help =
        "Creates an image that is large in one dimension, writes every pixel, and reads it back by transfer "
        "and by kernel.",
    .keys = image_keys,
    .rule = &pixel_rule,
    .validate = image_validate,
    .demand = image_demand,
    .run = run_image,
};
