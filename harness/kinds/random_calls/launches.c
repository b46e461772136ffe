/* Programs, kernels, samplers and launches. A kernel keeps its arguments, so only those that change are set.
 * Work-groups have one item, so that a driver which compiles for each size does so once. */
#include "kinds/random_calls/builder.h"

#include "base/embedded.h"

#include <string.h>

/* The slots. Two kernel objects of one function have arguments of their own. */
enum {
    COMBINE,
    OTHER_COMBINE,
    SAMPLE,
    PAINT
};

enum {
    OWN_BIAS = 7, /* that the sequence's own program is built with */
    BORDER = 2    /* how far outside an image a kernel may read */
};

const char *launches_source(struct arena *arena, bool with_images)
{
    return arena_printf(arena, "%s%s%s", embedded_text("kernels/calls_buffers.cl"), with_images ? "\n" : "",
                        with_images ? embedded_text("kernels/calls_images.cl") : "");
}

static const struct name *own_program(struct builder *builder)
{
    if (builder->program.references)
        return builder->program.name;
    builder->program =
        line_create(builder, NAME_PROGRAM, CALL_clCreateProgramWithSource, TERMS(NAMED(builder->context)));
    const struct term options = {TERM_TEXT,
                                 .data = arena_printf(&builder->sequence->arena, "-DBIAS=%d", OWN_BIAS)};
    line_call(builder, CALL_clBuildProgram, TERMS(NAMED(builder->program.name), ABSENT, ABSENT, options));
    return builder->program.name;
}

static struct kernel_model *kernel_in(struct builder *builder, size_t slot)
{
    static const char *const functions[KERNEL_SLOTS] = {"combine", "combine", "sample", "paint"};
    struct kernel_model *kernel = &builder->kernels[slot];
    if (kernel->held.references)
        return kernel;
    const bool is_own = feature_use(builder, USE_PROGRAMS, slot == OTHER_COMBINE);
    const struct name *program = is_own ? own_program(builder) : builder->shared_program;
    *kernel = (struct kernel_model){.bias = is_own ? OWN_BIAS : 0};
    kernel->held = line_create(builder, NAME_KERNEL, CALL_clCreateKernel,
                               TERMS(NAMED(program), {TERM_TEXT, .data = functions[slot]}));
    return kernel;
}

static void set_argument(struct builder *builder, struct kernel_model *kernel, size_t index,
                         struct term value)
{
    struct term *present = &kernel->arguments[index];
    if (present->type == value.type && present->name == value.name && present->number == value.number)
        return;
    *present = value;
    const struct term subject = NAMED(kernel->held.name);
    if (value.type == TERM_NUMBER)
        line_call(
            builder, CALL_clSetKernelArg,
            TERMS(subject, N(index), ABSENT, term_uints(builder, &(uint32_t){(uint32_t)value.number}, 1)));
    else if (value.name->type == NAME_SVM)
        line_call(builder, CALL_clSetKernelArgSVMPointer, TERMS(subject, N(index), value));
    else
        line_call(builder, CALL_clSetKernelArg, TERMS(subject, N(index), ABSENT, value));
}

/* A clone takes the kernel's place, with the arguments as they are. The original then gets another. */
static void replace_by_clone(struct builder *builder, struct kernel_model *kernel, size_t last_argument)
{
    struct kernel_model original = *kernel;
    kernel->held = line_create(builder, NAME_KERNEL, CALL_clCloneKernel, TERMS(NAMED(original.held.name)));
    set_argument(builder, &original, last_argument, N(original.arguments[last_argument].number + 1));
    if (feature_use(builder, USE_RELEASES, draw(builder, "release the original", 2)))
        held_release(builder, &original.held);
}

static void launch(struct builder *builder, struct kernel_model *kernel, const struct term *arguments,
                   size_t count, const size_t range[2], const struct access accesses[2])
{
    for (size_t i = 0; i < count; i++)
        set_argument(builder, kernel, i, arguments[i]);
    if (feature_use(builder, USE_CLONES, draw(builder, "clone", 3) == 0))
        replace_by_clone(builder, kernel, count - 1);
    const size_t dimensions = range[1] ? 2 : 1;
    const struct term global = term_list(builder, (struct term[]){N(range[0]), N(range[1])}, dimensions);
    const struct term local = term_list(builder, (struct term[]){N(1), N(1)}, dimensions);
    enqueue(builder, &(struct command){CALL_clEnqueueNDRangeKernel,
                                       TERMS(NAMED(kernel->held.name), N(dimensions), ABSENT, global, local),
                                       {accesses[0], accesses[1]},
                                       NULL});
}

/* A pointer into SVM carries the offset itself. */
static void point_at(struct term arguments[2], const struct memory *memory, size_t offset)
{
    const bool is_svm = memory_is(memory, SVM_BLOCKS);
    arguments[0] = AT(memory->held.name, is_svm ? offset : 0, 0);
    arguments[1] = N(is_svm ? 0 : offset);
}

