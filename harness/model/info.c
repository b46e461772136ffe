#include "model/info.h"

#include "base/escape.h"

#include <string.h>
#include <unistd.h>

struct field {
    const char *name;
    size_t offset;
};

// clang-format off
#define FIELD(name) {#name, offsetof(struct device_info, name)}
// clang-format on

static const struct field texts[] = {
    FIELD(name),          FIELD(vendor),          FIELD(type),
    FIELD(version_text),  FIELD(driver_version),  FIELD(profile),
    FIELD(platform_name), FIELD(platform_vendor), FIELD(platform_version),
    FIELD(icd_suffix),    FIELD(extensions),      FIELD(c_features),
};

static const struct field numbers[] = {
    FIELD(version),          FIELD(c_version),     FIELD(max_alloc),         FIELD(global_mem),
    FIELD(local_mem),        FIELD(constant_mem),  FIELD(max_constant_args), FIELD(max_parameter),
    FIELD(align_bits),       FIELD(max_wg),        FIELD(max_dimensions),    FIELD(max_wg_x),
    FIELD(max_wg_y),         FIELD(max_wg_z),      FIELD(compute_units),     FIELD(address_bits),
    FIELD(max_sub_groups),   FIELD(image2d_width), FIELD(image2d_height),    FIELD(image3d_width),
    FIELD(image3d_height),   FIELD(image3d_depth), FIELD(image_buffer_size), FIELD(image_array_size),
    FIELD(platform_devices),
};

static const struct field flags[] = {
    FIELD(embedded),
    FIELD(available),
    FIELD(images),
    FIELD(doubles),
    FIELD(int64),
    FIELD(host_memory),
    FIELD(dedicated_local_mem),
    FIELD(out_of_order_queues),
    FIELD(other_byte_order),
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
    const char *base = (const char *)device;
    json_t *json = json_object();
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_object_set_new(json, texts[i].name, json_text(*(const char *const *)(base + texts[i].offset)));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        json_object_set_new(json, numbers[i].name, json_u64(*(const uint64_t *)(base + numbers[i].offset)));
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        json_object_set_new(json, flags[i].name, json_boolean(*(const bool *)(base + flags[i].offset)));
    return json;
}

void device_info_from_json(const json_t *json, struct arena *arena, struct device_info *device)
{
    char *base = (char *)device;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct strbuf line = {0};
        escape_line(&line, field_text(json, texts[i].name));
        *(const char **)(base + texts[i].offset) = arena_strdup(arena, strbuf_text(&line));
        strbuf_release(&line);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *(uint64_t *)(base + numbers[i].offset) = field_u64(json, numbers[i].name);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        *(bool *)(base + flags[i].offset) = field_flag(json, flags[i].name);
}
