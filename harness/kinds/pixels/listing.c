/* The formats that a device lists, and those that it must list. */
#include "device/recorder.h"
#include "kinds/pixels/trial.h"

enum {
    MOST_LISTED = 1024
};

struct listing listing_of(struct test *test, const struct shape *shape, cl_mem_flags flags)
{
    cl_image_format *formats = test_host_memory(test, MOST_LISTED * sizeof *formats);
    cl_uint count = 0;
    call_make(test, &(struct call){CALL_clGetSupportedImageFormats,
                                   .arguments = {OBJECT(test_object(test, OBJECT_CONTEXT)), NUMBER(flags),
                                                 NUMBER(shape->type), NUMBER(MOST_LISTED),
                                                 BYTES(formats, MOST_LISTED * sizeof *formats),
                                                 BYTES(&count, sizeof count)}});
    return (struct listing){formats, min_u64(count, MOST_LISTED)};
}

bool listing_has(struct listing listing, cl_image_format format)
{
    for (const cl_image_format *listed = listing.formats; listed < listing.formats + listing.count; listed++)
        if (listed->image_channel_order == format.image_channel_order &&
            listed->image_channel_data_type == format.image_channel_data_type)
            return true;
    return false;
}

/* listing_has() for a reproducer. */
static const char *is_listed(struct test *test, cl_image_format format)
{
    return arena_printf(test_arena(test), "memmem($p, %zu, (cl_uint[]){%s, %s}, 8)",
                        MOST_LISTED * sizeof format,
                        constant_name(SET_CHANNEL_ORDER, format.image_channel_order),
                        constant_name(SET_CHANNEL_TYPE, format.image_channel_data_type));
}

void listing_need(struct test *test, struct listing listing, cl_image_format format)
{
    recorder_need(test, is_listed(test, format), listing.formats);
}

bool device_writes(const struct device_info *device, const struct shape *shape)
{
    if (shape->type == CL_MEM_OBJECT_IMAGE3D)
        return device_has(device, "cl_khr_3d_image_writes");
    return shape->type != CL_MEM_OBJECT_IMAGE2D_ARRAY || !device->embedded ||
           device_has(device, "cles_khr_2d_image_array_writes");
}

bool device_updates(const struct device_info *device)
{
    return device->c_version >= 300 ? device_has(device, "__opencl_c_read_write_images")
                                    : device->c_version >= 200;
}

static bool is_required(const struct device_info *device, const struct shape *shape, cl_mem_flags flags,
                        const struct format *format)
{
    const cl_channel_order order = format->cl.image_channel_order;
    const cl_channel_type type = format->cl.image_channel_data_type;
    const bool is_plain = format->size * 8 == format->channel_count * format->channels[0].bits;
    const bool is_snorm = format_encoding(format) == ENCODING_SNORM;
    if (!is_plain || (flags != CL_MEM_READ_ONLY && !device_writes(device, shape)))
        return false;
    if (flags == CL_MEM_KERNEL_READ_AND_WRITE)
        return !device->embedded && (order == CL_R || order == CL_RGBA) && !is_snorm &&
               type != CL_UNORM_INT16;
    if ((order == CL_RGBA && !is_snorm) || (order == CL_BGRA && type == CL_UNORM_INT8 && !device->embedded))
        return true;
    if (device->embedded || device->version / 100 != 2)
        return false;
    if (order == CL_sRGBA)
        return flags == CL_MEM_READ_ONLY && shape->type != CL_MEM_OBJECT_IMAGE1D_BUFFER;
    return order == CL_DEPTH ? shape->axes - shape->is_array == 2
                             : order == CL_R || order == CL_RG || order == CL_RGBA;
}

void check_minimum_formats(struct test *test, const struct shape *shape)
{
    static const cl_mem_flags uses[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_KERNEL_READ_AND_WRITE};
    const struct device_info *device = test_device(test);
    for (const cl_mem_flags *flags = uses; flags < uses + 2 + device_updates(device); flags++) {
        const struct listing listing = listing_of(test, shape, *flags);
        for (size_t i = 0; i < (size_t)ORDER_COUNT * CHANNEL_TYPE_COUNT && test_ok(test); i++) {
            struct format format;
            if (!format_of(i / CHANNEL_TYPE_COUNT, i % CHANNEL_TYPE_COUNT, &format) ||
                !is_required(device, shape, *flags, &format))
                continue;
            test_checked_fact(test);
            if (listing_has(listing, format.cl))
                continue;
            recorder_expect_that(test, is_listed(test, format.cl), listing.formats);
            test_observe(test, SYMPTOM_WRONG_VALUE, test_rule(test), "%s is not listed for %s",
                         format_name(test, format.cl), constant_name(SET_MEM_FLAGS, (int64_t)*flags));
        }
    }
}
