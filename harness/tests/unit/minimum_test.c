#include "kinds/advertised/minimum.h"

#include <criterion/criterion.h>
#include <string.h>

static uint64_t least(const char *name, struct device_info device)
{
    size_t index = 0;
    while (strcmp(minimum_names[index], name) != 0)
        index++;
    return minimum_for(index, &device);
}

Test(minimum, the_largest_buffer_follows_version_profile_and_memory)
{
    cr_assert_eq(least("max_alloc", (struct device_info){.version = 120, .global_mem = 256 * MIB}),
                 128 * MIB);
    cr_assert_eq(least("max_alloc", (struct device_info){.version = 120, .global_mem = 16 * GIB}), 4 * GIB);
    cr_assert_eq(least("max_alloc", (struct device_info){.version = 200, .global_mem = 16 * GIB}), GIB);
    cr_assert_eq(least("max_alloc", (struct device_info){.version = 300, .global_mem = 64 * MIB}), 32 * MIB);
    cr_assert_eq(
        least("max_alloc", (struct device_info){.version = 120, .embedded = true, .global_mem = 2 * MIB}),
        MIB);
}

Test(minimum, an_embedded_device_is_aligned_for_its_largest_type)
{
    cr_assert_eq(least("align_bits", (struct device_info){.version = 120, .embedded = true}), 512);
    cr_assert_eq(least("align_bits", (struct device_info){.version = 120, .embedded = true, .int64 = true}),
                 1024);
}

Test(minimum, image_limits_bind_only_where_they_exist)
{
    cr_assert_eq(least("image2d_width", (struct device_info){.version = 300}), 0);
    cr_assert_eq(least("image2d_width", (struct device_info){.version = 120, .images = true}), 8192);
    cr_assert_eq(least("image2d_width", (struct device_info){.version = 200, .images = true}), 16384);
    cr_assert_eq(least("image_array_size", (struct device_info){.version = 110, .images = true}), 0);
    cr_assert_eq(
        least("image3d_depth", (struct device_info){.version = 120, .images = true, .embedded = true}), 0);
}
