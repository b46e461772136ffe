/* The host's model of images, against values worked out from the specification. */
#include "kinds/pixels/model.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static size_t index_of(const char *const *names, const char *name)
{
    size_t index = 0;
    while (strcmp(names[index], name) != 0)
        index++;
    return index;
}

static struct format named(const char *order, const char *channel)
{
    struct format format;
    cr_assert(format_of(index_of(order_names, order), index_of(channel_type_names, channel), &format));
    return format;
}

static void assert_colour(const char *order, const char *channel, const void *pixel, const double wanted[4])
{
    const struct format format = named(order, channel);
    const struct colour_range range = colour_of(&format, pixel, 2);
    for (size_t c = 0; c < 4; c++) {
        cr_assert(range.low[c] <= wanted[c] && wanted[c] <= range.high[c], "%s %s, component %zu", order,
                  channel, c);
        cr_assert_lt(range.high[c] - range.low[c], c == 3 ? 0.34 : 0.04);
    }
}

Test(pixels, reads_each_layout)
{
    assert_colour("argb", "uint8", (uint8_t[]){1, 2, 3, 4}, (double[]){2, 3, 4, 1});
    assert_colour("ra", "int16", (int16_t[]){-7, 9}, (double[]){-7, 0, 0, 9});
    assert_colour("luminance", "snorm8", (int8_t[]){-128}, (double[]){-1, -1, -1, 1});
    assert_colour("intensity", "half", (uint16_t[]){0xC100}, (double[]){-2.5, -2.5, -2.5, -2.5});
    assert_colour("rgb", "565", (uint16_t[]){0xF80A}, (double[]){1, 0, 10.0 / 31, 1});
    assert_colour("rgbx", "101010", (uint32_t[]){0xC00FFC00}, (double[]){0, 1, 0, 1});
    assert_colour("rgba", "101010-2", (uint32_t[]){0xFFC00001}, (double[]){1, 0, 0, 1.0 / 3});
    assert_colour("sbgra", "unorm8", (uint8_t[]){188, 0, 255, 51}, (double[]){1, 0, 0.5029, 0.2});
}

Test(pixels, has_an_opaque_border_only_without_alpha)
{
    assert_colour("rg", "float", NULL, (double[]){0, 0, 0, 1});
    assert_colour("luminance", "unorm8", NULL, (double[]){0, 0, 0, 1});
    assert_colour("intensity", "unorm8", NULL, (double[]){0, 0, 0, 0});
    assert_colour("rgbx", "555", NULL, (double[]){0, 0, 0, 0});
}

Test(pixels, gives_colours_that_only_one_code_is_near)
{
    const struct format format = named("r", "snorm16");
    for (uint64_t random = 0; random < 3000; random++) {
        int16_t code = 0;
        const union colour colour =
            colour_generate(&format, (enum values)(random % 3), random, (uint8_t *)&code);
        cr_assert_geq(colour.f[0], -1);
        cr_assert_lt(fabs(fmin(colour.f[0], 1) * 32767 - code), 0.39);
    }
}

Test(pixels, samples_by_each_mode)
{
    float row[] = {1, 2, 4, 8};
    const struct format format = named("r", "float");
    const struct model model = {&shapes[index_of(shape_names, "1d")],
                                &format,
                                {4, 1, 1},
                                view_packed(row, sizeof *row, (size_t[]){4, 1, 1})};
    static const struct {
        struct sampling sampling;
        float at;
        double red;
    } reads[] = {{{false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST}, 4, 0},
                 {{false, CL_ADDRESS_CLAMP, CL_FILTER_LINEAR}, 3.75F, 6},
                 {{false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST}, -0.25F, 1},
                 {{false, CL_ADDRESS_NONE, CL_FILTER_LINEAR}, 2, 3},
                 {{true, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST}, -0.375F, 4},
                 {{true, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR}, 1, 4.5},
                 {{true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST}, -0.375F, 2},
                 {{true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_LINEAR}, 1, 8}};
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        const struct colour_range range = sample(&model, &reads[i].sampling, (float[4]){reads[i].at}, 2);
        cr_assert_float_eq((range.low[0] + range.high[0]) / 2, reads[i].red, 1e-9, "read %zu", i);
    }
}
