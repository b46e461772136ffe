#include "device/recorder.h"
#include "kinds/alloc/experiments.h"
#include "kinds/alloc/true_limit.h"
#include "testlib/rounds.h"

static const struct rule size_rule = {
    .type = RULE_REQUIRED,
    .text = "CL_INVALID_BUFFER_SIZE is only for a size of 0 or above CL_DEVICE_MAX_MEM_ALLOC_SIZE.",
    .link = "clCreateBuffer"};

static const struct rule capacity_rule = {
    .type = RULE_ROBUSTNESS,
    .text = "The memory that a device advertises should be there to use, though a driver may refuse it."};

struct heap {
    struct allocator allocator;
    struct block *blocks; /* by tag */
    uint32_t count;
    uint64_t live_bytes;
};

static void report_true_limit(struct heap *heap, struct probe probe, uint64_t size)
{
    struct test *test = heap->allocator.test;
    uint64_t advertised = test_device(test)->max_alloc;
    uint64_t achieved = find_true_limit(&heap->allocator, size);
    bool size_error = probe.code == CL_INVALID_BUFFER_SIZE;

    if (achieved == size && !size_error) {
        probe_escalate(test, probe);
        return;
    }
    test_measure_limit(test, "max_alloc", advertised, achieved);
    test_observe(test, size_error ? SYMPTOM_WRONG_CODE : SYMPTOM_DEGRADED,
                 size_error ? &size_rule : &capacity_rule,
                 "the device advertises buffers of %s, and the largest that can be had is %s",
                 show_bytes(advertised).text, show_bytes(achieved).text);
    test_detail(test, "%s gave %s for %" PRIu64 " bytes; %" PRIu64 " were created and written", probe.call,
                show_code(probe.code).text, size, achieved);
}

static void report_true_total(const struct heap *heap, struct probe probe, uint64_t size)
{
    struct test *test = heap->allocator.test;
    uint64_t advertised = test_device(test)->global_mem;

    test_measure_limit(test, "global_mem", advertised, heap->live_bytes);
    test_observe(test, SYMPTOM_DEGRADED, &capacity_rule,
                 "the device advertises %s of memory, and refuses more when buffers hold %s",
                 show_bytes(advertised).text, show_bytes(heap->live_bytes).text);
    test_detail(test, "%s gave %s for a further buffer of %" PRIu64 " bytes", probe.call,
                show_code(probe.code).text, size);
}

/* A refusal far from the limits says nothing about them, and is left to the retry policy and the judge. */
static void handle_failure(struct heap *heap, struct probe probe, uint64_t size)
{
    const struct device_info *device = test_device(heap->allocator.test);
    bool near_limits = size >= device->max_alloc / 8 || heap->live_bytes + size >= device->global_mem / 8;
    bool exhausted = is_resource_error(probe.code) && near_limits;

    recorder_expect_success(heap->allocator.test);
    if (heap->live_bytes == 0 && (exhausted || probe.code == CL_INVALID_BUFFER_SIZE))
        report_true_limit(heap, probe, size);
    else if (exhausted && !probe.in_event)
        report_true_total(heap, probe, size);
    else
        probe_escalate(heap->allocator.test, probe);
}

/* Allocation may be lazy, so a block counts only once it has been used. */
static void add_block(struct heap *heap, uint64_t size)
{
    struct allocator *allocator = &heap->allocator;
    struct block *block = &heap->blocks[heap->count];

    probe_begin(allocator->test, PROBE_RETRIED);
    *block = block_create(allocator, heap->count++, size);
    block_write(allocator, block, &allocator->params->passes[0]);
    struct probe probe = probe_end(allocator->test);

    if (probe.code == CL_SUCCESS) {
        heap->live_bytes += size;
        return;
    }
    block_release(allocator, block);
    handle_failure(heap, probe, size);
}

static void remove_block(struct heap *heap, struct block *block)
{
    if (block->buffer)
        heap->live_bytes -= buffer_size(block->buffer);
    block_release(&heap->allocator, block);
}

