/* Does one operation on a small image of each format that the device lists, and on a model of it on the host.
 * A failure is shrunk to one format. */
#include "model/kind.h"
#include "base/random.h"
#include "device/recorder.h"
#include "kinds/pixels/trial.h"

enum coordinates {
    COORDINATES_INT,
    COORDINATES_FLOAT,
    COORDINATES_NORMALISED
};

#define CHOICE(key, first, list, text)                                                                       \
    {                                                                                                        \
        .name = (key), .type = KEY_CHOICE, .axis = true, .fallback = (first), .names = (list),               \
        .help = (text)                                                                                       \
    }
#define EXTENT(key, first, least, most, text)                                                                \
    {                                                                                                        \
        .name = (key), .type = KEY_INTEGER, .axis = true, .fallback = (first), .min = (least),               \
        .max = (most), .help = (text)                                                                        \
    }

static const struct key pixels_keys[] = {
    {.name = "operation",
     .type = KEY_CHOICE,
     .axis = true,
     .required = true,
     .names = NAMES("create", "read", "write", "fill", "map", "map-pitch", "copy", "copy-within", "to-buffer",
                    "from-buffer", "to-sub-buffer", "from-sub-buffer", "list", "kernel-read", "kernel-write",
                    "kernel-update"),
     .help = "What is done to the image. `map-pitch` checks only a map's pitches, and asks for a slice pitch "
             "of any type. `kernel-update` uses a `read_write` image. `list` makes none, and "
             "checks that the required formats are listed."},
    CHOICE("type", "2d", shape_names, "The type of image."),
    CHOICE("to", NULL, shape_names, "For `copy`: the type of the target, if it is another."),
    CHOICE("order", "all", order_names, "The channel order. `all` is each one that the device lists."),
    CHOICE("channel", "all", channel_type_names, "The channel data type, likewise."),
    CHOICE("storage", "own", NAMES("own", "copied", "host", "buffer", "sub-buffer"),
           "Where the first pixels come from: a write to the image's `own` memory, CL_MEM_COPY_HOST_PTR, "
           "CL_MEM_USE_HOST_PTR, or a buffer or sub-buffer that the image is made from."),
    {.name = "with_properties", .type = KEY_FLAG, .help = "Creates images with clCreateImageWithProperties."},
    CHOICE(
        "padding", "none", NAMES("none", "rows", "slices", "both"),
        "Which pitches of host memory leave gaps, at creation and in a `read` or `write`. The others are 0."),
    CHOICE("region", "inner", NAMES("inner", "whole", "last-pixel"),
           "The part that a command or a kernel's write covers."),
    CHOICE("values", "ordinary", NAMES("ordinary", "rounded", "extreme"),
           "For fills and kernels. `rounded` colours must be rounded up. `extreme` ones saturate, or have "
           "any exponent."),
    CHOICE("sampler", "none", NAMES("none", "object", "properties", "constant"),
           "For `kernel-read`: from clCreateSampler, from clCreateSamplerWithProperties, or a constant in "
           "the source."),
    CHOICE("coordinates", "int", NAMES("int", "float", "normalized"), "Those that the sampler is given."),
    CHOICE("addressing", "none", NAMES("none", "clamp-to-edge", "clamp", "repeat", "mirrored-repeat"),
           "The sampler's addressing mode."),
    CHOICE("filter", "nearest", NAMES("nearest", "linear"),
           "The sampler's filter. `linear` leaves out the integer formats."),
    EXTENT("width", "13", 5, 2048, "Pixels in a row."),
    EXTENT("height", "6", 4, 256, "Rows, or the layers of a 1D array."),
    EXTENT("depth", "4", 3, 256, "Slices, or the layers of a 2D array."),
    {0}};

static const struct rule pixel_rule = {
    .type = RULE_REQUIRED,
    .text = "Commands and kernels read and write the pixels that they name, converted as the format says.",
    .link = "_image_objects"};

static int32_t choice(struct param keys, const char *name)
{
    return as_choice(param_at(keys, name));
}

