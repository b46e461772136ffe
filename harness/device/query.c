/* Asks a driver what its platform and device are. A query that fails reads as "" or 0. */
#include "device/state.h"

#include <CL/cl_ext.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ANSWER = 1 << 20
};

/* The device, or where that is NULL the platform. */
struct queried {
    struct trace *trace;
    struct arena *arena;
    cl_platform_id platform;
    cl_device_id device;
};

static bool ask(const struct queried *queried, cl_uint name, size_t size, void *value, size_t *needed)
{
    char arguments[16];
    snprintf(arguments, sizeof arguments, "%#" PRIx32, name);
    struct trace_call *call =
        trace_begin(queried->trace, queried->device ? "clGetDeviceInfo" : "clGetPlatformInfo", arguments);
    const cl_int code = queried->device ? clGetDeviceInfo(queried->device, name, size, value, needed)
                                        : clGetPlatformInfo(queried->platform, name, size, value, needed);
    trace_end(queried->trace, call, code);
    return code == CL_SUCCESS;
}

/* The answer, with zeros after it. */
static void *ask_bytes(const struct queried *queried, cl_uint name, size_t *size)
{
    if (!ask(queried, name, 0, NULL, size) || *size > LONGEST_ANSWER)
        *size = 0;
    void *bytes = arena_alloc(queried->arena, *size + 3 * sizeof(size_t), 1);
    if (*size && !ask(queried, name, *size, bytes, NULL))
        memset(bytes, 0, *size);
    return bytes;
}

static const char *ask_text(const struct queried *queried, cl_uint name)
{
    size_t size = 0;
    char *text = ask_bytes(queried, name, &size);
    for (size = strlen(text); size && isspace((unsigned char)text[size - 1]); size--)
        text[size - 1] = '\0';
    return text + strspn(text, " ");
}

static uint64_t ask_uint(const struct queried *queried, cl_uint name)
{
    cl_uint value = 0;
    return ask(queried, name, sizeof value, &value, NULL) ? value : 0;
}

static uint64_t ask_ulong(const struct queried *queried, cl_uint name)
{
    cl_ulong value = 0;
    return ask(queried, name, sizeof value, &value, NULL) ? value : 0;
}

static uint64_t ask_size(const struct queried *queried, cl_uint name)
{
    size_t value = 0;
    return ask(queried, name, sizeof value, &value, NULL) ? value : 0;
}

/* 120 from "OpenCL 1.2 ..." or "OpenCL C 1.2 ...". */
static uint64_t version_in(const char *text)
{
    const char *digits = text + strcspn(text, "0123456789");
    if (!digits[0] || digits[1] != '.' || !isdigit((unsigned char)digits[2]))
        return 100;
    return (uint64_t)(digits[0] - '0') * 100 + (uint64_t)(digits[2] - '0') * 10;
}

static void query_language(const struct queried *device, struct device_info *info)
{
    info->c_version = version_in(ask_text(device, CL_DEVICE_OPENCL_C_VERSION));
    info->c_features = "";
    if (info->version < 300)
        return;
    size_t size = 0;
    const cl_name_version *versions = ask_bytes(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &size);
    for (size_t i = 0; i < size / sizeof *versions; i++) {
        const uint64_t major = CL_VERSION_MAJOR(versions[i].version);
        const uint64_t minor = CL_VERSION_MINOR(versions[i].version);
        info->c_version = max_u64(info->c_version, major * 100 + minor * 10);
    }
    const cl_name_version *features = ask_bytes(device, CL_DEVICE_OPENCL_C_FEATURES, &size);
    struct strbuf list = {0};
    for (size_t i = 0; i < size / sizeof *features; i++)
        strbuf_printf(&list, "%s%.*s", i ? " " : "", CL_NAME_VERSION_MAX_NAME_SIZE, features[i].name);
    info->c_features = arena_strdup(device->arena, strbuf_text(&list));
    strbuf_release(&list);
}

