#include "kinds/alloc/true_limit.h"

enum {
    TOUCHED_PRECISION = 64
};

/* These buffers have no host pointer, whose memory would stay until the test ends. */
static bool can_have(struct allocator *allocator, uint64_t size, bool touch)
{
    struct test *test = allocator->test;
    const struct alloc_params *params = allocator->params;

    probe_begin(test, PROBE_ONCE);
    struct block block = {
        .buffer = buffer_create(test, params->flags & ~(cl_mem_flags)HOST_POINTER_FLAGS, size, NULL)};
    if (touch)
        block_write(allocator, &block, &params->passes[params->pass_count - 1]);
    block_release(allocator, &block);
    return probe_end(test).code == CL_SUCCESS && test_ok(test);
}

static uint64_t bisect(struct allocator *allocator, uint64_t refused, bool touch)
{
    uint64_t had = 0;

    while (refused - had > max_u64(1, touch ? had / TOUCHED_PRECISION : 0) && test_ok(allocator->test)) {
        uint64_t middle = had + (refused - had) / 2;
        if (can_have(allocator, middle, touch))
            had = middle;
        else
            refused = middle;
    }
    return had;
}

uint64_t find_creation_limit(struct allocator *allocator, uint64_t refused)
{
    return can_have(allocator, refused, false) ? refused : bisect(allocator, refused, false);
}

uint64_t find_true_limit(struct allocator *allocator, uint64_t refused)
{
    uint64_t created = find_creation_limit(allocator, refused);

    if (created == 0 || can_have(allocator, created, true))
        return created;
    return bisect(allocator, created, true);
}