/* All but the extents, which need a device. */
static struct plan choices_of(struct param keys)
{
    const enum operation operation = (enum operation)choice(keys, "operation");
    return (struct plan){.operation = operation,
                         .shape = &shapes[choice(keys, "type")],
                         .target = &shapes[choice(keys, param_present(param_at(keys, "to")) ? "to" : "type")],
                         .storage = (enum storage)choice(keys, "storage"),
                         .with_properties = as_flag(param_at(keys, "with_properties")),
                         .padding = (uint32_t)choice(keys, "padding"),
                         .part = (enum part)choice(keys, "region"),
                         .values = (enum values)choice(keys, "values"),
                         .sampler = (enum sampler_source)choice(keys, "sampler"),
                         .float_coordinates = choice(keys, "coordinates") != COORDINATES_INT,
                         .sampling = {choice(keys, "coordinates") == COORDINATES_NORMALISED,
                                      CL_ADDRESS_NONE + choice(keys, "addressing"),
                                      CL_FILTER_NEAREST + choice(keys, "filter")},
                         .access = operation == OPERATION_KERNEL_UPDATE  ? CL_MEM_READ_WRITE
                                   : operation == OPERATION_KERNEL_WRITE ? CL_MEM_WRITE_ONLY
                                                                         : CL_MEM_READ_ONLY};
}

static struct plan plan_of(struct param keys)
{
    struct plan plan = choices_of(keys);
    plan.extents[0] = as_u64(param_at(keys, "width"));
    plan.extents[1] = as_u64(param_at(keys, "height"));
    plan.extents[2] = as_u64(param_at(keys, "depth"));
    return plan;
}