/* No new block fits any single hole. */
static void fragment(struct heap *heap)
{
    struct test *test = heap->allocator.test;
    uint64_t total = heap->live_bytes;
    uint64_t size = heap->allocator.params->size;

    for (uint32_t tag = 1; tag < heap->count; tag += 2)
        remove_block(heap, &heap->blocks[tag]);
    while (heap->live_bytes < total && test_ok(test)) {
        size = min_u64(min_u64(2 * size, test_device(test)->max_alloc), total - heap->live_bytes);
        add_block(heap, size);
    }
}

static void populate(struct heap *heap)
{
    const struct alloc_params *params = heap->allocator.params;

    while (heap->count < params->count && test_ok(heap->allocator.test))
        add_block(heap, params->size);
    if (params->fragment && test_ok(heap->allocator.test))
        fragment(heap);
}

static void for_each_block(struct heap *heap, const struct pass *pass,
                           void (*action)(struct allocator *, const struct block *, const struct pass *))
{
    for (uint32_t tag = 0; tag < heap->count && test_ok(heap->allocator.test); tag++)
        if (heap->blocks[tag].buffer)
            action(&heap->allocator, &heap->blocks[tag], pass);
}

static void check_pass(struct heap *heap, const struct pass *pass)
{
    struct test *test = heap->allocator.test;

    if (!test_ok(test))
        return;
    for_each_block(heap, pass, block_check);
    if (test_ok(test))
        return;
    if (pass->writer == WRITTEN_BY_PATH)
        test_detail(test, "written by %s, read by %s", pattern_path_names[pass->write],
                    pattern_path_names[pass->read]);
    else
        test_detail(test, "written by %s", pass->writer == WRITTEN_BY_FILL ? "one fill" : "clCreateBuffer");
}

/* The three steps of a round. Each round allocates anew, since that is much of what a benchmark times. */
static void empty_heap(struct test *test, void *state, uint64_t round)
{
    struct heap *heap = state;

    for (; heap->count > 0; heap->count--)
        remove_block(heap, &heap->blocks[heap->count - 1]);
    test_finish(test);
    if (round > 0)
        allocator_renew(&heap->allocator);
}

static void run_passes(struct test *test, void *state)
{
    struct heap *heap = state;
    const struct alloc_params *params = heap->allocator.params;

    populate(heap);
    check_pass(heap, &params->passes[0]);
    for (size_t k = 1; k < params->pass_count && test_ok(test); k++) {
        allocator_renew(&heap->allocator);
        for_each_block(heap, &params->passes[k], block_write);
        check_pass(heap, &params->passes[k]);
    }
}

static void check_flags(struct test *test, void *state)
{
    struct heap *heap = state;
    const struct alloc_params *params = heap->allocator.params;

    if (test_ok(test))
        for_each_block(heap, &params->passes[params->pass_count - 1], block_check_flags);
}

static bool fits_device(struct test *test, const struct alloc_params *params)
{
    const struct device_info *device = test_device(test);

    if (params->size == 0)
        test_mistake(test,
                     "a buffer cannot be empty: add `expect: CL_INVALID_BUFFER_SIZE` to test the refusal");
    else if (params->size > min_u64(device->max_alloc, SIZE_MAX))
        test_skip(test, "the device's largest buffer is %s", show_bytes(device->max_alloc).text);
    else if (params->count > 1 && capped_product(params->size, params->count) > device->global_mem)
        test_skip(test, "the device has only %s of global memory", show_bytes(device->global_mem).text);
    return test_ok(test);
}

void alloc_exercise(struct test *test, const struct alloc_params *params)
{
    static const struct round_steps steps = {empty_heap, run_passes, check_flags};
    const struct device_info *device = test_device(test);

    if (!fits_device(test, params))
        return;

    uint64_t total = params->size * params->count;
    struct heap heap = {.allocator = allocator_open(test, params),
                        .blocks = arena_alloc(test_arena(test), 2 * params->count, sizeof *heap.blocks)};

    run_rounds(test, &steps, &heap, params->bench, total);
    if (test_ok(test) && params->size == device->max_alloc)
        test_measure_limit(test, "max_alloc", device->max_alloc, params->size);
    else if (test_ok(test) && total > device->global_mem / 4 * 3)
        test_measure_limit(test, "global_mem", device->global_mem, total);
}
