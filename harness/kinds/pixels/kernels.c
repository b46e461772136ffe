/* Kernels that read and write pixels: one work-item for each place in a list. */
#include "base/embedded.h"
#include "device/recorder.h"
#include "kinds/pixels/trial.h"
#include "testlib/mismatch.h"

#include <math.h>
#include <string.h>

enum {
    RANDOM_PLACES = 256,
    GROUP = 16
};

static const struct rule filter_rule = {.type = RULE_ROBUSTNESS,
                                        .text = "A sampler follows the specification's formulas, to within a "
                                                "quarter of a pixel and 1/32 of the range."};

const char *kernel_obstacle(const struct plan *plan, const struct device_info *device)
{
    if (plan->operation == OPERATION_KERNEL_UPDATE && !device_updates(device))
        return "the device has no read_write images";
    if (plan->operation != OPERATION_KERNEL_READ && !device_writes(device, plan->shape))
        return "the device's kernels cannot write to images of this type";
    if (device->c_version < 120 && (plan->shape->since > 100 || (plan->operation == OPERATION_KERNEL_READ &&
                                                                 plan->sampler == SAMPLER_NONE)))
        return "needs OpenCL C 1.2";
    return NULL;
}

bool kernel_takes(const struct plan *plan, const struct format *format, const struct device_info *device)
{
    const bool is_linear = plan->sampling.filter == CL_FILTER_LINEAR;
    if (is_linear &&
        (format_is_integer(format) || (device->embedded && format_encoding(format) == ENCODING_FLOAT)))
        return false;
    if (plan->operation != OPERATION_KERNEL_READ && format_encoding(format) == ENCODING_SRGB)
        return device_has(device, "cl_khr_srgb_image_writes");
    /* Revisions of the specification disagree on the border of a depth image. */
    return format->cl.image_channel_order != CL_DEPTH ||
           (device_has(device, "cl_khr_depth_images") && plan->sampling.addressing != CL_ADDRESS_CLAMP);
}

const char *kernel_options(const struct plan *plan, bool is_depth, const struct device_info *device,
                           struct arena *arena)
{
    const struct sampling *sampling = &plan->sampling;
    const char *options =
        arena_printf(arena, "%s%s%s", device->image3d_depth ? " -D WITH_3D" : "",
                     device_has(device, "cl_khr_3d_image_writes") ? " -D WITH_3D_WRITES" : "",
                     is_depth ? " -D DEPTH" : "");
    if (device->c_version >= 120 &&
        device_writes(device, &(struct shape){.type = CL_MEM_OBJECT_IMAGE2D_ARRAY}))
        options = arena_printf(arena, "%s -D WITH_2D_ARRAY_WRITES", options);
    if (plan->operation == OPERATION_KERNEL_UPDATE)
        return arena_printf(arena, "-cl-std=CL%s -D UPDATE%s", device->c_version >= 300 ? "3.0" : "2.0",
                            options);
    if (plan->sampler != SAMPLER_CONSTANT)
        return options + !!*options;
    return arena_printf(arena, "-D COORDS=CLK_NORMALIZED_COORDS_%s -D ADDRESS=CLK%s -D FILTER=CLK%s%s",
                        sampling->normalised ? "TRUE" : "FALSE",
                        constant_name(SET_ADDRESSING_MODE, sampling->addressing) + strlen("CL"),
                        constant_name(SET_FILTER_MODE, sampling->filter) + strlen("CL"), options);
}

static struct kernel *make_kernel(struct trial *trial)
{
    const struct plan *plan = trial->plan;
    const bool is_depth = trial->format->cl.image_channel_order == CL_DEPTH;
    const struct program_source source = {
        embedded_text("kernels/pixels.cl"),
        kernel_options(plan, is_depth, test_device(trial->test), &trial->arena), false};
    const char *verb = plan->operation == OPERATION_KERNEL_WRITE    ? "write"
                       : plan->operation == OPERATION_KERNEL_UPDATE ? "update"
                       : plan->sampler == SAMPLER_NONE              ? "fetch"
                       : plan->float_coordinates                    ? "sample"
                                                                    : "sample_int";
    char *name = arena_printf(&trial->arena, "%s_%s", verb, shape_names[plan->shape - shapes]);
    char *hyphen = strchr(name, '-');
    if (hyphen)
        *hyphen = '_';
    return trial_own(trial, kernel_create(trial->test, program_build(trial->test, &source), name));
}

