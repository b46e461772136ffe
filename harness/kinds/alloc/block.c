#include "kinds/alloc/block.h"

#include "base/random.h"
#include "device/recorder.h"
#include "testlib/stream.h"

#include <string.h>

enum {
    LARGEST_FILL = 128,
    LENT_SCRIBBLE = 0x5C
};

static const struct rule query_rule = {
    .type = RULE_REQUIRED,
    .text = "A buffer reports the size, flags and host pointer with which it was created.",
    .link = "clGetMemObjectInfo"};
static const struct rule host_pointer_rule = {
    .type = RULE_REQUIRED,
    .text = "A map of a CL_MEM_USE_HOST_PTR buffer returns a pointer derived from the host pointer.",
    .link = "clEnqueueMapBuffer"};
static const struct rule copy_rule = {
    .type = RULE_REQUIRED,
    .text = "Under CL_MEM_COPY_HOST_PTR the memory is copied at once, and is the application's again.",
    .link = "CL_MEM_COPY_HOST_PTR"};

struct allocator allocator_open(struct test *test, const struct alloc_params *params)
{
    struct pattern_setup setup = {.stream = params->stream,
                                  .piece = params->piece,
                                  .kernels = alloc_uses_path(params, PATTERN_BY_KERNEL),
                                  .copies = alloc_needs_staging(params)};

    return (struct allocator){.test = test, .params = params, .pattern = pattern_open(test, &setup)};
}

void allocator_renew(struct allocator *allocator)
{
    pattern_renew(allocator->pattern);
    allocator->pass_number++;
}

static uint8_t *host_memory(const struct allocator *allocator, uint64_t size)
{
    size_t misalignment = allocator->params->host_pointer == HOST_POINTER_UNALIGNED;

    return (uint8_t *)test_host_memory(allocator->test, size + misalignment) + misalignment;
}

static uint8_t *lent_memory(struct allocator *allocator, uint64_t size)
{
    if (size > allocator->lent_size) {
        allocator->lent = host_memory(allocator, size);
        allocator->lent_size = size;
    }
    return allocator->lent;
}

struct block block_create(struct allocator *allocator, uint32_t tag, uint64_t size)
{
    cl_mem_flags flags = allocator->params->flags;
    struct block block = {.tag = tag};
    uint8_t *initial = NULL;

    if (flags & CL_MEM_USE_HOST_PTR)
        initial = block.host = host_memory(allocator, size);
    if (flags & CL_MEM_COPY_HOST_PTR)
        initial = lent_memory(allocator, size);
    if (initial)
        pattern_write_memory(allocator->pattern, initial, size, tag);
    block.buffer = buffer_create(allocator->test, flags, size, initial);
    /* A driver that only kept the pointer now has the wrong contents. */
    if (initial && !block.host)
        recorder_store(allocator->test, memset(initial, LENT_SCRIBBLE, size), size);
    recorder_fix_numbers(allocator->test);
    return block;
}

/* A fill's pattern, repeated far enough for memcpy to be quick. */
struct fill {
    size_t period;
    uint8_t bytes[32 * LARGEST_FILL];
};

static struct fill fill_of(const struct allocator *allocator, const struct block *block)
{
    struct fill fill = {.period = device_largest_pattern(test_device(allocator->test))};
    uint64_t stream = random_at(allocator->params->stream + allocator->pass_number, block->tag);

    while (buffer_size(block->buffer) % fill.period != 0)
        fill.period /= 2;
    for (size_t k = 0; k < sizeof fill.bytes; k++)
        fill.bytes[k] = (uint8_t)(1 + random_at(stream, k % fill.period) % UINT8_MAX);
    return fill;
}

static void generate_fill(void *state, uint64_t first, size_t count, void *out)
{
    const struct fill *fill = state;
    size_t step = sizeof fill->bytes - LARGEST_FILL;

    for (size_t done = 0; done < count; done += step)
        memcpy((uint8_t *)out + done, fill->bytes + first % LARGEST_FILL, min_u64(step, count - done));
}

void block_write(struct allocator *allocator, const struct block *block, const struct pass *pass)
{
    if (pass->writer == WRITTEN_BY_PATH)
        pattern_write(allocator->pattern, block->buffer, block->tag, pass->write);
    if (pass->writer == WRITTEN_BY_FILL) {
        struct fill fill = fill_of(allocator, block);
        buffer_fill(allocator->test, block->buffer, fill.bytes, fill.period, 0, buffer_size(block->buffer),
                    NULL);
        test_finish(allocator->test);
    }
}