static void query_limits(const struct queried *device, struct device_info *info)
{
    info->max_alloc = ask_ulong(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    info->global_mem = ask_ulong(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    info->local_mem = ask_ulong(device, CL_DEVICE_LOCAL_MEM_SIZE);
    info->constant_mem = ask_ulong(device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    info->max_constant_args = ask_uint(device, CL_DEVICE_MAX_CONSTANT_ARGS);
    info->max_parameter = ask_size(device, CL_DEVICE_MAX_PARAMETER_SIZE);
    info->align_bits = ask_uint(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    info->max_wg = ask_size(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    info->max_dimensions = ask_uint(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
    info->compute_units = ask_uint(device, CL_DEVICE_MAX_COMPUTE_UNITS);
    info->address_bits = ask_uint(device, CL_DEVICE_ADDRESS_BITS);
    info->max_sub_groups = info->version >= 210 ? ask_uint(device, CL_DEVICE_MAX_NUM_SUB_GROUPS) : 0;

    size_t size = 0;
    const size_t *items = ask_bytes(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &size);
    info->max_wg_x = items[0];
    info->max_wg_y = items[1];
    info->max_wg_z = items[2];
}

static void query_images(const struct queried *device, struct device_info *info)
{
    info->images = ask_uint(device, CL_DEVICE_IMAGE_SUPPORT);
    if (!info->images)
        return;
    info->image2d_width = ask_size(device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    info->image2d_height = ask_size(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    info->image3d_width = ask_size(device, CL_DEVICE_IMAGE3D_MAX_WIDTH);
    info->image3d_height = ask_size(device, CL_DEVICE_IMAGE3D_MAX_HEIGHT);
    info->image3d_depth = ask_size(device, CL_DEVICE_IMAGE3D_MAX_DEPTH);
    if (info->version < 120)
        return;
    info->image_buffer_size = ask_size(device, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE);
    info->image_array_size = ask_size(device, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
}

/* A simulator may claim every type at once. It runs on the host, so CPU comes first. */
static const char *type_name(cl_device_type type)
{
    if (type & CL_DEVICE_TYPE_CPU)
        return "cpu";
    if (type & CL_DEVICE_TYPE_GPU)
        return "gpu";
    return type & CL_DEVICE_TYPE_CUSTOM ? "custom" : "accelerator";
}

/* A device that will not say is tested. */
static bool has_other_byte_order(const struct queried *device)
{
    cl_bool little = CL_FALSE;
    return ask(device, CL_DEVICE_ENDIAN_LITTLE, sizeof little, &little, NULL) &&
           (little != CL_FALSE) != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
}

void query_device(struct trace *trace, cl_platform_id platform, cl_device_id device, struct arena *arena,
                  struct device_info *info)
{
    const struct queried of_platform = {trace, arena, platform, NULL};
    *info = (struct device_info){
        .platform_name = ask_text(&of_platform, CL_PLATFORM_NAME),
        .platform_vendor = ask_text(&of_platform, CL_PLATFORM_VENDOR),
        .platform_version = ask_text(&of_platform, CL_PLATFORM_VERSION),
        .icd_suffix = ask_text(&of_platform, CL_PLATFORM_ICD_SUFFIX_KHR),
    };
    if (!device)
        return;

    const struct queried queried = {trace, arena, platform, device};
    const cl_device_type type = ask_ulong(&queried, CL_DEVICE_TYPE);
    info->type = type_name(type);
    info->name = ask_text(&queried, CL_DEVICE_NAME);
    info->vendor = ask_text(&queried, CL_DEVICE_VENDOR);
    info->version_text = ask_text(&queried, CL_DEVICE_VERSION);
    info->driver_version = ask_text(&queried, CL_DRIVER_VERSION);
    info->profile = ask_text(&queried, CL_DEVICE_PROFILE);
    info->extensions = ask_text(&queried, CL_DEVICE_EXTENSIONS);
    info->version = min_u64(version_in(info->version_text), version_in(info->platform_version));
    query_language(&queried, info);
    query_limits(&queried, info);
    query_images(&queried, info);

    info->embedded = strcmp(info->profile, "EMBEDDED_PROFILE") == 0;
    info->available =
        ask_uint(&queried, CL_DEVICE_AVAILABLE) && ask_uint(&queried, CL_DEVICE_COMPILER_AVAILABLE);
    info->doubles = device_has(info, "cl_khr_fp64");
    info->int64 =
        !info->embedded || device_has(info, "cles_khr_int64") || device_has(info, "__opencl_c_int64");
    info->host_memory = (type & CL_DEVICE_TYPE_CPU) || ask_uint(&queried, CL_DEVICE_HOST_UNIFIED_MEMORY);
    info->other_byte_order = has_other_byte_order(&queried);
    info->dedicated_local_mem = ask_uint(&queried, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
    info->out_of_order_queues =
        ask_ulong(&queried, CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}
