#include "kinds/pattern_kernels.h"

#include "base/embedded.h"

#include <string.h>

/* report_t in the kernels. */
struct launch_report {
    cl_uint visited;
    cl_uint wrong;
    cl_uint first_wrong;
    cl_uint last_wrong;
    cl_uchar sample[PATTERN_BLOCK];
};

static void choose_shape(struct pattern_kernels *kernels)
{
    struct test *test = kernels->test;

    if (strcmp(test_device(test)->type, "cpu") == 0) {
        kernels->group = 1;
        kernels->run = 2048;
        kernels->slice = 32 * MIB / PATTERN_BLOCK;
        return;
    }
    kernels->group =
        min_u64(256, min_u64(kernel_max_group(test, kernels->write), kernel_max_group(test, kernels->check)));
    kernels->run = 16;
    kernels->slice = GIB / PATTERN_BLOCK;
}

/* Some drivers compile and link at a kernel's first launch, which must not fall where memory is short. */
static void warm_up(const struct pattern_kernels *kernels)
{
    struct buffer *scratch = buffer_create(kernels->test, CL_MEM_READ_WRITE, PATTERN_BLOCK, NULL);

    pattern_kernels_write(kernels, scratch, 0);
    pattern_kernels_survey(kernels, scratch, 0, 0, 1);
    buffer_release(kernels->test, scratch);
}

struct pattern_kernels pattern_kernels_open(struct test *test)
{
    if (!test_device(test)->int64)
        test_skip(test, "the pattern's kernels need 64-bit integers");

    struct program *program =
        program_build(test, &(struct program_source){.text = embedded_text("kernels/pattern.cl")});
    struct pattern_kernels kernels = {.test = test};

    kernels.write = kernel_create(test, program, "pattern_write");
    kernels.check = kernel_create(test, program, "pattern_check");
    kernels.report = buffer_create(test, CL_MEM_READ_WRITE, sizeof(struct launch_report), NULL);
    choose_shape(&kernels);
    warm_up(&kernels);
    return kernels;
}

static void launch(const struct pattern_kernels *kernels, struct kernel *kernel, struct buffer *buffer,
                   uint64_t origin, uint64_t first, uint64_t end)
{
    const struct arg args[] = {
        ARG_BUFFER(buffer), ARG_ULONG(buffer_size(buffer)), ARG_ULONG(origin),          ARG_ULONG(first),
        ARG_ULONG(end),     ARG_UINT(kernels->run),         ARG_BUFFER(kernels->report)};
    uint64_t groups = divide_up(end - first, kernels->group * kernels->run);

    kernel_set_args(kernels->test, kernel, args, COUNT_OF(args) - (kernel == kernels->write));
    kernel_launch(kernels->test, kernel, RANGE_1D(groups * kernels->group, kernels->group), NULL);
}

void pattern_kernels_write(const struct pattern_kernels *kernels, struct buffer *buffer, uint64_t origin)
{
    uint64_t end = divide_up(buffer_size(buffer), PATTERN_BLOCK);

    for (uint64_t at = 0; at < end && test_ok(kernels->test); at += kernels->slice)
        launch(kernels, kernels->write, buffer, origin, at, min_u64(at + kernels->slice, end));
    test_finish(kernels->test);
}

struct pattern_survey pattern_kernels_survey(const struct pattern_kernels *kernels, struct buffer *buffer,
                                             uint64_t origin, uint64_t first, uint64_t end)
{
    struct pattern_survey survey = {0};

    for (uint64_t at = first; at < end && test_ok(kernels->test); at += kernels->slice) {
        struct launch_report report = {.first_wrong = UINT32_MAX};

        buffer_write(kernels->test, kernels->report, 0, sizeof report, &report, NULL);
        launch(kernels, kernels->check, buffer, origin, at, min_u64(at + kernels->slice, end));
        buffer_read(kernels->test, kernels->report, 0, sizeof report, &report, NULL);
        if (at == first)
            memcpy(survey.sample, report.sample, sizeof survey.sample);
        if (report.wrong > 0 && survey.wrong == 0)
            survey.first_wrong = at + report.first_wrong;
        if (report.wrong > 0)
            survey.last_wrong = at + report.last_wrong;
        survey.visited += report.visited;
        survey.wrong += report.wrong;
    }
    test_finish(kernels->test);
    return survey;
}