void block_check(struct allocator *allocator, const struct block *block, const struct pass *pass)
{
    if (pass->writer != WRITTEN_BY_FILL) {
        pattern_check(allocator->pattern, block->buffer, block->tag, pass->read);
        return;
    }
    struct fill fill = fill_of(allocator, block);
    struct stream filled = {element_named("uchar"), buffer_size(block->buffer), generate_fill, &fill};
    check_stream(allocator->test, block->buffer, &filled, 0);
}

static void check_queries(struct test *test, const struct block *block, cl_mem_flags given)
{
    size_t size = 0;
    cl_mem_flags flags = 0;
    void *host = NULL;
    cl_mem_flags implied = given & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY) ? 0 : CL_MEM_READ_WRITE;

    buffer_query(test, block->buffer, CL_MEM_SIZE, &size, sizeof size);
    buffer_query(test, block->buffer, CL_MEM_FLAGS, &flags, sizeof flags);
    if (block->host)
        buffer_query(test, block->buffer, CL_MEM_HOST_PTR, (void *)&host, sizeof host);
    if (!test_ok(test))
        return;
    /* The "actual size of the data store" may have been rounded up. */
    if (size < buffer_size(block->buffer)) {
        recorder_expect_between(test, &size, sizeof size, NUMBER_UNSIGNED, buffer_size(block->buffer),
                                SIZE_MAX);
        test_observe(test, SYMPTOM_WRONG_VALUE, &query_rule,
                     "CL_MEM_SIZE is %zu for a buffer of %" PRIu64 " bytes", size,
                     buffer_size(block->buffer));
    } else if (flags != given && flags != (given | implied)) {
        recorder_expect_between(test, &flags, sizeof flags, NUMBER_UNSIGNED, given, given | implied);
        test_observe(test, SYMPTOM_WRONG_VALUE, &query_rule,
                     "CL_MEM_FLAGS is 0x%" PRIx64 " for a buffer created with 0x%" PRIx64, flags, given);
    } else if (host != block->host) {
        recorder_expect_that(test, "*(char **)($p) == $h", &host, block->host);
        test_observe(test, SYMPTOM_WRONG_VALUE, &query_rule, "CL_MEM_HOST_PTR is not the host pointer");
    }
}

/* The second map starts at byte 1, so that a pointer that leaves out the offset shows. */
static void check_host_memory_in_use(struct allocator *allocator, const struct block *block)
{
    struct test *test = allocator->test;
    uint64_t size = buffer_size(block->buffer);

    for (uint64_t offset = 0; offset < min_u64(2, size); offset++) {
        uint8_t *mapped = buffer_map(test, block->buffer, CL_MAP_READ, offset, size - offset, NULL);
        if (test_ok(test) && mapped != block->host + offset) {
            recorder_expect_that(test, "$p == $h", mapped, block->host + offset);
            test_observe(test, SYMPTOM_WRONG_VALUE, &host_pointer_rule,
                         "a map at offset %" PRIu64 " does not point there in the host's memory", offset);
        }
        if (offset == 0)
            pattern_check_memory(allocator->pattern, block->host, size, block->tag, "the host pointer");
        buffer_unmap(test, block->buffer, mapped, NULL);
        test_finish(test);
    }
}

static void check_lent_memory(const struct allocator *allocator)
{
    const uint8_t *lent = allocator->lent;
    size_t intact = 0;

    if (lent[0] == LENT_SCRIBBLE && memcmp(lent, lent + 1, allocator->lent_size - 1) == 0)
        return;
    while (lent[intact] == LENT_SCRIBBLE)
        intact++;
    recorder_expect(allocator->test, lent + intact, &(uint8_t){LENT_SCRIBBLE}, 1, 1);
    test_observe(allocator->test, SYMPTOM_WRONG_DATA, &copy_rule,
                 "writing the buffer changed the host memory that it was copied from");
}

void block_check_flags(struct allocator *allocator, const struct block *block, const struct pass *pass)
{
    cl_mem_flags flags = allocator->params->flags;
    bool mappable =
        !(flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) && pass->writer != WRITTEN_BY_FILL;

    check_queries(allocator->test, block, flags);
    if (mappable && flags & CL_MEM_USE_HOST_PTR)
        check_host_memory_in_use(allocator, block);
    if (mappable && flags & CL_MEM_ALLOC_HOST_PTR)
        pattern_check(allocator->pattern, block->buffer, block->tag, PATTERN_BY_MAP);
    if (allocator->lent && block->tag == 0 && test_ok(allocator->test))
        check_lent_memory(allocator);
}

void block_release(struct allocator *allocator, struct block *block)
{
    if (block->buffer)
        buffer_release(allocator->test, block->buffer);
    block->buffer = NULL;
}