static bool can_store(const struct shape *shape, enum storage storage)
{
    if (shape->type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        return storage == STORAGE_OWN || storage >= STORAGE_BUFFER;
    return storage < STORAGE_BUFFER || shape->type == CL_MEM_OBJECT_IMAGE2D;
}

static bool pixels_validate(struct param keys, struct param *where, struct strbuf *error)
{
    const struct plan plan = choices_of(keys);
    const bool is_linear = plan.sampling.filter == CL_FILTER_LINEAR;
    const struct {
        bool is_wrong;
        const char *key;
        const char *cause;
    } mistakes[] = {
        {plan.target != plan.shape && plan.operation != OPERATION_COPY, "to", "only `copy` has a target"},
        {!can_store(plan.shape, plan.storage) || !can_store(plan.target, plan.storage), "storage",
         "only 1d-buffer and 2d images can be made from a buffer, and a 1d-buffer image takes no host "
         "memory"},
        {plan.values != VALUES_ORDINARY && plan.operation != OPERATION_FILL &&
             plan.operation < OPERATION_KERNEL_READ,
         "values", "only fills and kernels convert values"},
        {plan.values == VALUES_EXTREME && is_linear, "values",
         "a linear filter is undefined for infinite values"},
        {plan.sampler != SAMPLER_NONE &&
             (plan.operation != OPERATION_KERNEL_READ || plan.shape->type == CL_MEM_OBJECT_IMAGE1D_BUFFER),
         "sampler", "only `kernel-read` takes a sampler, and not for a 1d-buffer image"},
        {plan.sampler == SAMPLER_NONE &&
             (plan.float_coordinates || plan.sampling.addressing != CL_ADDRESS_NONE),
         "sampler", "`coordinates` and `addressing` need a `sampler`"},
        {is_linear && !plan.float_coordinates, "filter",
         "a linear filter needs float or normalized coordinates"},
        {plan.sampling.addressing >= CL_ADDRESS_REPEAT && !plan.sampling.normalised, "addressing",
         "repeating needs normalized coordinates"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (mistakes[i].is_wrong) {
            *where = param_at(keys, mistakes[i].key);
            strbuf_add(error, mistakes[i].cause);
            return false;
        }
    return true;
}

static uint64_t most_pixels(const struct plan *plan)
{
    const size_t axes = max_u64(plan->shape->axes, plan->target->axes);
    return plan->extents[0] * (axes > 1 ? plan->extents[1] : 1) * (axes > 2 ? plan->extents[2] : 1);
}

static struct demand pixels_demand(struct param keys, const struct device_info *device)
{
    const struct plan plan = plan_of(keys);
    const uint64_t bytes = most_pixels(&plan) * LARGEST_PIXEL;
    struct demand demand = {
        .device_bytes = 4 * bytes, .host_bytes = 16 * bytes, .seconds = 0.02 + (double)bytes * 1e-6};
    if (plan.operation >= OPERATION_KERNEL_READ) {
        struct arena arena = {0};
        demand.program =
            hash_text(hash_text(0, "kernels/pixels.cl"), kernel_options(&plan, false, device, &arena));
        arena_release(&arena);
    }
    return demand;
}

static bool has_shape(const struct device_info *device, const struct shape *shape)
{
    return device->images && device->version >= shape->since &&
           (shape->type != CL_MEM_OBJECT_IMAGE3D || device->image3d_depth);
}

static const char *obstacle(const struct plan *plan, const struct device_info *device)
{
    const bool over_buffer =
        plan->storage >= STORAGE_BUFFER && (plan->shape->axes == 2 || plan->target->axes == 2);
    if (!has_shape(device, plan->shape) || !has_shape(device, plan->target))
        return "the device has no images of this type";
    if (over_buffer && device->version / 100 != 2 && !device_has(device, "cl_khr_image2d_from_buffer"))
        return "needs cl_khr_image2d_from_buffer";
    if (plan->values == VALUES_ROUNDED && device->embedded)
        return "an embedded device may round towards zero";
    if (2 * most_pixels(plan) * LARGEST_PIXEL > device->max_alloc)
        return "the pixels take too much of the device's largest buffer";
    return plan->operation >= OPERATION_KERNEL_READ ? kernel_obstacle(plan, device) : NULL;
}

static bool suits(const struct plan *plan, const struct format *format, const struct device_info *device)
{
    const bool is_flat =
        plan->shape->axes - plan->shape->is_array == 2 && plan->target->axes - plan->target->is_array == 2;
    if (format->cl.image_channel_order == CL_DEPTH && (!is_flat || plan->storage >= STORAGE_BUFFER))
        return false;
    return plan->operation < OPERATION_KERNEL_READ || kernel_takes(plan, format, device);
}

static void try_format(struct test *test, const struct plan *plan, const struct format *format,
                       uint64_t stream)
{
    struct trial trial = {test, plan, format, .stream = hash_bytes(stream, &format->cl, sizeof format->cl)};
    if (plan->operation >= OPERATION_KERNEL_READ)
        try_kernel(&trial);
    else
        try_transfer(&trial);
    trial_end(&trial);
}

static void try_formats(struct test *test, const struct plan *plan, struct param keys)
{
    const size_t order = (size_t)choice(keys, "order");
    const size_t channel = (size_t)choice(keys, "channel");
    const cl_mem_flags use =
        plan->operation == OPERATION_KERNEL_UPDATE ? CL_MEM_KERNEL_READ_AND_WRITE : plan->access;
    const struct listing listed = listing_of(test, plan->shape, use);
    const struct listing targets = plan->target == plan->shape ? listed : listing_of(test, plan->target, use);
    size_t tried = 0;
    for (size_t i = 0; i < (size_t)ORDER_COUNT * CHANNEL_TYPE_COUNT && test_ok(test); i++) {
        struct format format;
        if ((order < ORDER_COUNT && order != i / CHANNEL_TYPE_COUNT) ||
            (channel < CHANNEL_TYPE_COUNT && channel != i % CHANNEL_TYPE_COUNT) ||
            !format_of(i / CHANNEL_TYPE_COUNT, i % CHANNEL_TYPE_COUNT, &format) ||
            !listing_has(listed, format.cl) || !listing_has(targets, format.cl) ||
            !suits(plan, &format, test_device(test)))
            continue;
        if (order < ORDER_COUNT && channel < CHANNEL_TYPE_COUNT)
            listing_need(test, listed, format.cl);
        try_format(test, plan, &format, keys.symbols->stream);
        tried++;
        if (!test_ok(test))
            test_detail(test, "the format is %s", format_name(test, format.cl));
    }
    if (!tried)
        test_skip(test, "the device lists no such format");
}

static void run_pixels(struct test *test, struct param keys)
{
    const struct plan plan = plan_of(keys);
    const char *reason = obstacle(&plan, test_device(test));
    recorder_need(test, "device_number(CL_DEVICE_IMAGE_SUPPORT)");
    if (reason)
        test_skip(test, "%s", reason);
    else if (plan.operation == OPERATION_LIST)
        check_minimum_formats(test, plan.shape);
    else
        try_formats(test, &plan, keys);
}

/* Tries each channel type until one fails alone, and then each order. */
static bool shrink_to_format(struct shrink *shrink, struct param keys)
{
    while (!shrink->setting_count && shrink->cursor < CHANNEL_TYPE_COUNT + ORDER_COUNT &&
           choice(keys, "operation") != OPERATION_LIST) {
        const size_t next = shrink->cursor++;
        if (next < CHANNEL_TYPE_COUNT && choice(keys, "channel") == CHANNEL_TYPE_COUNT)
            shrink_set(shrink, "channel", channel_type_names[next]);
        else if (next >= CHANNEL_TYPE_COUNT && choice(keys, "order") == ORDER_COUNT)
            shrink_set(shrink, "order", order_names[next - CHANNEL_TYPE_COUNT]);
    }
    return shrink->setting_count > 0;
}

const struct kind pixels_kind = {
    .name = "pixels",
    .help = "Does one operation on a small image of each format that the device lists, and compares every "
            "pixel with a model on the host.",
    .keys = pixels_keys,
    .rule = &pixel_rule,
    .validate = pixels_validate,
    .shrink = shrink_to_format,
    .demand = pixels_demand,
    .run = run_pixels,
};
