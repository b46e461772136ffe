#include "testlib/pattern_kernels.h"

#include "base/embedded.h"
#include "device/recorder.h"

#include <string.h>

struct tally {
    cl_uint visited;
    cl_uint wrong;
    cl_uint first_wrong;
    cl_uint last_wrong;
};

struct launch_report {
    cl_uchar sample[PATTERN_BLOCK];
    struct tally tallies[];
};

static uint64_t items_for(const struct pattern_kernels *kernels, uint64_t blocks)
{
    return divide_up(blocks, kernels->group * kernels->run) * kernels->group;
}

static size_t report_size(uint64_t items)
{
    return sizeof(struct launch_report) + items * sizeof(struct tally);
}

/* A CPU's group is as wide as its vectors, since some drivers run one work-item in each lane. */
static void choose_shape(struct pattern_kernels *kernels)
{
    struct test *test = kernels->test;
    bool cpu = strcmp(test_device(test)->type, "cpu") == 0;
    uint64_t most = min_u64(kernel_max_group(test, kernels->write), kernel_max_group(test, kernels->check));

    kernels->group = min_u64(most, cpu ? 8 : 256);
    kernels->stride = cpu ? 1 : kernels->group;
    kernels->run = cpu ? 2048 : 512;
    kernels->slice = (cpu ? 32 * MIB : GIB) / PATTERN_BLOCK;
}

/* Some drivers compile and link at a kernel's first launch, which must not fall where memory is short. */
static void warm_up(const struct pattern_kernels *kernels)
{
    struct buffer *scratch = buffer_create(kernels->test, CL_MEM_READ_WRITE, PATTERN_BLOCK, NULL);

    pattern_kernels_write(kernels, scratch, 0);
    pattern_kernels_survey(kernels, scratch, 0, 0, 1, false);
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
    choose_shape(&kernels);

    size_t largest_report = report_size(items_for(&kernels, kernels.slice));
    kernels.report = buffer_create(test, CL_MEM_READ_WRITE, largest_report, NULL);
    kernels.host_report = test_host_memory(test, largest_report);
    warm_up(&kernels);
    return kernels;
}

static void launch(const struct pattern_kernels *kernels, struct kernel *kernel, struct buffer *buffer,
                   uint64_t origin, uint64_t first, uint64_t end)
{
    const struct arg args[] = {ARG_BUFFER(buffer),
                               ARG_ULONG(buffer_size(buffer)),
                               ARG_ULONG(origin),
                               ARG_ULONG(first),
                               ARG_ULONG(end),
                               ARG_UINT(kernels->run),
                               ARG_UINT(kernels->stride),
                               ARG_BUFFER(kernels->report)};

    kernel_set_args(kernels->test, kernel, args, COUNT_OF(args) - (kernel == kernels->write));
    kernel_launch(kernels->test, kernel, RANGE_1D(items_for(kernels, end - first), kernels->group), NULL);
}

void pattern_kernels_write(const struct pattern_kernels *kernels, struct buffer *buffer, uint64_t origin)
{
    uint64_t end = divide_up(buffer_size(buffer), PATTERN_BLOCK);

    for (uint64_t at = 0; at < end && test_ok(kernels->test); at += kernels->slice)
        launch(kernels, kernels->write, buffer, origin, at, min_u64(at + kernels->slice, end));
    test_finish(kernels->test);
}

static void add_tally(struct pattern_survey *survey, const struct tally *tally, uint64_t first)
{
    survey->visited += tally->visited;
    if (tally->wrong == 0)
        return;
    survey->wrong += tally->wrong;
    survey->first_wrong = min_u64(survey->first_wrong, first + tally->first_wrong);
    survey->last_wrong = max_u64(survey->last_wrong, first + tally->last_wrong);
}

/* What a work-item should have counted, in a launch over `blocks`. */
static void expect_tally(const struct pattern_kernels *kernels, const struct tally *tally, uint64_t item,
                         uint64_t blocks, bool is_planted)
{
    const uint64_t first = (item - item % kernels->stride) * kernels->run + item % kernels->stride;
    const cl_uint visited =
        first < blocks ? min_u64(kernels->run, divide_up(blocks - first, kernels->stride)) : 0;
    recorder_expect(kernels->test, tally, (cl_uint[]){visited, is_planted ? visited : 0}, 2 * sizeof visited,
                    sizeof visited);
}

struct pattern_survey pattern_kernels_survey(const struct pattern_kernels *kernels, struct buffer *buffer,
                                             uint64_t origin, uint64_t first, uint64_t end, bool is_planted)
{
    struct pattern_survey survey = {.first_wrong = UINT64_MAX};
    struct launch_report *report = kernels->host_report;

    for (uint64_t at = first; at < end && test_ok(kernels->test); at += kernels->slice) {
        uint64_t slice_end = min_u64(at + kernels->slice, end);
        uint64_t items = items_for(kernels, slice_end - at);

        /* A work-item that never runs then leaves its blocks uncounted. */
        memset(report, 0, report_size(items));
        buffer_write(kernels->test, kernels->report, 0, report_size(items), report, NULL);
        launch(kernels, kernels->check, buffer, origin, at, slice_end);
        buffer_read(kernels->test, kernels->report, 0, report_size(items), report, NULL);
        if (at == first)
            memcpy(survey.sample, report->sample, sizeof survey.sample);
        if (!test_ok(kernels->test))
            break;
        for (uint64_t item = 0; item < items; item++) {
            if (!survey.wrong && recorder_is_on(kernels->test))
                expect_tally(kernels, &report->tallies[item], item, slice_end - at, is_planted);
            add_tally(&survey, &report->tallies[item], at);
        }
    }
    test_finish(kernels->test);
    return survey;
}