static void launch_combine(struct builder *builder, struct memory *to, const struct memory *from)
{
    const struct access written = memory_access(builder, to, true);
    const struct access read = memory_access(builder, from, false);
    struct kernel_model *kernel = kernel_in(builder, draw(builder, "kernel", 2) ? COMBINE : OTHER_COMBINE);
    size_t to_offset = 0;
    size_t from_offset = 0;
    const size_t size = draw_ranges(builder, to, from, &to_offset, &from_offset);
    const uint32_t add = (uint32_t)draw(builder, "add", 3);
    struct term arguments[5] = {[4] = N(add)};
    point_at(&arguments[0], to, to_offset);
    point_at(&arguments[2], from, from_offset);
    uint8_t *target = to->bytes + to_offset;
    const uint8_t *source = from->bytes + from_offset;
    for (size_t i = 0; i < size; i++)
        target[i] = (uint8_t)((target[i] + 2U * source[i] + add + kernel->bias) % DATA_MODULUS);
    launch(builder, kernel, arguments, COUNT_OF(arguments), (size_t[]){size, 0},
           (struct access[]){written, read});
}

static const struct name *sampler_in(struct builder *builder, bool clamps_to_edge)
{
    struct held *sampler = &builder->samplers[clamps_to_edge];
    if (!sampler->references)
        *sampler = line_create(builder, NAME_SAMPLER, CALL_clCreateSampler,
                               TERMS(NAMED(builder->context), N(CL_FALSE),
                                     N(clamps_to_edge ? CL_ADDRESS_CLAMP_TO_EDGE : CL_ADDRESS_CLAMP),
                                     N(CL_FILTER_NEAREST)));
    return sampler->name;
}

static size_t clamped(size_t shifted, size_t count)
{
    return min_u64(max_u64(shifted, BORDER) - BORDER, count - 1);
}

/* The kernel takes BORDER off its coordinates. */
static void launch_sample(struct builder *builder, struct memory *to, const struct memory *image)
{
    const struct access written = memory_access(builder, to, true);
    const struct access read = memory_access(builder, image, false);
    size_t region[3];
    const struct box box = draw_in_image(builder, image, to->extent.size, region);
    const size_t range[2] = {region[0] / PIXEL, region[1]};
    const size_t offset = draw_offset(builder, "to", region[0] * region[1], to->extent.size);
    const size_t left = box.origin[0] / PIXEL + draw(builder, "left", 2 * BORDER + 1);
    const size_t top = box.origin[1] + draw(builder, "top", 2 * BORDER + 1);
    const bool clamps_to_edge = draw(builder, "sampler", SAMPLER_SLOTS);
    for (size_t i = 0; i < range[0] * range[1]; i++) {
        const size_t shifted[2] = {left + i % range[0], top + i / range[0]};
        const size_t x = clamped(shifted[0], image->shape[0] / PIXEL);
        const size_t y = clamped(shifted[1], image->shape[1]);
        uint8_t *pixel = to->bytes + offset + i * PIXEL;
        if (clamps_to_edge || (x + BORDER == shifted[0] && y + BORDER == shifted[1]))
            memcpy(pixel, image->bytes + y * image->shape[0] + x * PIXEL, PIXEL);
        else
            memset(pixel, 0, PIXEL);
    }
    struct kernel_model *kernel = kernel_in(builder, SAMPLE);
    struct term arguments[6] = {
        [2] = NAMED(image->held.name), NAMED(sampler_in(builder, clamps_to_edge)), N(left), N(top)};
    point_at(arguments, to, offset);
    launch(builder, kernel, arguments, COUNT_OF(arguments), range, (struct access[]){written, read});
}

static void launch_paint(struct builder *builder, struct memory *image, const struct memory *from)
{
    const struct access written = memory_access(builder, image, true);
    const struct access read = memory_access(builder, from, false);
    size_t region[3];
    const struct box box = draw_in_image(builder, image, from->extent.size, region);
    const size_t offset = draw_offset(builder, "from", region[0] * region[1], from->extent.size);
    for (size_t y = 0; y < region[1]; y++)
        memcpy(image->bytes + box_offset(&box, y, 0), from->bytes + offset + y * region[0], region[0]);
    struct term arguments[5] = {[2] = NAMED(image->held.name), N(box.origin[0] / PIXEL), N(box.origin[1])};
    point_at(arguments, from, offset);
    launch(builder, kernel_in(builder, PAINT), arguments, COUNT_OF(arguments),
           (size_t[]){region[0] / PIXEL, region[1]}, (struct access[]){written, read});
}

/* Kernels use only images of two dimensions. */
void act_launch(struct builder *builder)
{
    struct memory *first = memory_draw(builder, "object", ANY_MEMORY);
    if (first->shape[2] > 1)
        first = memory_draw(builder, "object", BUFFERS);
    struct memory *second = memory_draw_beside(builder, first, BUFFERS | SVM_BLOCKS);
    if (!memory_is(first, IMAGES))
        launch_combine(builder, first, second);
    else if (draw(builder, "paints", 2))
        launch_paint(builder, first, second);
    else
        launch_sample(builder, second, first);
}

/* One of the kernels, the samplers and the program, or NULL where there is none. */
static struct held *draw_held(struct builder *builder)
{
    struct held *live[KERNEL_SLOTS + SAMPLER_SLOTS + 1];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(live); i++) {
        live[count] = i < KERNEL_SLOTS                   ? &builder->kernels[i].held
                      : i < KERNEL_SLOTS + SAMPLER_SLOTS ? &builder->samplers[i - KERNEL_SLOTS]
                                                         : &builder->program;
        count += live[count]->references > 0;
    }
    return count ? live[draw(builder, "object", count)] : NULL;
}

void act_retain_kernel(struct builder *builder)
{
    struct held *held = draw_held(builder);
    if (held)
        held_retain(builder, held);
}

void act_release_kernel(struct builder *builder)
{
    struct held *held = draw_held(builder);
    if (held)
        held_release(builder, held);
}
