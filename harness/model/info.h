/* What a device says of itself. Plain data: the supervisor holds it without loading a driver. */
#pragma once

#include "base/fields.h"
#include "model/expr.h"

struct device_info {
    const char *platform_name;
    const char *platform_vendor;
    const char *platform_version;
    const char *icd_suffix; /* the driver's own short name, such as POCL or NV; may be "" */
    const char *name;
    const char *vendor;
    const char *version_text;
    const char *driver_version;
    const char *profile;
    const char *extensions;
    const char *c_features; /* OpenCL C 3.0 feature macros, separated by spaces */
    const char *type;       /* "cpu", "gpu", "accelerator" or "custom" */

    uint64_t version;   /* 120 for OpenCL 1.2: the lesser of the device's and its platform's */
    uint64_t c_version; /* the newest OpenCL C that it compiles, likewise */
    uint64_t max_alloc;
    uint64_t global_mem;
    uint64_t local_mem;
    uint64_t constant_mem;
    uint64_t max_constant_args;
    uint64_t max_parameter;
    uint64_t align_bits;
    uint64_t max_wg;
    uint64_t max_dimensions;
    uint64_t max_wg_x;
    uint64_t max_wg_y;
    uint64_t max_wg_z;
    uint64_t compute_units;
    uint64_t address_bits;
    uint64_t max_sub_groups;
    uint64_t image2d_width;
    uint64_t image2d_height;
    uint64_t image3d_width;
    uint64_t image3d_height;
    uint64_t image3d_depth;
    uint64_t image_buffer_size;
    uint64_t image_array_size;
    uint64_t platform_devices; /* how many devices its platform has */

    bool embedded;
    bool available; /* the device is available and has a compiler */
    bool images;
    bool doubles;
    bool int64;
    bool host_memory; /* its buffers take the host's memory */
    bool dedicated_local_mem;
    bool out_of_order_queues;
    bool other_byte_order; /* than the host's */
};

/* Whether the device lists this extension or OpenCL C feature macro. */
bool device_has(const struct device_info *device, const char *extension);
/* Whether it has these built-in functions, which need -cl-std=CL2.0 or later. */
bool device_has_work_group_functions(const struct device_info *device);
bool device_has_sub_groups(const struct device_info *device);
/* The most bytes that a fill pattern may have: the size of the largest vector type. */
size_t device_largest_pattern(const struct device_info *device);
/* Sets the symbols that depend on the device alone. */
void device_symbols(const struct device_info *device, struct symbols *symbols);

/* Field names are the struct's. Whatever is missing from the JSON reads as "", 0 or false. */
extern const struct field device_info_fields[];
json_t *device_info_to_json(const struct device_info *device);
void device_info_from_json(const json_t *json, struct arena *arena, struct device_info *device);
