#include "model/info.h"

#include <string.h>
#include <unistd.h>

#define INFO(member, type) FIELD(struct device_info, member, type), .flags = FIELD_ALWAYS

const struct field device_info_fields[] = {
    {INFO(name, ONE_LINE)},
    {INFO(vendor, ONE_LINE)},
    {INFO(type, ONE_LINE)},
    {INFO(version_text, ONE_LINE)},
    {INFO(driver_version, ONE_LINE)},
    {INFO(profile, ONE_LINE)},
    {INFO(platform_name, ONE_LINE)},
    {INFO(platform_vendor, ONE_LINE)},
    {INFO(platform_version, ONE_LINE)},
    {INFO(icd_suffix, ONE_LINE)},
    {INFO(extensions, ONE_LINE)},
    {INFO(c_features, ONE_LINE)},
    {INFO(version, NUMBER)},
    {INFO(c_version, NUMBER)},
    {INFO(max_alloc, NUMBER)},
    {INFO(global_mem, NUMBER)},
    {INFO(local_mem, NUMBER)},
    {INFO(constant_mem, NUMBER)},
    {INFO(max_constant_args, NUMBER)},
    {INFO(max_parameter, NUMBER)},
    {INFO(align_bits, NUMBER)},
    {INFO(max_wg, NUMBER)},
    {INFO(max_dimensions, NUMBER)},
    {INFO(max_wg_x, NUMBER)},
    {INFO(max_wg_y, NUMBER)},
    {INFO(max_wg_z, NUMBER)},
    {INFO(compute_units, NUMBER)},
    {INFO(address_bits, NUMBER)},
    {INFO(max_sub_groups, NUMBER)},
    {INFO(image2d_width, NUMBER)},
    {INFO(image2d_height, NUMBER)},
    {INFO(image3d_width, NUMBER)},
    {INFO(image3d_height, NUMBER)},
    {INFO(image3d_depth, NUMBER)},
    {INFO(image_buffer_size, NUMBER)},
    {INFO(image_array_size, NUMBER)},
    {INFO(platform_devices, NUMBER)},
    {INFO(embedded, FLAG)},
    {INFO(available, FLAG)},
    {INFO(images, FLAG)},
    {INFO(doubles, FLAG)},
    {INFO(int64, FLAG)},
    {INFO(host_memory, FLAG)},
    {INFO(dedicated_local_mem, FLAG)},
    {INFO(out_of_order_queues, FLAG)},
    {INFO(other_byte_order, FLAG)},
    {0},
};

static bool lists_word(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = list; at && length && (at = strstr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

bool device_has(const struct device_info *device, const char *extension)
{
    return lists_word(device->extensions, extension) || lists_word(device->c_features, extension);
}

bool device_has_work_group_functions(const struct device_info *device)
{
    if (device->c_version >= 300)
        return device_has(device, "__opencl_c_work_group_collective_functions");
    return device->c_version >= 200;
}

bool device_has_sub_groups(const struct device_info *device)
{
    return device->c_version >= 200 &&
           (device_has(device, "cl_khr_subgroups") || device_has(device, "__opencl_c_subgroups"));
}

size_t device_largest_pattern(const struct device_info *device)
{
    return 16 * (device->int64 || device->doubles ? sizeof(uint64_t) : sizeof(uint32_t));
}

void device_symbols(const struct device_info *device, struct symbols *symbols)
{
    uint64_t *values = symbols->values;
    values[SYMBOL_MAX_ALLOC] = device->max_alloc;
    values[SYMBOL_GLOBAL_MEM] = device->global_mem;
    values[SYMBOL_LOCAL_MEM] = device->local_mem;
    values[SYMBOL_CONSTANT_MEM] = device->constant_mem;
    values[SYMBOL_MAX_PARAMETER] = device->max_parameter;
    values[SYMBOL_ALIGN] = device->align_bits / 8;
    values[SYMBOL_MAX_WG] = device->max_wg;
    values[SYMBOL_MAX_WG_X] = device->max_wg_x;
    values[SYMBOL_MAX_WG_Y] = device->max_wg_y;
    values[SYMBOL_MAX_WG_Z] = device->max_wg_z;
    values[SYMBOL_WG] = min_u64(256, device->max_wg);
    values[SYMBOL_COMPUTE_UNITS] = device->compute_units;
    values[SYMBOL_PAGE] = (uint64_t)sysconf(_SC_PAGESIZE);
    values[SYMBOL_SIZE_MAX] = SIZE_MAX;
}

json_t *device_info_to_json(const struct device_info *device)
{
    return fields_to_json(device_info_fields, 0, device);
}

void device_info_from_json(const json_t *json, struct arena *arena, struct device_info *device)
{
    fields_from_json(device_info_fields, 0, json, arena, device);
}
