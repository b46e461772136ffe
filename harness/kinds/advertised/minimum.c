#include "kinds/advertised/minimum.h"

#include "device/limit.h"
#include "device/recorder.h"

/* One list gives both the names, for the key, and the table. After the query's type come the version that
 * introduced it, then the minimums before 2.0 and from 2.0 on, for the full and then the embedded profile. */
/* clang-format off */
#define MINIMUMS(ROW) \
    ROW("max_alloc",         CL_DEVICE_MAX_MEM_ALLOC_SIZE,       cl_ulong, 100, ANY,    128 * MIB, 32 * MIB, MIB, MIB) \
    ROW("local_mem",         CL_DEVICE_LOCAL_MEM_SIZE,           cl_ulong, 110, ANY,    32 * KIB, 32 * KIB, KIB, KIB) \
    ROW("constant_mem",      CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 100, ANY,    64 * KIB, 64 * KIB, KIB, KIB) \
    ROW("constant_args",     CL_DEVICE_MAX_CONSTANT_ARGS,        cl_uint,  100, ANY,    8, 8, 4, 4) \
    ROW("max_parameter",     CL_DEVICE_MAX_PARAMETER_SIZE,       size_t,   110, ANY,    1024, 1024, 256, 256) \
    ROW("align_bits",        CL_DEVICE_MEM_BASE_ADDR_ALIGN,      cl_uint,  110, ANY,    1024, 1024, 512, 512) \
    ROW("max_wg",            CL_DEVICE_MAX_WORK_GROUP_SIZE,      size_t,   100, ANY,    1, 1, 1, 1) \
    ROW("dimensions",        CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint,  100, ANY,    3, 3, 3, 3) \
    ROW("compute_units",     CL_DEVICE_MAX_COMPUTE_UNITS,        cl_uint,  100, ANY,    1, 1, 1, 1) \
    ROW("printf_buffer",     CL_DEVICE_PRINTF_BUFFER_SIZE,       size_t,   120, ANY,    MIB, MIB, KIB, KIB) \
    ROW("image2d_width",     CL_DEVICE_IMAGE2D_MAX_WIDTH,        size_t,   100, IMAGES, 8192, 16384, 2048, 2048) \
    ROW("image2d_height",    CL_DEVICE_IMAGE2D_MAX_HEIGHT,       size_t,   100, IMAGES, 8192, 16384, 2048, 2048) \
    ROW("image3d_width",     CL_DEVICE_IMAGE3D_MAX_WIDTH,        size_t,   100, IMAGES, 2048, 2048, 0, 2048) \
    ROW("image3d_height",    CL_DEVICE_IMAGE3D_MAX_HEIGHT,       size_t,   100, IMAGES, 2048, 2048, 0, 2048) \
    ROW("image3d_depth",     CL_DEVICE_IMAGE3D_MAX_DEPTH,        size_t,   100, IMAGES, 2048, 2048, 0, 2048) \
    ROW("image_buffer_size", CL_DEVICE_IMAGE_MAX_BUFFER_SIZE,    size_t,   120, IMAGES, 65536, 65536, 2048, 2048) \
    ROW("image_array_size",  CL_DEVICE_IMAGE_MAX_ARRAY_SIZE,     size_t,   120, IMAGES, 2048, 2048, 256, 256) \
    ROW("read_image_args",   CL_DEVICE_MAX_READ_IMAGE_ARGS,      cl_uint,  100, IMAGES, 128, 128, 8, 8) \
    ROW("write_image_args",  CL_DEVICE_MAX_WRITE_IMAGE_ARGS,     cl_uint,  100, IMAGES, 8, 64, 1, 8) \
    ROW("samplers",          CL_DEVICE_MAX_SAMPLERS,             cl_uint,  100, IMAGES, 16, 16, 8, 8)

#define AS_NAME(name, ...) name,
#define AS_ROW(name, query, type, since, scope, ...) {query, #query, sizeof(type), since, scope, {__VA_ARGS__}},
/* clang-format on */

const char *const minimum_names[] = {MINIMUMS(AS_NAME) NULL};

enum scope {
    ANY,
    IMAGES
};

static const struct minimum {
    cl_device_info query;
    const char *query_name;
    size_t size;
    uint32_t since;
    enum scope scope;
    uint64_t least[4];
} minimums[] = {MINIMUMS(AS_ROW)};

uint64_t minimum_for(size_t index, const struct device_info *device)
{
    const struct minimum *minimum = &minimums[index];
    bool from_2_0 = device->version >= 200;
    uint64_t least = minimum->least[2 * device->embedded + from_2_0];

    if (device->version < minimum->since || (minimum->scope == IMAGES && !device->images))
        return 0;
    if (minimum->query == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        return max_u64(least, min_u64(device->global_mem / 4, from_2_0 ? GIB : UINT64_MAX));
    /* The alignment is that of the largest type, which is long16 wherever there is a long. */
    if (minimum->query == CL_DEVICE_MEM_BASE_ADDR_ALIGN && device->int64)
        return minimum->least[0];
    return least;
}

/* The minimum depends on the version and the profile, so the reproducer is for devices like this one. */
static void record_minimum(struct test *test, const struct minimum *minimum, uint64_t least)
{
    const struct device_info *device = test_device(test);
    struct arena *arena = test_arena(test);
    const char *bound = arena_printf(arena, "%" PRIu64, least);

    if (minimum->query == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        bound = arena_printf(arena, "max_of(%" PRIu64 ", %s)",
                             minimum->least[2 * device->embedded + (device->version >= 200)],
                             device->version >= 200 ? "min_of(global_mem / 4, 1 << 30)" : "global_mem / 4");
    recorder_need(test,
                  device->version >= 200
                      ? "version() >= 200"
                      : arena_printf(arena, "version() >= %" PRIu32 " && version() < 200", minimum->since));
    if (!device->embedded)
        recorder_need(test, "strstr(device_text(CL_DEVICE_PROFILE), \"FULL\")");
    if (minimum->scope == IMAGES)
        recorder_need(test, "device_number(CL_DEVICE_IMAGE_SUPPORT)");
    recorder_expect_that(test, arena_printf(arena, "device_number(%s) >= %s", minimum->query_name, bound));
}

void check_minimum(struct test *test, size_t index)
{
    const struct minimum *minimum = &minimums[index];
    const struct device_info *device = test_device(test);
    uint64_t least = minimum_for(index, device);
    struct rule rule = {.type = RULE_REQUIRED,
                        .text = "A device advertises at least the minimum for its version and profile.",
                        .link = minimum->query_name};

    if (least == 0) {
        test_skip(test, "no minimum applies to this device");
        return;
    }
    uint64_t advertised = device_limit(test, minimum->query, minimum->size);
    /* OpenCL 2.0 raised some image minimums, but the Khronos suite still accepts the older ones. */
    if (minimum->scope == IMAGES && advertised >= minimum->least[device->embedded ? 2 : 0])
        rule.type = RULE_ROBUSTNESS;
    if (advertised < least)
        record_minimum(test, minimum, least);
    if (advertised < least)
        test_observe(test, SYMPTOM_WRONG_VALUE, &rule,
                     "%s is %" PRIu64 ", and the %s profile of OpenCL %" PRIu64 ".%" PRIu64
                     " requires %" PRIu64,
                     minimum->query_name, advertised, device->embedded ? "embedded" : "full",
                     device->version / 100, device->version / 10 % 10, least);
    test_checked_fact(test);
}
