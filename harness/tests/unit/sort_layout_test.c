#include "testlib/sort/launches.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static struct device_info device_with(uint64_t local_mem, uint64_t max_wg)
{
    return (struct device_info){.type = "gpu",
                                .version = 120,
                                .max_alloc = 64 * GIB,
                                .global_mem = 512 * GIB,
                                .local_mem = local_mem,
                                .max_wg = max_wg,
                                .max_wg_x = max_wg,
                                .compute_units = 8,
                                .int64 = true};
}

enum {
    PROGRAMS = 6 * 8,
    SCATTER = 2 /* the first radix kernel that moves keys */
};

static struct sort_params program(size_t which, uint64_t size)
{
    static const enum sort_algorithm algorithms[] = {SORT_RADIX, SORT_RADIX,   SORT_RADIX,
                                                     SORT_SPLIT, SORT_BITONIC, SORT_MERGE};
    return (struct sort_params){.algorithm = algorithms[which / 8],
                                .shape = which < 8    ? SORT_SHAPE_CPU
                                         : which < 16 ? SORT_SHAPE_BUCKETS
                                                      : SORT_SHAPE_AUTO,
                                .key = element_named(which & 1 ? "long" : "int"),
                                .end_bit = which & 1 ? 64 : 32,
                                .pairs = which & 2,
                                .wide = which & 4,
                                .size = size};
}

static bool fits(const struct sort_params *params, const struct device_info *device,
                 const char *wanted_reason)
{
    struct sort_layout layout = sort_layout_of(params, device, UINT64_MAX);
    struct strbuf reason = {0};
    bool result = sort_fits(params, &layout, device, &reason);
    cr_expect_not_null(strstr(strbuf_text(&reason), wanted_reason), "%s", strbuf_text(&reason));
    strbuf_release(&reason);
    return result;
}

Test(sort_layout, every_program_fits_the_smallest_lawful_devices)
{
    const uint64_t limits[][3] = {
        {KIB, 1024, 1024}, {32 * KIB, 1024, 1024}, {32 * KIB, 1, 1}, {MIB, 8192, 7}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct device_info device = device_with(limits[i][0], limits[i][1]);
        for (size_t which = 0; which < PROGRAMS; which++) {
            struct sort_params params = program(which, 5000);
            struct sort_layout layout = sort_layout_of(&params, &device, limits[i][2]);
            uint64_t local = 0;
            for (size_t k = 0; k < SORT_LOCAL_COUNT; k++)
                local += layout.local_bytes[k];
            cr_expect(fits(&params, &device, ""));
            cr_expect(layout.group >= 1 && layout.group <= limits[i][2] && local < device.local_mem);
        }
    }
}

Test(sort_layout, what_the_device_lacks_is_named)
{
    struct device_info device = device_with(32 * KIB, 256);
    struct sort_params params = program(1, 10);
    device.int64 = false;
    cr_expect_not(fits(&params, &device, "64-bit"));
    params = program(0, 16 * GIB);
    device.int64 = true;
    cr_expect_not(fits(&params, &device, "largest"));
    params.size = GIB;
    device.global_mem = 8 * GIB;
    cr_expect_not(fits(&params, &device, "global memory"));
}

Test(sort_launches, data_flows_from_the_input_to_the_output_at_any_size)
{
    const uint64_t sizes[] = {0, 1, 1025, 70001, GIB, GIB + 1, 4 * GIB + 5};
    struct device_info device = device_with(32 * KIB, 256);
    for (size_t n = 0; n < PROGRAMS * COUNT_OF(sizes); n++) {
        struct sort_params params = program(n % PROGRAMS, sizes[n / PROGRAMS]);
        struct sort_layout layout = sort_layout_of(&params, &device, UINT64_MAX);
        struct sort_launches launches = sort_launches_of(&params, &layout);
        uint64_t largest = layout.position->size == 4 ? UINT32_MAX : UINT64_MAX;
        bool sound = launches.count > 0 && 2 * params.size <= largest &&
                     layout.table_bytes / layout.position->size <= largest;
        enum sort_place latest = SORT_INPUT;
        for (size_t i = 0; i < launches.count; i++) {
            const struct sort_launch *launch = &launches.list[i];
            sound = sound && launch->from == latest && launch->to != SORT_INPUT && launch->items > 0 &&
                    launch->items % layout.group == 0 && launch->span <= largest;
            if (layout.digit_bits == 0 || launch->kernel >= SCATTER)
                latest = launch->to;
        }
        cr_expect(sound && latest == SORT_OUTPUT, "program %zu, size %" PRIu64, n % PROGRAMS, params.size);
        free(launches.list);
    }
}