static struct object *make_sampler(struct trial *trial)
{
    const struct sampling *sampling = &trial->plan->sampling;
    const struct argument context = OBJECT(test_object(trial->test, OBJECT_CONTEXT));
    struct call plain = {CALL_clCreateSampler,
                         .arguments = {context, NUMBER(sampling->normalised), NUMBER(sampling->addressing),
                                       NUMBER(sampling->filter)}};
    /* What is left out defaults to normalised coordinates, the border colour and the nearest pixel. */
    const uint64_t pairs[][3] = {{CL_SAMPLER_FILTER_MODE, sampling->filter, CL_FILTER_NEAREST},
                                 {CL_SAMPLER_NORMALIZED_COORDS, sampling->normalised, CL_TRUE},
                                 {CL_SAMPLER_ADDRESSING_MODE, sampling->addressing, CL_ADDRESS_CLAMP}};
    struct argument properties[2 * COUNT_OF(pairs) + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        for (size_t k = 0; k < 2 && pairs[i][1] != pairs[i][2]; k++)
            properties[count++].number = pairs[i][k];
    struct call listed = {CALL_clCreateSamplerWithProperties,
                          .arguments = {context, {.items = properties, .count = count + 1}}};
    struct call *call = trial->plan->sampler == SAMPLER_PROPERTIES ? &listed : &plain;
    call_make(trial->test, call);
    return trial_own(trial, call->object);
}

/* What the work-items get. */
struct work {
    size_t count;
    union colour *places; /* as the kernel takes them: floats or integers */
    union colour *colours;
};

static struct work work_for(struct trial *trial, const struct model *model, const struct box *box)
{
    const struct plan *plan = trial->plan;
    const size_t pixels = region_pixels(box->region);
    struct work work = {.count = pixels + (plan->sampler == SAMPLER_NONE ? 0 : RANDOM_PLACES)};
    work.places = trial_memory(trial, work.count * sizeof *work.places);
    work.colours = trial_memory(trial, work.count * sizeof *work.colours);
    for (size_t i = 0, place[3]; i < work.count; i++) {
        float at[4] = {0};
        region_place(box->region, i, place);
        for (size_t axis = 0; axis < 3; axis++) {
            at[axis] = (float)(box->origin[axis] + place[axis]);
            if (axis < model->shape->axes - model->shape->is_array)
                at[axis] = (at[axis] + 0.5F) / (plan->sampling.normalised ? (float)model->extents[axis] : 1);
        }
        /* A linear filter at the middle of an outer pixel also touches one past the edge. */
        if (i >= pixels || plan->sampling.filter == CL_FILTER_LINEAR)
            sample_place(model, &plan->sampling, trial_random(trial), at);
        for (size_t axis = 0; axis < 4; axis++)
            if (plan->float_coordinates)
                work.places[i].f[axis] = at[axis];
            else
                work.places[i].i[axis] = (cl_int)floorf(at[axis]);
    }
    return work;
}

static void launch(struct trial *trial, const struct image *image, const struct work *work)
{
    struct test *test = trial->test;
    const enum sampler_source sampler = trial->plan->sampler;
    const enum encoding encoding = format_encoding(trial->format);
    const size_t bytes = work->count * sizeof(union colour);
    struct kernel *kernel = make_kernel(trial);
    struct buffer *places =
        trial_own(trial, buffer_create(test, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, work->places));
    struct buffer *colours =
        trial_own(trial, buffer_create(test, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, work->colours));
    const bool has_object = sampler == SAMPLER_OBJECT || sampler == SAMPLER_PROPERTIES;
    const struct arg args[] = {ARG_BUFFER((struct buffer *)image->object),
                               ARG_BUFFER(places),
                               ARG_BUFFER(colours),
                               ARG_UINT(work->count),
                               ARG_UINT(encoding == ENCODING_SIGNED     ? 'i'
                                        : encoding == ENCODING_UNSIGNED ? 'u'
                                                                        : 'f'),
                               ARG_BUFFER(has_object ? (struct buffer *)make_sampler(trial) : NULL)};
    const uint64_t group = min_u64(GROUP, kernel_max_group(test, kernel));
    kernel_set_args(test, kernel, args, COUNT_OF(args) - !has_object);
    kernel_launch(test, kernel, RANGE_1D(round_up(work->count, group), group), NULL);
    if (trial->plan->operation != OPERATION_KERNEL_WRITE)
        buffer_read(test, colours, 0, bytes, memset(work->colours, POISON_BYTE, bytes), NULL);
}

static void check_colour(struct trial *trial, const struct model *model, const union colour *place,
                         const union colour *got)
{
    static const char *const names[] = {"red", "green", "blue", "alpha"};
    struct test *test = trial->test;
    const struct plan *plan = trial->plan;
    const enum encoding encoding = format_encoding(trial->format);
    const enum number_class class = encoding == ENCODING_SIGNED     ? NUMBER_SIGNED
                                    : encoding == ENCODING_UNSIGNED ? NUMBER_UNSIGNED
                                                                    : NUMBER_FLOAT;
    float at[4];
    for (size_t axis = 0; axis < 4; axis++)
        at[axis] = plan->float_coordinates ? place->f[axis] : (float)place->i[axis];
    /* The specification's 1.5 or 2, from a quotient that is itself rounded. */
    const struct colour_range range =
        sample(model, &plan->sampling, at, test_device(test)->embedded ? 2.5 : 2);
    for (size_t c = 0; c < (trial->format->cl.image_channel_order == CL_DEPTH ? 1 : 4); c++) {
        const double value = class == NUMBER_FLOAT    ? (double)got->f[c]
                             : class == NUMBER_SIGNED ? (double)got->i[c]
                                                      : (double)got->u[c];
        if (value >= range.low[c] && value <= range.high[c])
            continue;
        recorder_expect_between(test, &got->u[c], sizeof(cl_uint), class, range.low[c], range.high[c]);
        test_observe(
            test, SYMPTOM_WRONG_DATA, sampling_is_exact(&plan->sampling) ? test_rule(test) : &filter_rule,
            "%s: a kernel reads %s at (%g, %g, %g) as %.10g, expected %.10g%s",
            format_name(test, trial->format->cl), names[c], at[0], at[1], at[2], value, range.low[c],
            range.low[c] < range.high[c] ? arena_printf(&trial->arena, " to %.10g", range.high[c]) : "");
    }
}

void try_kernel(struct trial *trial)
{
    const struct plan *plan = trial->plan;
    const struct image image = image_make(trial, plan->shape);
    const size_t *extents = image.model.extents;
    const bool writes = plan->operation != OPERATION_KERNEL_READ;
    const struct box box =
        writes ? image_part(trial, &image) : (struct box){{0}, {extents[0], extents[1], extents[2]}};
    const struct work work = work_for(trial, &image.model, &box);
    const size_t size = trial->format->size;
    uint8_t *written = arena_alloc(&trial->arena, work.count, size);
    for (size_t i = 0; writes && i < work.count; i++)
        work.colours[i] =
            colour_generate(trial->format, plan->values, trial_random(trial), written + i * size);

    launch(trial, &image, &work);
    if (plan->operation != OPERATION_KERNEL_WRITE) {
        for (size_t i = 0; i < work.count && test_ok(trial->test); i++)
            check_colour(trial, &image.model, &work.places[i], &work.colours[i]);
        test_checked_bytes(trial->test, work.count * sizeof *work.colours);
    }
    if (writes) {
        view_copy(view_from(image.model.pixels, box.origin), view_packed(written, size, box.region),
                  box.region);
        image_check(trial, &image, "after a kernel's write");
    }
}
