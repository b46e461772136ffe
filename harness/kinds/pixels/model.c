#include "kinds/pixels/model.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

/* The specification leaves a linear filter's precision open. Hardware has 8 bits for a weight, and may round
 * the result to the channel's own steps; a wrong pixel or a wrong weight is off by far more than both. */
#define FILTER_TOLERANCE (1.0 / 32)

const char *const shape_names[] = {"1d", "1d-buffer", "1d-array", "2d", "2d-array", "3d", NULL};

const struct shape shapes[] = {
    {CL_MEM_OBJECT_IMAGE1D, 120, 1, false},      {CL_MEM_OBJECT_IMAGE1D_BUFFER, 120, 1, false},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, 120, 2, true}, {CL_MEM_OBJECT_IMAGE2D, 100, 2, false},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, 120, 3, true}, {CL_MEM_OBJECT_IMAGE3D, 100, 3, false}};

size_t region_pixels(const size_t region[3])
{
    return region[0] * region[1] * region[2];
}

void region_place(const size_t region[3], size_t index, size_t place[3])
{
    place[0] = index % region[0];
    place[1] = index / region[0] % region[1];
    place[2] = index / region[0] / region[1];
}

struct view view_packed(void *memory, size_t pixel_size, const size_t region[3])
{
    return (struct view){memory, {pixel_size, pixel_size * region[0], pixel_size * region[0] * region[1]}};
}

struct view view_from(struct view view, const size_t origin[3])
{
    for (size_t axis = 0; axis < 3; axis++)
        view.first += origin[axis] * view.strides[axis];
    return view;
}

void view_copy(struct view to, struct view from, const size_t region[3])
{
    for (size_t row = 0; row < region[1] * region[2]; row++) {
        const size_t place[3] = {0, row % region[1], row / region[1]};
        memcpy(view_from(to, place).first, view_from(from, place).first, region[0] * to.strides[0]);
    }
}

bool sampling_is_exact(const struct sampling *sampling)
{
    return !sampling->normalised && sampling->filter == CL_FILTER_NEAREST;
}

/* In quarters of a pixel. */
static int64_t quarters_at(const struct sampling *sampling, int64_t extent, uint64_t random)
{
    const bool is_linear = sampling->filter == CL_FILTER_LINEAR;
    const bool wraps =
        sampling->addressing == CL_ADDRESS_REPEAT || sampling->addressing == CL_ADDRESS_MIRRORED_REPEAT;
    const int64_t margin = sampling->addressing == CL_ADDRESS_NONE ? -3 * (int64_t)is_linear
                           : wraps && random >> 63                 ? 9 * extent
                                                                   : 6;
    const int64_t quarters = (uint32_t)random % (4 * extent + 2 * margin) - margin;
    return quarters + (sampling->normalised && !is_linear && quarters % 4 == 0);
}

void sample_place(const struct model *model, const struct sampling *sampling, uint64_t random, float at[4])
{
    memset(at, 0, 4 * sizeof *at);
    for (size_t axis = 0; axis < model->shape->axes; axis++) {
        const int64_t extent = (int64_t)model->extents[axis];
        const uint64_t choice = random_at(random, axis);
        if (model->shape->is_array && axis == model->shape->axes - 1)
            at[axis] = (float)((int64_t)((uint32_t)choice % (extent + 2)) - 1) +
                       (float)((int)((choice >> 32) % 3) - 1) / 4;
        else
            at[axis] =
                (float)quarters_at(sampling, extent, choice) / 4 / (sampling->normalised ? (float)extent : 1);
    }
}

/* The pixel that an index stands for, or -1 for the border. */
static int64_t address(cl_addressing_mode addressing, int64_t index, int64_t extent)
{
    const int64_t in_two_periods = (index % (2 * extent) + 2 * extent) % (2 * extent);
    if (addressing == CL_ADDRESS_REPEAT)
        return in_two_periods % extent;
    if (addressing == CL_ADDRESS_MIRRORED_REPEAT)
        return in_two_periods < extent ? in_two_periods : 2 * extent - 1 - in_two_periods;
    if (index >= 0 && index < extent)
        return index;
    return addressing == CL_ADDRESS_CLAMP ? -1 : index < 0 ? 0 : extent - 1;
}

/* The two pixels that are blended along one axis. */
struct taps {
    int64_t pixels[2];
    double weights[2];
};

static struct taps taps_of(const struct model *model, const struct sampling *sampling, size_t axis, double at)
{
    const int64_t extent = (int64_t)model->extents[axis];
    if (axis >= model->shape->axes - model->shape->is_array)
        return (struct taps){{address(CL_ADDRESS_CLAMP_TO_EDGE, llrint(at), extent)}, {1}};
    const bool is_linear = sampling->filter == CL_FILTER_LINEAR;
    const double u = (sampling->normalised ? at * (double)extent : at) - (is_linear ? 0.5 : 0);
    const double weight = is_linear ? u - floor(u) : 0;
    return (struct taps){{address(sampling->addressing, (int64_t)floor(u), extent),
                          address(sampling->addressing, (int64_t)floor(u) + 1, extent)},
                         {1 - weight, weight}};
}

static void widen_for_filter(const struct format *format, struct colour_range *range)
{
    for (size_t c = 0; c < 4; c++) {
        double tolerance = FILTER_TOLERANCE;
        for (size_t k = 0; k < format->channel_count; k++)
            if (format->channels[k].components >> c & 1)
                tolerance += ldexp(1, -(int)format->channels[k].bits);
        range->low[c] -= tolerance;
        range->high[c] += tolerance;
    }
}

struct colour_range sample(const struct model *model, const struct sampling *sampling, const float at[4],
                           double ulps)
{
    struct taps taps[3];
    for (size_t axis = 0; axis < 3; axis++)
        taps[axis] = taps_of(model, sampling, axis, at[axis]);
    struct colour_range sum = {0};
    for (size_t corner = 0; corner < 8; corner++) {
        double weight = 1;
        bool is_border = false;
        size_t place[3];
        for (size_t axis = 0; axis < 3; axis++) {
            weight *= taps[axis].weights[corner >> axis & 1];
            is_border |= taps[axis].pixels[corner >> axis & 1] < 0;
            place[axis] = (size_t)taps[axis].pixels[corner >> axis & 1];
        }
        if (weight == 0)
            continue;
        const struct colour_range one =
            colour_of(model->format, is_border ? NULL : view_from(model->pixels, place).first, ulps);
        for (size_t c = 0; c < 4; c++) {
            sum.low[c] += weight * one.low[c];
            sum.high[c] += weight * one.high[c];
        }
    }
    if (sampling->filter == CL_FILTER_LINEAR)
        widen_for_filter(model->format, &sum);
    return sum;
}
